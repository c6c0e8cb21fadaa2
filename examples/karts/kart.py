"""How a kart drives, skids, and glances off walls and other karts. Speeds are in pixels a tick."""

from dataclasses import dataclass
from math import sqrt

import engine as pf

from .track import HALF_WIDTH, Track

PLAYERS = (1, 2, 3, 4)
TOP_SPEED, VERGE_SPEED, BOOST_SPEED = 2.3, 1.2, 3.5
CATCH_UP = 0.035  # more top speed for each place behind the leader
TURN = 3  # degrees a tick
CHARGED = 26  # the ticks of one turn that earn a boost
SPIN = 48  # ticks, for two whole turns


@dataclass
class Kart:
    heading: int = 0
    distance: float = 0  # along the track
    gap: float = 0  # from the middle of the road
    place: int = 1
    running: bool = False  # from the start to the flag
    turning: int = 0  # the ticks that it has steered one way, below 0 for left
    boost: int = 0  # ticks left
    spin: int = 0  # ticks left


@dataclass(frozen=True)
class Boosted:
    kart: pf.Entity


@dataclass(frozen=True)
class Knocked:
    kart: pf.Entity


plugin = pf.Plugin("kart")
plugin.prefab("kart", Kart(), pf.Body(), pf.Collider(14, 9))


def angle_between(start: float, end: float) -> float:
    """From -180 to 180, with right turns above 0."""
    return (end - start + 180) % 360 - 180


def boost(world: pf.World, entity: pf.Entity, ticks: int) -> None:
    kart = world.get(entity, Kart)
    if kart.boost < ticks - 1:  # a pad boosts on every tick that the kart is on it
        world.send(Boosted(entity))
    kart.boost = max(kart.boost, ticks)


@plugin.system(pf.Phase.INPUT)
def steer(world: pf.World) -> None:
    for entity, (kart, player, collider) in world.query(Kart, pf.Player, pf.Collider):
        way = world[pf.Controls].of(player.number).axis("left", "right") if kart.running and not kart.spin else 0
        if way * kart.turning <= 0:
            if abs(kart.turning) >= CHARGED and not kart.spin:
                boost(world, entity, 24)
            kart.turning = 0
        kart.turning = kart.turning + way if kart.gap <= HALF_WIDTH else 0
        collider.angle = kart.heading = (kart.heading + TURN * way) % 360


@plugin.system(pf.Phase.THINK)
def drive(world: pf.World) -> None:
    for _, (kart, player, velocity) in world.query(Kart, pf.Player, pf.Velocity):
        x, y = pf.direction(kart.heading)
        forward, skid = velocity.x * x + velocity.y * y, velocity.y * x - velocity.x * y
        goal = _goal_speed(kart, is_braking="brake" in world[pf.Controls].of(player.number).held)
        forward += (goal - forward) * (0.15 if kart.boost else 0.045)
        skid *= 1 - world[Track].grip
        velocity.x, velocity.y = forward * x - skid * y, forward * y + skid * x
        kart.boost, kart.spin = max(kart.boost - 1, 0), max(kart.spin - 1, 0)


def _goal_speed(kart: Kart, *, is_braking: bool) -> float:
    if kart.spin or not kart.running:
        return 0
    if is_braking:
        return -0.5
    if kart.boost:
        return BOOST_SPEED
    return TOP_SPEED + CATCH_UP * (kart.place - 1) if kart.gap <= HALF_WIDTH else VERGE_SPEED


@plugin.on(pf.Bumped, Kart)
def glance_off_walls(world: pf.World, bump: pf.Bumped) -> None:
    """A wall kicks the kart off and turns its nose along the wall, so that nobody gets stuck there."""
    kart, velocity = world.get(bump.entity, Kart), world.get(bump.entity, pf.Velocity)
    velocity.x, velocity.y = velocity.x * 0.9 + bump.normal[0] * 0.3, velocity.y * 0.9 + bump.normal[1] * 0.3
    away = angle_between(kart.heading, pf.bearing(*bump.normal))
    if abs(away) > 90:
        onward = angle_between(kart.heading, world[Track].heading(kart.distance))
        kart.heading = (kart.heading + 3 * TURN * pf.sign(onward if abs(away) > 150 else away)) % 360


@plugin.on(pf.Collided, Kart, Kart)
def jostle(world: pf.World, touch: pf.Collided) -> None:
    """Two karts trade the speed at which they close in, and are pushed apart."""
    pair = touch.first, touch.second
    (one, other), (ours, theirs) = (
        (world.get(it, pf.Position) for it in pair),
        (world.get(it, pf.Velocity) for it in pair),
    )
    dx, dy = other.x - one.x, other.y - one.y
    apart = sqrt(dx * dx + dy * dy)
    if not (apart and all(world.get(each, Kart).running for each in pair)):
        return
    x, y = dx / apart, dy / apart
    closing = max((ours.x - theirs.x) * x + (ours.y - theirs.y) * y, 0)
    push = 0.6 * closing + 0.25
    ours.x, ours.y, theirs.x, theirs.y = ours.x - x * push, ours.y - y * push, theirs.x + x * push, theirs.y + y * push
    if closing > 0.6:
        world.send(Knocked(touch.first))
