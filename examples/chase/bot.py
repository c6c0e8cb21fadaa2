"""Makes for the nearest food that it can reach before any cat, or else for the safe cell that is farthest from them."""

from collections import deque
from collections.abc import Callable, Iterable
from math import inf

import engine as pf

Trails = dict[pf.Cell, tuple[int, pf.Heading | None]]  # the steps to each cell, and the first of them
CORNERED = 25  # with fewer safe cells than this, it only runs


def bot(world: pf.World) -> pf.Input:
    if world[pf.Clock].tick % 3:
        return pf.Input()
    grid, mouse = world[pf.Grid], world.single(pf.Player, pf.GridCell).pair
    walls, food = pf.occupants(world, pf.Solid), pf.occupants(world, pf.Target)
    cats = [
        (cell.pair, walker.speed)
        for cat, (walker, cell) in world.query(pf.Walker, pf.GridCell, without=(pf.Player,))
        if world.has(cat, pf.Deadly) or world.get(cat, pf.Sprite).name not in ("scared", "asleep")
    ]
    danger = explore(grid, [cell for cell, speed in cats if speed], lambda cell, _: cell not in walls)
    barred = {*walls, *(cell for cell, _ in cats)}

    def head_start(cell: pf.Cell, steps: int) -> float:
        return danger[cell][0] - steps if cell in danger else inf

    safe = explore(grid, [mouse], lambda cell, steps: cell not in barred and head_start(cell, steps) >= min(steps, 2))
    prey = [cell.pair for _, (sprite, cell) in world.query(pf.Sprite, pf.GridCell) if sprite.name == "scared"]
    meals = [
        (steps - 8 * (cell in prey), cell)
        for cell, (steps, _) in safe.items()
        if (cell in food or cell in prey) and head_start(cell, steps) >= 3 and len(safe) >= CORNERED
    ]
    way = safe[min(meals)[1] if meals else max(safe, key=lambda cell: head_start(cell, 0))][1]
    return pf.Input((way.action,) if way else ())


def explore(grid: pf.Grid, starts: Iterable[pf.Cell], is_free: Callable[[pf.Cell, int], bool]) -> Trails:
    """A breadth-first search through each cell that is free after so many steps."""
    trails: Trails = dict.fromkeys(starts, (0, None))
    frontier, ways = deque(trails), [(way, way.dx, way.dy) for way in pf.Heading]
    while frontier:
        col, row = frontier.popleft()
        steps, first = trails[col, row]
        for way, dx, dy in ways:
            cell = (col + dx) % grid.cols, (row + dy) % grid.rows
            if cell not in trails and is_free(cell, steps + 1):
                trails[cell] = steps + 1, first or way
                frontier.append(cell)
    return trails
