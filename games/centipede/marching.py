"""How the classic centipede moves: each segment by itself, dropping a whole row at once."""

from dataclasses import dataclass

from engine import (
    Collider,
    Destroyed,
    Entity,
    Flow,
    Grid,
    Heading,
    LevelStarted,
    LifeStarted,
    Phase,
    Plugin,
    Position,
    Velocity,
    World,
    clamp,
    sign,
)
from games.centipede.field import y_at
from games.centipede.mushroom import Poisoned, mushroom_at
from games.centipede.segment import JUMPS_TO, SegmentState, leave_mushroom_here, spawn_chain
from games.centipede.settings import ClassicSettings
from games.centipede.waves import SEGMENTS, palette_of

plugin = Plugin("marching")
opening = Plugin("first centipede")

SPACING = 12


@dataclass(slots=True)
class Lead:
    """A drop takes a whole tick. A segment that also closed a gap in that tick is so far ahead, and gives it back.

    All then turn at the same places and in the same time, so they keep their spacing at any speed.
    """

    pixels: float = 0


plugin.amend("segment", Lead())
plugin.on(Destroyed, SegmentState)(leave_mushroom_here)


def send_centipede(world: World) -> None:
    grid = world[Grid]
    places = (grid.cell_width / 2 + SPACING * number for number in reversed(range(SEGMENTS)))
    fitting = [Position(x, grid.cell_height / 2) for x in places if x <= grid.width - grid.cell_width / 2]
    spawn_chain(world, fitting, Heading.RIGHT)


@opening.on(LifeStarted)
def open_with_a_centipede(world: World, _: LifeStarted) -> None:
    send_centipede(world)


@plugin.on(LevelStarted)
def reincarnate(world: World, started: LevelStarted) -> None:
    if world[ClassicSettings].reincarnate:
        world.set(Flow(endless=True, seamless=True))
    if started.level > 1:
        world.set(palette_of(started.level))
        send_centipede(world)


@plugin.system(Phase.THINK)
def march(world: World) -> None:
    grid, settings = world[Grid], world[ClassicSettings]
    bottom = y_at(grid, 1)
    for entity, (state, lead, at, velocity, facing) in world.query(SegmentState, Lead, Position, Velocity, Heading):
        state.poisoned &= at.y < bottom
        if state.poisoned:
            _dive(grid, at, velocity, settings.speed)
            continue
        velocity.x, velocity.y = facing.dx * (settings.speed - lead.pixels), 0
        gap = _gap_ahead(world, entity, state, at, velocity.x)
        lead.pixels = 0 if gap is None else lead.pixels + gap
        if gap is not None:
            world.add(entity, facing.back)
            velocity.x, velocity.y = facing.dx * gap, min(grid.cell_height, bottom - at.y)
            if at.y >= bottom and settings.roam:
                world.add(entity, Position(at.x, y_at(grid, JUMPS_TO)))


def _gap_ahead(world: World, segment: Entity, state: SegmentState, at: Position, dx: float) -> float | None:
    """How far the segment can go, if this move would take its front edge off the playfield or into a mushroom's cell.

    Also poisons the segment if that mushroom is poisoned.
    """
    grid, half = world[Grid], world.get(segment, Collider).width / 2
    front = at.x + sign(dx) * (half - 0.01)  # an edge that only touches a cell is not in it
    before, after = grid.cell_at(Position(front, at.y)), grid.cell_at(Position(front + dx, at.y))
    mushroom = mushroom_at(world, after) if after != before else None
    state.poisoned = mushroom is not None and world.has(mushroom, Poisoned)
    if mushroom is None and grid.contains(after):
        return None
    return max(sign(dx) * (grid.centre(after).x - at.x) - half - grid.cell_width / 2, 0)


def _dive(grid: Grid, at: Position, velocity: Velocity, speed: int) -> None:
    zig = speed / 2 if at.y // (grid.cell_height / 2) % 2 else -speed / 2
    margin = grid.cell_width / 2
    velocity.x = clamp(at.x + zig, margin, grid.width - margin) - at.x
    velocity.y = min(speed, y_at(grid, 1) - at.y)
