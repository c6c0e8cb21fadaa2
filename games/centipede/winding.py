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
    Held,
    Phase,
    Plugin,
    Position,
    Velocity,
    World,
    occupants,
    sign,
)
from games.centipede.field import row_at, y_at
from games.centipede.missile import Shot
from games.centipede.mushroom import Poisoned, mushroom_at, plant
from games.centipede.segment import SegmentState, is_head

plugin = Plugin("winding")

CLIMBS_TO = 6
# The sideways speed while changing rows: a share of full speed, up to a limit.
SWING, FASTEST_SWING = 0.75, 1.5
HEAD_POINTS, BODY_POINTS = 100, 10

Traffic = dict[Cell, list[Entity]]  # the segments in each cell


@dataclass(frozen=True, slots=True)
class TouchedBottom:
    """An unpoisoned head is on the bottom row."""


@dataclass(frozen=True, slots=True)
class TurnedOnBottom:
    head: Entity


@dataclass(frozen=True, slots=True)
class Speeds:
    """Those of the segments that enter from now on."""

    slow: float = 1.0
    fast: float = 2.0


plugin.resource(Speeds())
plugin.amend("segment", Velocity(), Collider(8, 8), GridAligned())


@plugin.system(Phase.THINK)
def hurry_the_last(world: World) -> None:
    if world.count(SegmentState) == 1:
        world.single(SegmentState, SegmentState).speed = world[Speeds].fast


@plugin.system(Phase.THINK)
def steer(world: World) -> None:
    grid = world[Grid]
    traffic: Traffic = {}
    size, half = float(grid.cell_width), grid.cell_width / 2
    segments = world.query(SegmentState, Position, Velocity, Heading, without=(Held,))
    for entity, (state, at, velocity, facing) in segments:
        aside = at.x % size - half  # from the middle of its column
        if aside and not velocity.y:  # between two cells of a row, with nothing to decide
            velocity.x = facing.dx * state.speed
            continue
        past_centre = at.y % size - half
        if not past_centre:
            at.x, aside = at.x // size * size + half, 0  # a speed change in mid-turn can leave x a little short
            cell = grid.cell_at(at)
            if state.leader and world.alive(state.leader):
                way = _follow(world, state, state.leader, cell, facing)
            else:
                traffic = traffic or occupants(world, SegmentState)
                way = _lead(world, entity, state, cell, facing, _is_crowded(world, entity, cell, facing, traffic))
            velocity.y = way.dy
            turned = way if way.dx else facing
        else:
            # A segment that is changing rows swings out sideways, and turns back at halfway. By then it is in the new
            # row's cell, so it is approaching a cell's centre instead of leaving one.
            halfway = past_centre * velocity.y < 0 or abs(past_centre) == half
            turned = facing.back if velocity.y and halfway and aside * facing.dx > 0 else facing
        if turned is not facing:
            world.add(entity, turned)
        if not velocity.y:
            velocity.x = turned.dx * state.speed
            continue
        velocity.y = state.speed if velocity.y > 0 else -state.speed
        swing = turned.dx * min(state.speed * SWING, FASTEST_SWING)
        # If the speed changes in mid-turn, the swing stops at the column's edge, or once it is back at the middle.
        has_room = -half <= aside + swing < half and (aside or past_centre * velocity.y >= 0)
        velocity.x = swing if has_room else 0


def _follow(world: World, state: SegmentState, leader: Entity, cell: GridCell, facing: Heading) -> Heading:
    """The way for a body segment to go. It trails its leader by one cell, so it heads for the leader's cell."""
    ahead = world[Grid].cell_at(world.get(leader, Position))
    if ahead.row != cell.row:
        state.climbing = ahead.row < cell.row
        return Heading.UP if state.climbing else Heading.DOWN
    return facing.back if sign(ahead.col - cell.col) == -facing.dx else facing


def _lead(world: World, head: Entity, state: SegmentState, cell: GridCell, facing: Heading, crowded: bool) -> Heading:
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
    if on_bottom:
        world.send(TurnedOnBottom(head))
    state.climbing = on_bottom or (state.climbing and not state.poisoned and cell.row > row_at(grid, CLIMBS_TO))
    return Heading.UP if state.climbing else Heading.DOWN


def _is_crowded(world: World, head: Entity, cell: GridCell, facing: Heading, traffic: Traffic) -> bool:
    """Must this head turn to avoid another segment?

    It must if a segment is in the next cell, is heading into that cell from the far side, or shares the head's cell and
    direction, which would hide one behind the other.
    """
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


@plugin.on(TurnedOnBottom)
def shed_tail(world: World, turned: TurnedOnBottom) -> None:
    """A tail on the bottom row breaks off. It stands for a tick, and then chooses its way as any head does."""
    followers = {state.leader: entity for entity, (state,) in world.query(SegmentState)}
    tail = turned.head
    while tail in followers:
        tail = followers[tail]
    if tail != turned.head and world.get(tail, Position).y == y_at(world[Grid], 1):
        state = world.get(tail, SegmentState)
        state.leader, state.dived = None, world.get(turned.head, SegmentState).dived
        world.add(tail, world.get(tail, Heading).back, Velocity())


@plugin.on(Shot, SegmentState)
def price(world: World, shot: Shot) -> None:
    head = is_head(world, world.get(shot.target, SegmentState))
    world.get(shot.target, Bounty).points = HEAD_POINTS if head else BODY_POINTS


@plugin.on(Destroyed, SegmentState)
def leave_mushroom_ahead(world: World, destroyed: Destroyed) -> None:
    at, velocity = world.get(destroyed.entity, Position), world.get(destroyed.entity, Velocity)
    reach = world[Grid].cell_width / 2 - 0.25  # reaches the cell being entered, unless the segment is dead centre
    dx, dy = (0, sign(velocity.y)) if velocity.y else (sign(velocity.x), 0)
    plant(world, world[Grid].cell_at(Position(at.x + dx * reach, at.y + dy * reach)))
