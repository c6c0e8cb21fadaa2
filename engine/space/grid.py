"""The playfield's cells, and the four ways across them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import floor

from engine.ecs import Count, Validated
from engine.ecs.schedule import RepeatableEnum
from engine.space.position import Point, Position

Cell = tuple[int, int]


class Heading(RepeatableEnum):
    """One of the four ways across a grid. It can serve as a component."""

    UP = (0, -1)
    RIGHT = (1, 0)
    DOWN = (0, 1)
    LEFT = (-1, 0)

    def __init__(self, *step: object) -> None:
        super().__init__()
        self.dx, self.dy = self.value

    @cached_property
    def back(self) -> Heading:
        return Heading((-self.dx, -self.dy))

    @property
    def turned_left(self) -> Heading:
        return Heading((self.dy, -self.dx))

    @property
    def turned_right(self) -> Heading:
        return self.turned_left.back

    @property
    def turns(self) -> int:
        """The `Sprite.turns` that point a picture drawn facing right this way."""
        return ((1, 0), (0, 1), (-1, 0), (0, -1)).index(self.value)

    @property
    def action(self) -> str:
        """The usual name of the action that goes this way."""
        return self.name.lower()

    @staticmethod
    def of(action: str) -> Heading | None:
        """The way that an action goes, if it is one of the four."""
        return Heading.__members__.get(action.upper())


@dataclass(slots=True)
class GridCell(Validated):
    """A place on the grid. On an entity it is the cell that the Position lies in, and an assignment moves both."""

    col: int = 0
    row: int = 0

    @property
    def pair(self) -> Cell:
        """As `(col, row)`, for sets and dicts."""
        return self.col, self.row

    def ahead(self, heading: Heading, steps: int = 1) -> GridCell:
        return GridCell(self.col + heading.dx * steps, self.row + heading.dy * steps)


@dataclass(frozen=True, slots=True)
class Area(Validated):
    """Covers a rectangle with its GridCell at the top left. On a map, neighbouring cells merge into a few entities."""

    cols: Count = 1
    rows: Count = 1

    def cells(self, corner: GridCell) -> list[Cell]:
        return [(corner.col + col, corner.row + row) for row in range(self.rows) for col in range(self.cols)]


@dataclass(frozen=True, slots=True)
class Grid(Validated):
    """The playfield's shape, as a resource."""

    cols: Count
    rows: Count
    cell_width: Count
    cell_height: Count

    @property
    def width(self) -> int:
        return self.cols * self.cell_width

    @property
    def height(self) -> int:
        return self.rows * self.cell_height

    def contains(self, cell: GridCell) -> bool:
        return 0 <= cell.col < self.cols and 0 <= cell.row < self.rows

    def wrap(self, cell: GridCell) -> GridCell:
        """The same cell on a grid whose opposite edges are joined."""
        return GridCell(cell.col % self.cols, cell.row % self.rows)

    def centre(self, cell: GridCell) -> Position:
        return Position((cell.col + 0.5) * self.cell_width, (cell.row + 0.5) * self.cell_height)

    def cell_at(self, position: Position | Point) -> GridCell:
        at = Position(*position) if isinstance(position, tuple) else position
        return GridCell(floor(at.x / self.cell_width), floor(at.y / self.cell_height))
