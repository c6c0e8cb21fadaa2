"""The player's submarine: steering, dashing and taking hits."""

from dataclasses import dataclass, field

import engine as pf

from .sea import SEA, SECOND

SPEED, DASH_SPEED, GRIP = 1.15, 4.5, 0.14  # GRIP is the share of a change of speed that one tick makes
DASH, DASH_RECHARGE, GRACE = 20, 2 * SECOND, SECOND  # in ticks
MARGIN = 10  # pixels between the sub and the edge of the sea


@dataclass
class Rig:
    """A resource: how the sub is fitted out."""

    hull: int = 5  # the hits that it can take when it is whole
    ranks: dict[str, int] = field(default_factory=dict)  # of each upgrade that it has

    def rank(self, upgrade: str) -> int:
        return self.ranks.get(upgrade, 0)


@dataclass
class Harmful:
    """Its touch costs the sub one hit."""

    cause: str


@dataclass
class Protects:
    """On a timed effect: nothing harms the sub while it lasts."""


@dataclass
class Refitted:
    """An event: the Rig has changed."""


plugin = pf.Plugin("sub")
plugin.resource(Rig())
plugin.prefab("sub", pf.Player(), pf.Velocity(), pf.Collider(9, 6), pf.Animated(5))
plugin.prefab("lamp", pf.Sprite("beam", pf.Layer.SCENERY, alpha=0.16))


def launch_sub(world: pf.World, sprite: str, rig: Rig) -> None:
    world.set(rig)
    middle = pf.Position(SEA.width / 2, SEA.height / 2)
    sub = world.spawn("sub", middle, pf.Sprite(sprite, pf.Layer.TOP), pf.Health(rig.hull))
    world.spawn("lamp", pf.ChildOf(sub, x=24))
    world.send(Refitted())


def repair(world: pf.World, hits: int) -> None:
    health = world.single(pf.Player, pf.Health)
    health.hits = min(health.hits + hits, world[Rig].hull)


@plugin.system(pf.Phase.INPUT)
def steer(world: pf.World) -> None:
    controls = world[pf.Controls]
    (x, y), speed = controls.stick("move"), SPEED + 0.16 * world[Rig].rank("Propeller")
    for _, (_, at, velocity, sprite) in world.query(pf.Player, pf.Position, pf.Velocity, pf.Sprite):
        if x:
            sprite.mirrored = x < 0
        if "dash" in controls.pressed and not pf.active_effect(world, "recharge"):
            dash(world, velocity, pf.bearing(x, y) if x or y else 180 * sprite.mirrored)
        is_dashing = pf.active_effect(world, "dash")
        if is_dashing and world[pf.Clock].tick % 3 == 0:
            pf.show_effect(world, "wake", at)
        grip = GRIP / 3 if is_dashing else GRIP
        velocity.x += (x * speed - velocity.x) * grip
        velocity.y += (y * speed - velocity.y) * grip


def dash(world: pf.World, velocity: pf.Velocity, angle: float) -> None:
    velocity.x, velocity.y = (DASH_SPEED * each for each in pf.direction(angle))
    pf.start_effect(world, "dash", DASH, Protects())
    pf.start_effect(world, "recharge", DASH_RECHARGE)
    pf.play_sound(world, "dash")


@plugin.system(pf.Phase.MOVE)
def stay_in_the_sea(world: pf.World) -> None:
    for _, (_, at) in world.query(pf.Player, pf.Position):
        at.x, at.y = pf.clamp(at.x, MARGIN, SEA.width - MARGIN), pf.clamp(at.y, MARGIN, SEA.height - MARGIN)


@plugin.on(pf.Collided, pf.Player, Harmful)
def take_hit(world: pf.World, touch: pf.Collided) -> None:
    if world.count(Protects):
        return
    pf.damage(world, touch.first)
    if world.alive(touch.first):
        pf.start_effect(world, "grace", GRACE, Protects())
        pf.shake(world, 3)
        pf.play_sound(world, "clang")
    else:
        pf.show_burst(world, "blast", world.get(touch.first, pf.Position), sound="blast")
        pf.lose_life(world, world.get(touch.second, Harmful).cause)


@plugin.system(pf.Phase.ANIMATE)
def blink_after_a_hit(world: pf.World) -> None:
    is_dim = pf.active_effect(world, "grace") and world[pf.Clock].tick % 10 < 5
    for _, (_, sprite) in world.query(pf.Player, pf.Sprite):
        sprite.alpha = 0.35 if is_dim else 1
