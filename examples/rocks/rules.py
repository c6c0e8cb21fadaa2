"""Rocks: turn, thrust and fire. It shows angles, round colliders, `Wraps` and `Lifetime`."""

from dataclasses import dataclass

import engine as pf

from . import art
from .bot import bot

SPACE = pf.Grid(36, 22, 8, 8)
TURN, THRUST, DRAG, SHIELDED = 4, 0.06, 0.985, 120  # in degrees, pixels and ticks


@dataclass
class Rock:
    pieces: tuple[str, ...] = ()  # the prefabs that it splits into


@dataclass
class Shot:
    """One of the player's."""


@dataclass
class Saucer:
    """It crosses the sky, and fires at the ship."""


plugin = pf.Plugin("rules")
ROCK = pf.Deadly("You hit a rock."), pf.Target(), pf.Wraps(), pf.Lasts.LEVEL
plugin.prefab("boulder", Rock(("rock", "rock")), pf.Sprite("boulder"), pf.Collider.circle(14), pf.Bounty(20), *ROCK)
plugin.prefab("rock", Rock(("pebble", "pebble")), pf.Sprite("rock"), pf.Collider.circle(8), pf.Bounty(50), *ROCK)
plugin.prefab("pebble", Rock(), pf.Sprite("pebble"), pf.Collider.circle(4), pf.Bounty(100), *ROCK)
plugin.prefab("ship", pf.Player(), pf.Sprite("ship", angle=-90), pf.Velocity(), pf.Wraps())
plugin.prefab("shot", Shot(), pf.Sprite("shot"), pf.Collider.circle(2), pf.Lifetime(36), pf.Wraps())
plugin.prefab("saucer", Saucer(), pf.Sprite("saucer"), pf.Animated(8), pf.Collider(16, 8), pf.Fleeting())
plugin.amend("saucer", pf.Deadly("You rammed a saucer."), pf.Bounty(500, shown=True))
plugin.prefab("bolt", pf.Sprite("bolt"), pf.Collider.circle(2), pf.Fleeting(), pf.Deadly("A saucer shot you."))


def launch(world: pf.World, prefab: str, at: pf.Position, angle: float, speed: float) -> None:
    x, y = pf.direction(angle)
    world.spawn(prefab, at, pf.Velocity(x * speed, y * speed))


@plugin.on(pf.LevelStarted)
def start_wave(world: pf.World, wave: pf.LevelStarted) -> None:
    for _ in range(min(2 + wave.level, 8)):
        edge = pf.Position(0, world.random.uniform(0, SPACE.height))
        launch(world, "boulder", edge, world.random.uniform(0, 360), 0.3 + 0.03 * wave.level)


@plugin.on(pf.LifeStarted)
def start_life(world: pf.World, _: pf.LifeStarted) -> None:
    world.spawn("ship", pf.Position(SPACE.width / 2, SPACE.height / 2))


@plugin.system(pf.Phase.INPUT)
def fly(world: pf.World) -> None:
    controls = world[pf.Controls]
    for ship, (_, at, velocity, sprite) in world.query(pf.Player, pf.Position, pf.Velocity, pf.Sprite):
        sprite.angle += TURN * controls.axis("left", "right")
        (x, y), push = pf.direction(sprite.angle), THRUST if "thrust" in controls.held else 0
        velocity.x, velocity.y = velocity.x * DRAG + x * push, velocity.y * DRAG + y * push
        if controls.repeats("fire", delay=14, every=14) and world.count(Shot) < 4:
            launch(world, "shot", pf.Position(at.x + 6 * x, at.y + 6 * y), sprite.angle, 4)
            pf.play_sound(world, "shot")
        if world[pf.Clock].ticks_in_stage == SHIELDED:  # until now, nothing could touch it
            world.add(ship, pf.Collider.circle(4))


@plugin.system(pf.Phase.THINK, every=75)
def raid(world: pf.World) -> None:
    ship, wave = world.single(pf.Player, pf.Position), world[pf.Progress].level
    for _, (_, at) in world.query(Saucer, pf.Position):
        aim = pf.bearing(ship.x - at.x, ship.y - at.y) + world.random.uniform(-60, 60) / wave
        launch(world, "bolt", at, aim, 1.5)
        pf.play_sound(world, "bolt")
    if not world.count(Saucer) and world.random.chance(min(0.04 * (wave - 1), 0.3)):
        launch(world, "saucer", pf.Position(-8, world.random.uniform(20, SPACE.height - 20)), 0, 0.7)
        pf.play_sound(world, "siren")


@plugin.on(pf.Collided, Shot, pf.Bounty)
def hit(world: pf.World, touch: pf.Collided) -> None:
    world.despawn(touch.first)
    pf.damage(world, touch.second)


@plugin.on(pf.Destroyed, Rock)
def split(world: pf.World, rock: pf.Destroyed) -> None:
    for piece in world.get(rock.entity, Rock).pieces:
        speed = world.random.uniform(0.4, 0.8) + 0.05 * world[pf.Progress].level
        launch(world, piece, world.get(rock.entity, pf.Position), world.random.uniform(0, 360), speed)


WAVES = pf.Mode(
    "waves",
    instructions="Shoot every rock. Small ones pay most, and the edges join. From the second wave, watch for saucers.",
    plugins=[art.plugin, plugin],
    grid=SPACE,
    flow=pf.Flow(lives=4, dying=90, cleared=60, endless=True),
    bindings=[
        pf.Binding("left", "left a", "Turn"),
        pf.Binding("right", "right d", "Turn"),
        pf.Binding("thrust", "up w", "Thrust"),
        pf.Binding("fire", "space", "Fire"),
    ],
    axes=[("left", "right"), ("thrust",), ("fire",)],
    bot=bot,
    background="#0a0c1e",
    music="drift",
    level_noun="Wave",
    life_sprite="life",
)
game = pf.Game("rocks", summary="Turn, thrust and fire, among rocks that split.", modes=[WAVES])
