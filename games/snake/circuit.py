"""How the bot fills a board: it follows a circuit, a closed path through every cell, with short cuts while it has room.

A snake that only goes forward on the circuit, and never cuts past its own tail, cannot run into itself.
"""

from engine import Grid, GridCell, Heading, World
from games.snake.apple import Apple
from games.snake.body import Body
from games.snake.garden import Wall, next_cell
from games.snake.head import Head, danger_at, length_of
from games.snake.settings import this_level

SPARE_APPLES = 8  # a short cut leaves room to eat this many before the tail has moved on
CROWDED = 0.5  # once the snake fills this share of the board, the gaps left by short cuts cost more than they save


def go_round(world: World) -> Heading | None:
    """The next move, or None if the board has no circuit or the snake is not free to follow it."""
    grid = world[Grid]
    if world.count(Wall) or min(grid.cols, grid.rows) < 2 or (grid.cols % 2 and grid.rows % 2):
        return None
    here, heading = world.single(Head, GridCell), world.single(Head, Heading)
    size, start = grid.cols * grid.rows, _place(grid, here)

    def distance(cell: GridCell) -> int:
        return (_place(grid, cell) - start) % size or size

    reach = 1
    if length_of(world) < size * CROWDED:
        tail = world.single(Body, GridCell) if world.count(Body) else here
        hidden = max(-tail.row, 0)  # segments still above the board, which keep their entry cell occupied
        spare = hidden + world.single(Head, Head).owed + SPARE_APPLES * this_level(world).growth
        apple = min((distance(cell) for _, (_, cell) in world.query(Apple, GridCell)), default=1)
        reach = max(min(apple, distance(tail.ahead(Heading.DOWN, hidden)) - spare - 1), 1)

    cells = {way: next_cell(world, here, way) for way in (heading, heading.turned_left, heading.turned_right)}
    gains = {way: gain for way, cell in cells.items() if grid.contains(cell) and (gain := distance(cell)) <= reach}
    best_first = sorted(gains, key=lambda way: -gains[way])
    heads = [head for head, _ in world.query(Head)]
    return next((way for way in best_first if not danger_at(world, cells[way], heads)), None)


def _place(grid: Grid, cell: GridCell) -> int:
    """How far along the circuit a cell is. The circuit goes down and up the columns, and returns along the top row."""
    (col, row), cols, rows = cell.pair, grid.cols, grid.rows
    if cols % 2:  # this route needs an even number of columns, so swap columns and rows
        col, row, cols, rows = row, col, rows, cols
    if row == 0:
        return cols * rows - 1 - col
    return col * (rows - 1) + (rows - 1 - row if col % 2 else row - 1)
