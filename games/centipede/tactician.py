"""The turn-based mode's bot. It predicts each bug's path, and moves to the column that gives the earliest shot."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from engine import Deadly, Grid, GridCell, Heading, Input, World, clamp, occupants
from games.centipede.crawling import Crawler
from games.centipede.hopping import JUMP, Hopper
from games.centipede.mushroom import Mushroom, Poisoned
from games.centipede.segment import SegmentState
from games.centipede.settings import TurnSettings
from games.centipede.turns import Step
from games.centipede.volley import CELLS_A_TURN

FORESIGHT = 30  # turns

Path = list[GridCell]  # a bug's cell on each turn, starting with its current cell


def play_turns(world: World) -> Input:
    if not world.count(Hopper):
        return Input()
    grid, gun, way = world[Grid], world.single(Hopper, GridCell), world.single(Hopper, Hopper).way
    paths = list(_forecast(world))
    _, goal = min(_chances(world, gun, paths), default=(0, grid.cols // 2))
    columns = {"wait": gun.col, "left": gun.col - 1, "right": gun.col + 1, "jump": gun.col + way.dx * JUMP}

    def cost(move: str) -> tuple[bool, int]:
        landing = GridCell(int(clamp(columns[move], 0, grid.cols - 1)), gun.row)
        return any(path[1] == landing or path[:2] == [landing, gun] for path in paths), abs(landing.col - goal)

    move = min(columns, key=cost)
    return Input((move,) if columns[move] != goal else ("fire",) if move == "wait" else (move, "fire"))


def _forecast(world: World) -> Iterator[Path]:
    grid, mushrooms, poison = world[Grid], occupants(world, Mushroom), occupants(world, Poisoned)
    for _, (state, cell, facing) in world.query(SegmentState, GridCell, Heading):
        crawlers = [Crawler(cell, facing, state.poisoned)]
        for _turn in range(FORESIGHT):
            crawlers.append(crawlers[-1].next(grid, mushrooms, poison))
        yield [crawler.cell for crawler in crawlers]
    for _, (_, cell, step) in world.query(Deadly, GridCell, Step, without=(SegmentState,)):
        path, step = [cell], replace(step)
        for _turn in range(FORESIGHT):
            step.rebound(grid, path[-1])
            path.append(GridCell(path[-1].col + step.dx, path[-1].row + step.dy))
        yield path


def _chances(world: World, gun: GridCell, paths: list[Path]) -> Iterator[tuple[int, int]]:
    """Yields (firing turn, column) for each shot that would hit a bug, if the gun can reach that column in time."""
    reach = world[TurnSettings].range
    for path in paths:
        for turn, cell in enumerate(path):
            height = gun.row - cell.row
            firing_turn = turn + 1 - ceil(height / CELLS_A_TURN)
            if 0 < height <= reach and firing_turn >= max(abs(cell.col - gun.col), 1):
                yield firing_turn, cell.col
