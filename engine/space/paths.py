"""The shortest way across a grid."""

from collections import deque
from collections.abc import Container

from engine.space.grid import Cell, Grid, Heading


def shortest_path(grid: Grid, start: Cell, goal: Cell, blocked: Container[Cell], *, wrap: bool) -> list[Cell] | None:
    """A breadth-first search. Of equal ways, it prefers the one that starts upward, and then clockwise from that."""
    came_from, frontier = {start: start}, deque([start])
    steps, cols, rows = [heading.value for heading in Heading], grid.cols, grid.rows
    while goal not in came_from:
        if not frontier:
            return None
        col, row = here = frontier.popleft()
        for dx, dy in steps:
            cell = ((col + dx) % cols, (row + dy) % rows) if wrap else (col + dx, row + dy)
            if cell not in came_from and cell not in blocked and 0 <= cell[0] < cols and 0 <= cell[1] < rows:
                came_from[cell] = here
                frontier.append(cell)
    way = [goal]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return way[-2::-1]
