"""The turn-based missile: three cells a turn, with a trail, as far as the gun's range."""

from dataclasses import dataclass

from engine import (
    Bounty,
    Cell,
    Controls,
    Entity,
    Grid,
    GridCell,
    Heading,
    Layer,
    Phase,
    Player,
    Plugin,
    Sprite,
    Static,
    World,
    occupants,
)
from games.centipede.missile import Missile, Shootable, Shot, launch
from games.centipede.segment import SegmentState
from games.centipede.settings import TurnSettings
from games.centipede.turns import Step

plugin = Plugin("volley")

CELLS_A_TURN = 3


@dataclass(slots=True)
class Trail:
    pass


@plugin.system(Phase.INPUT)
def clear_trails(world: World) -> None:
    for trail, _ in world.query(Trail):
        world.despawn(trail)


@plugin.system(Phase.COLLIDE)
def fly(world: World) -> None:
    """Fires the gun and flies the missiles after everything else has moved, top missile first in each column."""
    grid = world[Grid]
    if "fire" in world[Controls].pressed:
        for _, (_, cell) in world.query(Player, GridCell):
            launch(world, grid.centre(cell))
    highest = max(grid.rows - 1 - world[TurnSettings].range, 0)
    targets = occupants(world, Shootable)
    for missile, (_, cell) in sorted(world.query(Missile, GridCell), key=lambda row: row[1][1].pair):
        # In its starting cell, a missile hits only a bug that has just come down into that cell.
        met = [each for each in targets.get(cell.pair, ()) if _came_down(world, each, cell)]
        for _ in range(CELLS_A_TURN):
            if cell.row > highest and not any(map(world.alive, met)):
                if cell.row < grid.rows - 1:
                    world.spawn(Trail(), Sprite("trail", Layer.GROUND), cell)
                cell.row -= 1
                met = targets.get(cell.pair, [])
        if struck := sorted(filter(world.alive, met), key=lambda each: _precedence(world, each)):
            world.send(Shot(struck[0]))
            world.deliver()
            targets = occupants(world, Shootable)  # a shot segment may leave a mushroom in the next missile's way
        if struck or cell.row <= highest:
            world.despawn(missile)


def _came_down(world: World, bug: Entity, cell: GridCell) -> bool:
    """Did the bug just move down into this cell? A diagonal move counts only on the bottom row, where the gun is."""
    step = world.maybe(bug, Step)
    return step is not None and step.dy > 0 and (step.dx == 0 or cell.row == world[Grid].rows - 1)


def _precedence(world: World, target: Entity) -> tuple[bool, int, Cell, bool, bool]:
    """The sort key that picks which of several things in one cell is hit. It never depends on spawn order."""
    bounty, step, state = world.maybe(target, Bounty), world.maybe(target, Step), world.maybe(target, SegmentState)
    return (
        world.has(target, Static),
        bounty.points if bounty else 0,
        step.came if step else (0, 0),
        world.maybe(target, Heading) is Heading.LEFT,
        state is not None and state.poisoned,
    )
