"""Moving by a Velocity: freely, or from the centre of one cell to the next."""

from dataclasses import dataclass

from engine.ecs import ANY_OVERLAY, Group, InOverlay, Phase, World
from engine.physics.bodies import Body
from engine.physics.bounces import Bouncy
from engine.plugin import Plugin
from engine.space.grid import Grid
from engine.space.position import Held, Position, Static, Velocity
from engine.space.shapes import EPSILON

plugin = Plugin("engine movement")


@dataclass(slots=True)
class GridAligned:
    """Never overshoots the centre of a cell, so that it can turn exactly there."""


class _Free(Group[Position, Velocity]):
    kinds = (Position, Velocity)
    without = (Body, Bouncy, GridAligned, Held, Static, InOverlay)


class _Aligned(Group[Position, Velocity, GridAligned]):
    kinds = (Position, Velocity, GridAligned)
    without = (Held, Static)


@plugin.system(Phase.MOVE, needs=_Free)
def move(world: World) -> None:
    for position, velocity in world.index(_Free).members.values():
        position.x += velocity.x
        position.y += velocity.y


@plugin.system(Phase.MOVE, during=ANY_OVERLAY, needs=InOverlay)
def move_in_overlay(world: World) -> None:
    for _, (at, velocity, _) in world.awake(world.query(Position, Velocity, InOverlay, without=(Held, Static))):
        at.x, at.y = at.x + velocity.x, at.y + velocity.y


@plugin.system(Phase.MOVE, needs=GridAligned)
def move_to_centres(world: World) -> None:
    """What reaches a centre while it goes straight along one axis is centred on the other axis too."""
    grid = world[Grid]
    width, height = float(grid.cell_width), float(grid.cell_height)
    for at, velocity, _ in world.index(_Aligned).members.values():
        if velocity.x:
            at.x, arrived = _toward_centre(at.x, velocity.x, width)
            if arrived and not velocity.y:
                at.y = (at.y // height + 0.5) * height
        if velocity.y:
            at.y, arrived = _toward_centre(at.y, velocity.y, height)
            if arrived and not velocity.x:
                at.x = (at.x // width + 0.5) * width


def _toward_centre(place: float, speed: float, size: float) -> tuple[float, bool]:
    """Where a move along one axis ends, and whether that is the next centre."""
    past = place % size - size * 0.5  # the distance beyond the cell's centre
    if speed < 0.0:
        past = -past
    to_go = -past if past < -EPSILON else size - past
    if to_go > abs(speed) + EPSILON:
        return place + speed, False
    return ((place + (to_go if speed > 0.0 else -to_go)) // size + 0.5) * size, True
