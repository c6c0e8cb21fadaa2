"""How the classic centipede moves: each segment by itself, dropping a whole row at once."""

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
)
from games.centipede.field import y_at
from games.centipede.mushroom import Poisoned, mushroom_at
from games.centipede.segment import JUMPS_TO, SegmentState, leave_mushroom_here, spawn_chain
from games.centipede.settings import ClassicSettings
from games.centipede.waves import SEGMENTS, palette_of

plugin = Plugin("marching")
opening = Plugin("first centipede")

SPACING = 12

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
    for entity, (state, at, velocity, facing) in world.query(SegmentState, Position, Velocity, Heading):
        state.poisoned &= at.y < bottom
        if state.poisoned:
            _dive(grid, at, velocity, settings.speed)
            continue
        velocity.x, velocity.y = facing.dx * settings.speed, 0
        if _is_blocked(world, entity, state, at, velocity.x):
            world.add(entity, facing.back)
            velocity.x, velocity.y = 0, min(grid.cell_height, bottom - at.y)
            if at.y >= bottom and settings.roam:
                world.add(entity, Position(at.x, y_at(grid, JUMPS_TO)))


def _is_blocked(world: World, segment: Entity, state: SegmentState, at: Position, dx: float) -> bool:
    """Would this move take the segment's front edge off the playfield, or into a mushroom's cell?

    Also poisons the segment if that mushroom is poisoned.
    """
    grid = world[Grid]
    reach = world.get(segment, Collider).width / 2 - 0.01  # an edge that only touches a cell is not in it
    front = at.x + (reach if dx > 0 else -reach)
    before, after = grid.cell_at(Position(front, at.y)), grid.cell_at(Position(front + dx, at.y))
    mushroom = mushroom_at(world, after) if after != before else None
    state.poisoned = mushroom is not None and world.has(mushroom, Poisoned)
    return mushroom is not None or not grid.contains(after)


def _dive(grid: Grid, at: Position, velocity: Velocity, speed: int) -> None:
    zig = speed / 2 if at.y // (grid.cell_height / 2) % 2 else -speed / 2
    margin = grid.cell_width / 2
    velocity.x = clamp(at.x + zig, margin, grid.width - margin) - at.x
    velocity.y = min(speed, y_at(grid, 1) - at.y)
