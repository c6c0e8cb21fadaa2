"""Aims at a point further along the road, swerves for boxes and round trouble, and saves each item for its moment."""

from dataclasses import dataclass
from math import sqrt

import engine as pf

from .items import Hazard, Item, Patch
from .kart import CHARGED, Kart, angle_between
from .track import Track

LANES = (-14, 6, 16, -4, 10, -10, 0)  # to the right of the middle. Each bot goes through them at its own pace
SIGHT = {1: 62, 2: 66, 3: 58, 4: 52}  # how far ahead each aims. A longer sight cuts more corners
FEELER = pf.Collider(12, 12)


@dataclass(frozen=True)
class Rivals:
    mercy: int = pf.setting(2, "How much the bots ease off when far ahead.", between=(0, 4), easy=4, hard=0)


def bot(world: pf.World, player: int) -> pf.Input:
    entity = next(each for each, (seat, _) in world.query(pf.Player, Kart) if seat.number == player)
    kart, at, velocity = world.get(entity, Kart), world.get(entity, pf.Position), world.get(entity, pf.Velocity)
    goal, slide = _goal(world, entity, player), 0.6 / world[Track].grip  # the ticks for which a skid carries it on
    turn = angle_between(
        kart.heading, pf.bearing(goal.x - at.x - velocity.x * slide, goal.y - at.y - velocity.y * slide)
    )
    if CHARGED * 0.7 < abs(kart.turning) < CHARGED and turn * pf.sign(kart.turning) > -12:
        turn = kart.turning  # it holds the turn a little longer, for the boost
    held = ("right",) if turn > 4 else ("left",) if turn < -4 else ()
    brake = ("brake",) if _eases_off(world, kart, player) else ()
    return pf.Input(("item",) if _is_the_moment(world, entity) else (), (*held, *brake))


def _eases_off(world: pf.World, kart: Kart, player: int) -> bool:
    """Far ahead of the last kart, it dabs the brake. Each bot has its own idea of far, so the field spreads out."""
    lead = kart.distance - min(other.distance for _, (other,) in world.query(Kart))
    return lead > 70 * player - 60 and world[pf.Clock].tick % 16 < world[Rivals].mercy


def _goal(world: pf.World, entity: pf.Entity, player: int) -> pf.Position:
    kart, at, track = world.get(entity, Kart), world.get(entity, pf.Position), world[Track]
    lane = LANES[int(kart.distance // (260 + 40 * player) + 2 * player) % len(LANES)]
    ahead = kart.distance + SIGHT[player]
    goals = [track.place(ahead, each) for each in (lane, 0, -18, 18)]
    return max(goals, key=lambda goal: _worth(world, entity, at, goal))


def _worth(world: pf.World, entity: pf.Entity, at: pf.Position, goal: pf.Position) -> int:
    dx, dy = goal.x - at.x, goal.y - at.y
    if pf.cast(world, at, FEELER, dx, dy, Hazard):
        return -2
    if not (hit := pf.cast(world, at, FEELER, dx, dy, Patch)):
        return 0
    worths = {Patch.PAD: 2, Patch.BOX: 0 if world.has(entity, Item) else 1, Patch.PUDDLE: -1}
    return worths[world.get(hit.entity, Patch)]


def _is_the_moment(world: pf.World, entity: pf.Entity) -> bool:
    kart, at, item = world.get(entity, Kart), world.get(entity, pf.Position), world.maybe(entity, Item)
    if item is None or kart.spin:
        return False
    if item is Item.TURBO:
        return not kart.boost and abs(angle_between(kart.heading, world[Track].heading(kart.distance + 130))) < 25
    for other, (_, there) in world.query(Kart, pf.Position):
        dx, dy = there.x - at.x, there.y - at.y
        if other != entity and sqrt(dx * dx + dy * dy) < 130:
            off_the_nose = abs(angle_between(kart.heading, pf.bearing(dx, dy)))
            if off_the_nose < 5 if item is Item.PUCK else off_the_nose > 165:
                return True
    return False
