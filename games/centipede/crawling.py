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
    PlayfieldError,
    Plugin,
    Position,
    World,
    occupants,
    play_sound,
    show_effect,
)
from games.centipede.field import row_at
from games.centipede.mushroom import Mushroom, Poisoned
from games.centipede.segment import JUMPS_TO, SegmentState, is_head, leave_mushroom_here, spawn_chain
from games.centipede.settings import TurnSettings
from games.centipede.turns import Step

plugin = Plugin("crawling")
opening = Plugin("crawling centipede")


@dataclass(slots=True)
class Bitten:
    """Marks a bug that is in a segment's way. The bug is eaten only after everything has chosen its move."""


@dataclass(slots=True)
class Swerve:
    """A turn at a bug. The bug is then gone, so each segment turns where the one in front did."""

    made: bool = False  # on its latest move
    due: bool = False  # it has walked into the same cell as a bug, and turns on its next move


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


plugin.amend("segment", Step(), Swerve(), Bounty(5), Animated(1))
plugin.on(Destroyed, SegmentState)(leave_mushroom_here)


@opening.on(LifeStarted)
def open_with_a_centipede(world: World, _: LifeStarted) -> None:
    settings = world[TurnSettings]
    if not (settings.segments or (settings.creatures and settings.spiders + settings.scorpions)):
        raise PlayfieldError("With no segments, spiders or scorpions there is nothing to shoot. Set at least one.")
    cells = (GridCell(col, 0) for col in reversed(range(settings.segments)))
    spawn_chain(world, map(world[Grid].centre, cells), Heading.RIGHT)


@plugin.system(Phase.THINK)
def crawl(world: World) -> None:
    grid, prey = world[Grid], _prey(world)
    mushrooms, poison = occupants(world, Mushroom), occupants(world, Poisoned)
    segments = list(world.query(SegmentState, GridCell, Heading, Step, Swerve))
    bends = {entity: step.came for entity, (*_, step, swerve) in segments if swerve.made}
    for entity, (state, cell, facing, step, swerve) in segments:
        ahead, walks = cell.ahead(facing).pair, not state.poisoned or cell.row == grid.rows - 1
        for bug in prey.get(ahead, ()) if walks else ():
            world.add(bug, Bitten())
        follows = state.leader is not None and bends.get(state.leader) == cell.pair
        swerve.made, swerve.due = walks and (ahead in prey or swerve.due or follows), False
        in_the_way = {ahead} if swerve.made else mushrooms
        there, facing, state.poisoned = Crawler(cell, facing, state.poisoned).next(grid, in_the_way, poison)
        step.dx, step.dy = there.col - cell.col, there.row - cell.row
        world.add(entity, facing)


@plugin.system(Phase.MOVE)
def swallow(world: World) -> None:
    for bug, _ in world.query(Bitten):
        _eat(world, bug)


@plugin.system(Phase.COLLIDE)
def eat_what_it_lands_on(world: World) -> None:
    prey = _prey(world)
    segments = list(world.query(SegmentState, GridCell, Step, Swerve))
    for _, (state, cell, step, swerve) in segments:
        swerve.due = cell.pair in prey and is_head(world, state) and step.dx != 0
    for _, (_, cell, _, _) in segments:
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
