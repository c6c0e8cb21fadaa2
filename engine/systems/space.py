"""Where things are. Lengths are in playfield pixels, with y downward."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from math import floor

Cell = tuple[int, int]


@dataclass(slots=True)
class Position:
    """The centre of a thing. A system that assigns to it slides the thing there; `world.add` makes it jump."""

    x: float = 0
    y: float = 0


@dataclass(slots=True)
class Velocity:
    """Pixels per tick. What has one moves freely: it owns its Position, and its GridCell follows."""

    x: float = 0
    y: float = 0


@dataclass(slots=True)
class Collider:
    """A box around the Position. Boxes that share only an edge do not touch."""

    width: float
    height: float

    def __post_init__(self) -> None:
        self.width, self.height = float(self.width), float(self.height)  # Python is slow to mix ints with floats


@dataclass(slots=True)
class Static:
    """Costs nothing per tick. Its Position, GridCell and Collider change only through `world.add`."""


@dataclass(slots=True)
class Held:
    """Keeps its Velocity, but does not move yet."""


class Heading(Enum):
    """One of the four ways across a grid. It can serve as a component."""

    UP = (0, -1)
    RIGHT = (1, 0)
    DOWN = (0, 1)
    LEFT = (-1, 0)

    def __init__(self, *step: object) -> None:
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
class GridCell:
    """A place on the grid. What has one and no Velocity lives there, and its Position follows."""

    col: int = 0
    row: int = 0

    @property
    def pair(self) -> Cell:
        """As `(col, row)`, for sets and dicts."""
        return self.col, self.row

    def ahead(self, heading: Heading, steps: int = 1) -> GridCell:
        return GridCell(self.col + heading.dx * steps, self.row + heading.dy * steps)


@dataclass(frozen=True, slots=True)
class Area:
    """Covers a rectangle, of which its GridCell is the top left. On a map, a block of such loads as few entities."""

    cols: int = 1
    rows: int = 1

    def cells(self, corner: GridCell) -> list[Cell]:
        return [(corner.col + col, corner.row + row) for row in range(self.rows) for col in range(self.cols)]


@dataclass(frozen=True, slots=True)
class Grid:
    """The playfield's shape, as a resource."""

    cols: int
    rows: int
    cell_width: int
    cell_height: int

    @property
    def width(self) -> int:
        return self.cols * self.cell_width

    @property
    def height(self) -> int:
        return self.rows * self.cell_height

    def contains(self, cell: GridCell) -> bool:
        return 0 <= cell.col < self.cols and 0 <= cell.row < self.rows

    def centre(self, cell: GridCell) -> Position:
        return Position((cell.col + 0.5) * self.cell_width, (cell.row + 0.5) * self.cell_height)

    def cell_at(self, position: Position) -> GridCell:
        return GridCell(floor(position.x / self.cell_width), floor(position.y / self.cell_height))


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low or high < low else high if value > high else value


def sign(value: float) -> int:
    return 1 if value > 0 else -1 if value < 0 else 0
