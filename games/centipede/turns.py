"""A turn: everything chooses a Step from the board as it stands, and then all move at once."""

from dataclasses import dataclass

from engine import Cell, Grid, GridCell, Phase, Plugin, World

plugin = Plugin("turns")


@dataclass(slots=True)
class Step:
    """The move that it will make this turn, in cells. It stands until a system chooses another."""

    dx: int = 0
    dy: int = 0
    came: Cell = (0, 0)  # where it stood before its latest move

    def rebound(self, grid: Grid, cell: GridCell) -> None:
        """Turns back on each axis that would leave the board, or rests on one that has no room at all."""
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
