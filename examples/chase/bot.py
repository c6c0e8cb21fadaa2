"""Makes for the nearest food that it can reach before any cat, or else for the farthest cell that is safe."""

from collections import deque
from collections.abc import Callable, Iterable

import engine as pf

Trails = dict[pf.Cell, tuple[int, pf.Heading | None]]  # the steps to each cell, and the first of them
CORNERED = 16  # it leaves food from which it could get to fewer cells than this
FAR = (10**6, None)


def bot(world: pf.World) -> pf.Input:
    if world[pf.Clock].tick % 3:
        return pf.Input()
    grid, mouse = world[pf.Grid], world.single(pf.Player, pf.GridCell).pair
    walls, food = pf.occupants(world, pf.Solid), pf.occupants(world, pf.Target)
    cats = [
        (cell.pair, walker.speed)
        for cat, (walker, cell) in world.query(pf.Walker, pf.GridCell, without=(pf.Player,))
        if world.has(cat, pf.Deadly) or world.get(cat, pf.Sprite).name != "scared"
    ]
    danger = explore(grid, [cell for cell, speed in cats if speed], lambda cell, _: cell not in walls)
    barred = {*walls, *(cell for cell, _ in cats)}

    def within_reach(start: pf.Cell, delay: int) -> Trails:
        """The cells that the mouse can get to before any cat, if it sets out from there after so many steps."""
        return explore(
            grid, [start], lambda cell, steps: cell not in barred and delay + steps < danger.get(cell, FAR)[0] - 1
        )

    safe = within_reach(mouse, 0)
    prey = [cell.pair for _, (sprite, cell) in world.query(pf.Sprite, pf.GridCell) if sprite.name == "scared"]
    meals = sorted(
        (steps - 8 * (cell in prey), cell) for cell, (steps, _) in safe.items() if cell in food or cell in prey
    )
    escapable = (cell for _, cell in meals[:6] if len(within_reach(cell, safe[cell][0])) >= CORNERED)
    way = safe[next(escapable, None) or max(safe, key=lambda cell: safe[cell][0])][1]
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
