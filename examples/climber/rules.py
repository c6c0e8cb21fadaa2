"""Climber: up the cliffs, ahead of the tide. It shows `Body`, slopes, `Pushable`, Tiled maps and scrolling."""

from dataclasses import dataclass
from enum import Enum

import engine as pf

from . import art
from .bot import bot

CELL, RUN, GRAVITY, JUMP, SPRING = 12, 1.5, 0.16, -3.75, -5.7  # in pixels and ticks
TRIP, GRACE = 150, 6  # the ticks that a lift takes each way; those by which a jump can be early or late


@dataclass
class Legs:
    footing: int = 0  # the ticks for which it can still jump
    urge: int = 0  # those for which it still wants to


@dataclass
class Shuttle:
    """It goes so many cells and comes back. An object's properties in Tiled set these."""

    across: int = 0
    down: int = 0


Kind = Enum("Kind", "PEARL SPRING CRAB FLAG")  # what a touch does

plugin = pf.Plugin("rules")
plugin.prefab("climber", pf.Player(), Legs(), pf.Sprite("stand"), pf.Body(GRAVITY), pf.Collider(6, 12))
plugin.prefab("crate", pf.Sprite("crate"), pf.Pushable(), pf.Body(GRAVITY), pf.Collider(12, 12))
plugin.prefab("lift", Shuttle(), pf.Sprite("lift"), pf.Velocity(), pf.Collider(36, 12), pf.Solid(platform=True))
plugin.prefab("gull", Shuttle(), pf.Sprite("gull"), pf.Velocity(), pf.Collider(8, 4), pf.Deadly("A gull got you."))
plugin.prefab("crab", Kind.CRAB, pf.Sprite("crab"), pf.Velocity(0.4, 0), pf.Collider(8, 8), pf.Bounty(100, shown=True))
plugin.prefab("urchin", pf.Sprite("urchin"), pf.Collider(6, 4), pf.Deadly("You trod on an urchin."))
plugin.prefab("pearl", Kind.PEARL, pf.Sprite("pearl"), pf.Collider.circle(5), pf.Bounty(50), pf.Lasts.LEVEL)
plugin.prefab("spring", Kind.SPRING, pf.Sprite("spring"), pf.Collider(10, 4))
plugin.prefab("flag", Kind.FLAG, pf.Sprite("flag"), pf.Collider(10, 12))
plugin.prefab("tide", art.SEA, pf.Collider(art.SEA.width, art.SEA.height - CELL), pf.Deadly("The tide caught you."))


@plugin.on(pf.LifeStarted)
def turn_the_tide(world: pf.World, _: pf.LifeStarted) -> None:
    cliff, speed = world[pf.Grid], 0.07 + 0.015 * world[pf.Progress].level
    out_of_sight = pf.Position(cliff.width / 2, cliff.height + art.SEA.height / 2 + 3 * CELL)
    world.spawn("tide", out_of_sight, pf.Velocity(0, -speed))


@plugin.system(pf.Phase.INPUT)
def run_and_jump(world: pf.World) -> None:
    controls = world[pf.Controls]
    for _, (legs, body, velocity) in world.query(Legs, pf.Body, pf.Velocity):
        velocity.x = RUN * controls.axis("left", "right")
        legs.footing = 0 if velocity.y < 0 else GRACE if body.grounded else legs.footing - 1
        legs.urge = GRACE if "jump" in controls.pressed else legs.urge - 1
        if legs.footing > 0 and legs.urge > 0:
            velocity.y, legs.urge = JUMP, 0
            pf.play_sound(world, "jump")


@plugin.system(pf.Phase.THINK)
def patrol(world: pf.World) -> None:
    step = (-CELL if world[pf.Clock].ticks_in_stage // TRIP % 2 else CELL) / TRIP
    for _, (shuttle, velocity) in world.query(Shuttle, pf.Velocity):
        velocity.x, velocity.y = shuttle.across * step, shuttle.down * step
    for _, (_, at, velocity, size) in world.query(Kind, pf.Position, pf.Velocity, pf.Collider):  # only crabs move
        ahead = pf.Position(at.x + size.width * pf.sign(velocity.x), at.y)
        if pf.cast(world, at, size, velocity.x, 0, pf.Solid) or not pf.cast(world, ahead, size, 0, CELL, pf.Solid):
            velocity.x = -velocity.x


@plugin.on(pf.Collided, pf.Player, Kind)
def touch(world: pf.World, met: pf.Collided) -> None:
    velocity = world.get(met.first, pf.Velocity)
    match world.get(met.second, Kind):
        case Kind.PEARL:
            pf.damage(world, met.second)
        case Kind.SPRING if velocity.y >= 0:
            velocity.y = SPRING
            pf.play_sound(world, "spring")
        case Kind.CRAB if velocity.y > 0:
            velocity.y = JUMP
            pf.damage(world, met.second)
        case Kind.CRAB:
            pf.lose_life(world, "A crab pinched you.")
        case Kind.FLAG:
            pf.award(world, bonus := max(1000 - world[pf.Clock].ticks_in_stage // 60 * 20, 100))
            pf.show_text(world, f"SPEED +{bonus}", world.get(met.second, pf.Position), seconds=1.5)
            pf.clear_level(world)


CLIFFS = pf.Mode(
    "cliffs",
    instructions="Reach the flag before the tide reaches you. Land on crabs, jump up through planks, "
    "and push a crate under pearls that are too high.",
    plugins=[plugin, art.plugin],
    grid=pf.Grid(22, 14, CELL, CELL),
    view=(22, 14),
    flow=pf.Flow(lives=5, ready=40, dying=60, cleared=90),
    levels=pf.read_levels("levels"),
    needs=["climber", "flag"],
    goals=["flag"],
    bindings=[
        pf.Binding("left", "left a", "Run"),
        pf.Binding("right", "right d", "Run"),
        pf.Binding("jump", "space up w", "Jump"),
    ],
    bot=bot,
    music="uphill",
)
game = pf.Game("climber", summary="Up the cliffs, ahead of the tide.", modes=[CLIFFS])
