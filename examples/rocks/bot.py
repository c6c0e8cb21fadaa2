"""Turns to face whatever will reach it first, and fires at where that is going to be."""

from math import sqrt

import engine as pf

SHOT_SPEED, RANGE = 4, 140


def bot(world: pf.World) -> pf.Input:
    space, ship = world[pf.Grid], world.single(pf.Player, pf.Position)
    facing, aims = world.single(pf.Player, pf.Sprite).angle, []
    for _, (_, at, velocity, size) in world.query(pf.Bounty, pf.Position, pf.Velocity, pf.Collider):
        x, y = shorter(at.x - ship.x, space.width), shorter(at.y - ship.y, space.height)
        distance = sqrt(x * x + y * y) or 1
        flight, closing = distance / SHOT_SPEED, -(x * velocity.x + y * velocity.y) / distance
        turn = shorter(pf.bearing(x + velocity.x * flight, y + velocity.y * flight) - facing, 360)
        aims.append((distance - size.width - 35 * closing + abs(turn) / 6, turn, distance))
    if not aims:
        return pf.Input()
    _, turn, distance = min(aims)
    wanted = {
        "left": turn < -2,
        "right": turn > 2,
        "thrust": (abs(turn) < 20 and distance > 100) or is_under_fire(world),
        "fire": abs(turn) < 10 and distance < RANGE and world[pf.Clock].tick % 3 == 0,
    }
    return pf.Input(held=tuple(action for action, is_wanted in wanted.items() if is_wanted))


def is_under_fire(world: pf.World) -> bool:
    """Is a bolt about to hit the place where the ship is now?"""
    ship = world.single(pf.Player, pf.Position)
    return any(
        abs(at.x + velocity.x * ticks - ship.x) + abs(at.y + velocity.y * ticks - ship.y) < 12
        for _, (_, at, velocity) in world.query(pf.Deadly, pf.Position, pf.Velocity, without=(pf.Bounty,))
        for ticks in range(0, 36, 6)
    )


def shorter(way: float, round_trip: float) -> float:
    """Of the two ways round."""
    return (way + round_trip / 2) % round_trip - round_trip / 2
