"""Walking from cell to cell between solids, with a turn that waits for its corner."""

from dataclasses import dataclass
from typing import Annotated

from engine.ecs import Entity, Group, Need, Phase, Validated, World, number_up_to, validate
from engine.physics.colliders import Movers
from engine.physics.solids import solids_near
from engine.physics.wraparound import wrap_position
from engine.plugin import Plugin
from engine.space.arithmetic import clamp
from engine.space.grid import Grid, Heading
from engine.space.paths import lane_into
from engine.space.position import Held, Position, Static, Wraps
from engine.space.shapes import EPSILON, overlap

plugin = Plugin("engine walking")

_Way = Annotated[Heading | None, Need("a Heading, or None", lambda way: way is None or isinstance(way, Heading))]


@dataclass(slots=True)
class Walker(Validated):
    """Walks from the centre of one cell to the next, and stops in front of anything Solid.

    It takes the `turn` at the first centre where that way is open. To go back, it does not wait for a centre.
    """

    speed: Annotated[float, number_up_to(1000)] = 1
    heading: _Way = None
    turn: _Way = None


@dataclass(frozen=True, slots=True)
class Arrived:
    """A walker is about to leave a centre, or stands on one. A `turn` that a handler sets is taken there."""

    entity: Entity


class _Walking(Group[Position, Walker]):
    kinds = (Position, Walker)
    without = (Held, Static)


@plugin.system(Phase.MOVE, needs=_Walking)
def walk(world: World) -> None:
    walkers = world.index(_Walking).members
    for entity in sorted(walkers):
        rest = 1.0  # of the tick
        while rest > 0 and entity in walkers:
            if _is_centred(world[Grid], walkers[entity][0]):
                world.send(Arrived(entity))
                world.deliver()
            if entity in walkers:  # a handler may have changed anything
                rest = _walk_to_next_centre(world, entity, *walkers[entity], rest)


def _walk_to_next_centre(world: World, entity: Entity, at: Position, walker: Walker, rest: float) -> float:
    """Returns the fraction of the tick that is left."""
    validate(walker)
    grid, movers = world[Grid], world.index(Movers)
    goal = _next_centre(world, entity, at, walker)
    reach, distance = walker.speed * rest, abs(goal.x - at.x) + abs(goal.y - at.y)
    if not (distance and reach):
        return 0
    if distance > reach + EPSILON:
        at.x, at.y = at.x + clamp(goal.x - at.x, -reach, reach), at.y + clamp(goal.y - at.y, -reach, reach)
        return 0
    at.x, at.y, rest = goal.x, goal.y, max(rest - distance / walker.speed, 0)
    if entity in movers.all:
        movers.bend(movers.all[entity], 1 - rest)
    if world.has(entity, Wraps):
        wrap_position(grid, at, movers.all.get(entity))
    return rest if rest * walker.speed > EPSILON and grid.contains(grid.cell_at(at)) else 0


def _next_centre(world: World, entity: Entity, at: Position, walker: Walker) -> Position:
    """The centre to walk to next. The walker takes its waiting turn if that way is open."""
    grid = world[Grid]
    centre = grid.centre(cell := grid.cell_at(at))

    def is_clear(way: Heading) -> bool:
        ahead = grid.wrap(cell.ahead(way)) if world.has(entity, Wraps) else cell.ahead(way)
        lane = lane_into(grid, ahead.pair, way.value)
        return grid.contains(ahead) and not any(overlap(lane, it) for _, it in solids_near(world, entity, lane[:4]))

    is_centred, turn = _is_centred(grid, at), walker.turn
    if turn and (is_clear(turn) if is_centred else walker.heading in (turn, turn.back)):
        walker.heading, walker.turn = turn, None
    if (way := walker.heading) is None:
        return centre
    if is_centred:
        return grid.centre(cell.ahead(way)) if is_clear(way) else at
    # A walker between centres goes on to the next. A walker off its lane first goes to its own cell's centre.
    beyond, aside = (
        (at.x - centre.x) * way.dx + (at.y - centre.y) * way.dy,
        at.y - centre.y if way.dx else at.x - centre.x,
    )
    return grid.centre(cell.ahead(way)) if beyond > 0 and not aside and is_clear(way) else centre


def _is_centred(grid: Grid, at: Position) -> bool:
    centre = grid.centre(grid.cell_at(at))
    return at.x == centre.x and at.y == centre.y
