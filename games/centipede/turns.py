"""A turn: everything chooses a Step from the board as it stands, and then all move at once."""

from dataclasses import dataclass

from engine import Cell, Grid, GridCell, Phase, Plugin, World

plugin = Plugin("turns")


@dataclass(slots=True)
class Step:
    """The move that an entity will make this turn, in cells. The move repeats each turn until a system changes it."""

    dx: int = 0
    dy: int = 0
    came: Cell = (0, 0)  # where the entity stood before its latest move

    def rebound(self, grid: Grid, cell: GridCell) -> None:
        """Reverses the step on each axis where it would leave the board, or zeroes it if neither way has room."""
        self.dx = _rebounded(cell.col, self.dx, grid.cols)
        self.dy = _rebounded(cell.row, self.dy, grid.rows)


def _rebounded(place: int, step: int, extent: int) -> int:
    return next((way for way in (step, -step) if 0 <= place + way < extent), 0)


@plugin.system(Phase.MOVE)
def move_all(world: World) -> None:
    for _, (step, cell) in world.query(Step, GridCell):
        step.came = cell.pair
        cell.col += step.dx
        cell.row += step.dy
