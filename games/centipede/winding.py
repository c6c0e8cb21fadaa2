"""How the arcade centipede moves: heads choose at the centre of each cell, and bodies follow."""

from dataclasses import dataclass

from engine import (
    Bounty,
    Cell,
    Collider,
    Destroyed,
    Entity,
    Grid,
    GridAligned,
    GridCell,
    Heading,
    Phase,
    Plugin,
    Position,
    Velocity,
    World,
    occupants,
    sign,
)
from games.centipede.field import row_at
from games.centipede.missile import Shot
from games.centipede.mushroom import Poisoned, mushroom_at, plant
from games.centipede.segment import SegmentState, is_head

plugin = Plugin("winding")

SLOW, FAST = 1.0, 2.0
CLIMBS_TO = 6
SWING = 0.75  # of the speed, so that a turn swings out without leaving its column
HEAD_POINTS, BODY_POINTS = 100, 10

Traffic = dict[Cell, list[Entity]]  # the segments in each cell


@dataclass(frozen=True, slots=True)
class TouchedBottom:
    """An unpoisoned head is on the bottom row."""


plugin.amend("segment", Velocity(), Collider(8, 8), GridAligned())


@plugin.system(Phase.THINK)
def hurry_the_last(world: World) -> None:
    if world.count(SegmentState) == 1:
        world.single(SegmentState, SegmentState).speed = FAST


@plugin.system(Phase.THINK)
def steer(world: World) -> None:
    grid = world[Grid]
    traffic: Traffic = {}
    size, half = float(grid.cell_width), grid.cell_width / 2
    for entity, (state, at, velocity, facing) in world.query(SegmentState, Position, Velocity, Heading):
        if not velocity.y and at.x % size != half:  # between two cells of a row, with nothing to decide
            velocity.x = facing.dx * state.speed
            continue
        past_centre = at.y % size - half
        if not past_centre and (velocity.y or at.x % size == half):
            at.x = at.x // size * size + half  # a change of speed can end a turn's swing a little short
            cell = grid.cell_at(at)
            if state.leader and world.alive(state.leader):
                way = _follow(world, state, state.leader, cell, facing)
            else:
                traffic = traffic or occupants(world, SegmentState)
                way = _lead(world, state, cell, facing, _is_crowded(world, entity, cell, facing, traffic))
            velocity.y = way.dy
            turned = way if way.dx else facing
        else:
            # Halfway to the next row it has crossed into that row's cell, and is no longer past a centre.
            halfway = past_centre * sign(velocity.y) < 0 or abs(past_centre) == half
            swinging_out = (at.x % size - half) * facing.dx > 0
            turned = facing.back if velocity.y and halfway and swinging_out else facing
        if turned is not facing:
            world.add(entity, turned)
        velocity.y = sign(velocity.y) * state.speed
        velocity.x = turned.dx * state.speed * (SWING if velocity.y else 1)


def _follow(world: World, state: SegmentState, leader: Entity, cell: GridCell, facing: Heading) -> Heading:
    """A body is one cell behind, so its leader stands where it must go next."""
    ahead = world[Grid].cell_at(world.get(leader, Position))
    if ahead.row != cell.row:
        state.climbing = ahead.row < cell.row
        return Heading.UP if state.climbing else Heading.DOWN
    return facing.back if sign(ahead.col - cell.col) == -facing.dx else facing


def _lead(world: World, state: SegmentState, cell: GridCell, facing: Heading, crowded: bool) -> Heading:
    grid = world[Grid]
    if not 0 <= cell.col < grid.cols:
        return Heading.RIGHT if cell.col < 0 else Heading.LEFT
    ahead = cell.ahead(facing)
    mushroom = mushroom_at(world, ahead)
    state.poisoned |= mushroom is not None and world.has(mushroom, Poisoned)
    on_bottom = cell.row >= grid.rows - 1
    state.dived = on_bottom and (state.dived or state.poisoned)
    if on_bottom:
        state.poisoned = False
        if not state.dived:
            world.send(TouchedBottom())
    if not (state.poisoned or mushroom or crowded or not grid.contains(ahead)):
        return facing
    if grid.rows == 1:
        return facing.back
    state.climbing = on_bottom or (state.climbing and not state.poisoned and cell.row > row_at(grid, CLIMBS_TO))
    return Heading.UP if state.climbing else Heading.DOWN


def _is_crowded(world: World, head: Entity, cell: GridCell, facing: Heading, traffic: Traffic) -> bool:
    """Is a segment in the next cell, or coming for it, or would this head travel hidden inside one?"""
    col, row = cell.pair
    for other in traffic[col, row]:
        # Of two heads, only the younger turns. If both did, they would stay together.
        hides = other < head or (other > head and not is_head(world, world.get(other, SegmentState)))
        if hides and world.get(other, Heading) is facing:
            return True
    for other in traffic.get((col + 2 * facing.dx, row), ()):
        if world.get(other, Heading) is facing.back:
            return True
    return (col + facing.dx, row) in traffic


@plugin.on(Shot, SegmentState)
def price(world: World, shot: Shot) -> None:
    head = is_head(world, world.get(shot.target, SegmentState))
    world.get(shot.target, Bounty).points = HEAD_POINTS if head else BODY_POINTS


@plugin.on(Destroyed, SegmentState)
def leave_mushroom_ahead(world: World, destroyed: Destroyed) -> None:
    at, velocity = world.get(destroyed.entity, Position), world.get(destroyed.entity, Velocity)
    reach = world[Grid].cell_width / 2 - 0.25  # short of the next cell only from the very centre of one
    dx, dy = (0, sign(velocity.y)) if velocity.y else (sign(velocity.x), 0)
    plant(world, world[Grid].cell_at(Position(at.x + dx * reach, at.y + dy * reach)))
