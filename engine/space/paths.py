"""Searches across a grid. Each costs as much as the cells that it reaches, however large the grid is."""

from collections import deque
from collections.abc import Callable, Iterator

from engine.space.colliders import Shape
from engine.space.grid import Cell, Grid, Heading

Step = tuple[int, int]
CanEnter = Callable[[Cell, Step], bool]  # whether a cell can be entered by a straight step

_STRAIGHT: list[Step] = [heading.value for heading in Heading]
_DIAGONAL: list[Step] = [(1, -1), (1, 1), (-1, 1), (-1, -1)]


def flood(grid: Grid, start: Cell, can_enter: CanEnter, *, wrap: bool, diagonal: bool) -> Iterator[tuple[Cell, Cell]]:
    """A breadth-first search: yields each cell as it is reached, with the cell that it is reached from.

    Of equal ways it prefers the one that starts upward, then clockwise from that, and then the diagonals.
    """
    reached, frontier, cols, rows = {start}, deque([start]), grid.cols, grid.rows

    def is_clear(col: int, row: int, step: Step) -> bool:
        col, row = (col % cols, row % rows) if wrap else (col, row)
        return 0 <= col < cols and 0 <= row < rows and can_enter((col, row), step)

    while frontier:
        col, row = here = frontier.popleft()
        for step in _STRAIGHT + _DIAGONAL if diagonal else _STRAIGHT:
            dx, dy = step
            cell = ((col + dx) % cols, (row + dy) % rows) if wrap else (col + dx, row + dy)
            if cell in reached or not (0 <= cell[0] < cols and 0 <= cell[1] < rows):
                continue
            if dx and dy:  # it cuts no corner if both straight ways there are clear
                ways = (col + dx, row, (dx, 0)), (*cell, (0, dy)), (col, row + dy, (0, dy)), (*cell, (dx, 0))
                if not all(is_clear(*way) for way in ways):
                    continue
            elif not can_enter(cell, step):
                continue
            reached.add(cell)
            frontier.append(cell)
            yield cell, here


def lane_into(grid: Grid, cell: Cell, step: Step) -> Shape:
    """The room that a step needs: half a cell wide, from just inside the cell before to just past this one's middle."""
    (dx, dy), width, height = step, grid.cell_width / 4, grid.cell_height / 4
    x, y = (cell[0] + 0.5) * grid.cell_width - dx * width, (cell[1] + 0.5) * grid.cell_height - dy * height
    across, down = width * (1 + abs(dx)), height * (1 + abs(dy))
    return x - across, y - down, x + across, y + down, 0, None
