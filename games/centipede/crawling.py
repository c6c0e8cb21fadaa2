"""How the turn-based centipede moves: each segment by itself, a cell a turn, eating the bugs that it meets."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from engine import (
    Animated,
    Bounty,
    Cell,
    Deadly,
    Destroyed,
    Entity,
    Grid,
    GridCell,
    Heading,
    LifeStarted,
    Phase,
    Plugin,
    Position,
    World,
    occupants,
    play_sound,
    show_effect,
)
from games.centipede.field import row_at
from games.centipede.mushroom import Mushroom, Poisoned
from games.centipede.segment import JUMPS_TO, SegmentState, leave_mushroom_here, spawn_chain
from games.centipede.settings import TurnSettings
from games.centipede.turns import Step

plugin = Plugin("crawling")
opening = Plugin("crawling centipede")


@dataclass(slots=True)
class Bitten:
    """Marks a bug that is in a segment's way. The bug is eaten only after everything has chosen its move."""


class Crawler(NamedTuple):
    """The part of a segment's state that decides its next move. The bot also uses this to predict segments."""

    cell: GridCell
    facing: Heading
    poisoned: bool

    def next(self, grid: Grid, obstacles: Container[Cell], poison: Container[Cell]) -> "Crawler":
        cell, facing, poisoned = self
        ahead, on_bottom = cell.ahead(facing), cell.row == grid.rows - 1
        if poisoned and not on_bottom:
            return Crawler(cell.ahead(Heading.DOWN), facing, True)
        if grid.contains(ahead) and ahead.pair not in obstacles:
            return Crawler(ahead, facing, False)
        if not on_bottom:
            return Crawler(cell.ahead(Heading.DOWN), facing.back, ahead.pair in poison)
        return Crawler(cell if grid.contains(ahead) else GridCell(cell.col, row_at(grid, JUMPS_TO)), facing.back, False)


plugin.amend("segment", Step(), Bounty(5), Animated(1))
plugin.on(Destroyed, SegmentState)(leave_mushroom_here)


@opening.on(LifeStarted)
def open_with_a_centipede(world: World, _: LifeStarted) -> None:
    cells = (GridCell(col, 0) for col in reversed(range(world[TurnSettings].segments)))
    spawn_chain(world, map(world[Grid].centre, cells), Heading.RIGHT)


@plugin.system(Phase.THINK)
def crawl(world: World) -> None:
    grid, prey = world[Grid], _prey(world)
    obstacles, poison = {*occupants(world, Mushroom), *prey}, occupants(world, Poisoned)
    for entity, (state, cell, facing, step) in world.query(SegmentState, GridCell, Heading, Step):
        if not state.poisoned or cell.row == grid.rows - 1:
            for bug in prey.get(cell.ahead(facing).pair, ()):
                world.add(bug, Bitten())
        there, facing, state.poisoned = Crawler(cell, facing, state.poisoned).next(grid, obstacles, poison)
        step.dx, step.dy = there.col - cell.col, there.row - cell.row
        world.add(entity, facing)


@plugin.system(Phase.MOVE)
def swallow(world: World) -> None:
    for bug, _ in world.query(Bitten):
        _eat(world, bug)


@plugin.system(Phase.COLLIDE)
def eat_what_it_lands_on(world: World) -> None:
    prey = _prey(world)
    for _, (_, cell) in world.query(SegmentState, GridCell):
        for bug in prey.pop(cell.pair, ()):
            _eat(world, bug)


def _prey(world: World) -> dict[Cell, list[Entity]]:
    """The bugs that segments eat (every kind but segments), by cell."""
    prey: dict[Cell, list[Entity]] = {}
    for bug, (_, position) in world.query(Deadly, Position, without=(SegmentState,)):
        prey.setdefault(world[Grid].cell_at(position).pair, []).append(bug)
    return prey


def _eat(world: World, bug: Entity) -> None:
    show_effect(world, "chips", world.get(bug, Position))
    play_sound(world, "gulp")
    world.despawn(bug)
