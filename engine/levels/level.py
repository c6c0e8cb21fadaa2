"""A level, the resources that it gives a game, and the checks on its rows."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import isfinite
from typing import Any

from engine.errors import PlayfieldError
from engine.levels.challenge import Challenge
from engine.levels.tiled.maps import TiledMap
from engine.space.grid import GridCell

MAX_SIDE = 256
MAX_LINE = 120  # the characters of a name or a hint that are shown


@dataclass(frozen=True, eq=False)
class Level:
    """One level. A level with no map is only a name in the menu, and the game generates its contents."""

    name: str = ""
    hint: str = ""
    rows: tuple[str, ...] = ()
    legend: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, object] = field(default_factory=dict)
    seed: int | None = None
    solution: tuple[str, ...] = ()
    game: str | None = None
    mode: str | None = None
    source: str = ""  # the file, for messages
    author: str = ""
    extras: Mapping[str, Any] = field(default_factory=dict)  # data that only the game understands
    tiled: TiledMap | None = None  # in place of `rows`
    challenge: Challenge | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.challenge, Challenge | None):
            raise PlayfieldError(f"A level's challenge is a Challenge, and not {self.challenge!r}.")
        if self.challenge and not self.hint:
            object.__setattr__(self, "hint", self.challenge.goal)
        for name in ("name", "hint", "author"):
            object.__setattr__(self, name, " ".join(getattr(self, name).split())[:MAX_LINE])
        object.__setattr__(self, "extras", _plain(self.extras))

    @property
    def size(self) -> tuple[int, int] | None:
        """The map's columns and rows, or None with no map."""
        if self.tiled:
            return self.tiled.cols, self.tiled.rows
        return (len(self.rows[0]), len(self.rows)) if self.rows else None

    @property
    def title(self) -> str:
        if not self.author:
            return self.name
        return f"{self.name}, by {self.author}" if self.name else f"By {self.author}"


LevelReader = Callable[[bytes], list[Level] | None]  # returns None for a file in another format


Extra = str | float | list["Extra"] | dict[str, "Extra"]


@dataclass(slots=True)
class Extras:
    """A resource: the data in the current level's file that only the game understands."""

    table: dict[str, Extra] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Solution:
    """A resource for bots: the actions that clear the current level, from its file."""

    steps: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class MapPlaced:
    """Sent at the start of each life, once all the map's entities are spawned."""


def _plain(value: Any) -> Any:
    """Converts extras to the types that a replay stores, so that a replayed game reads the same values."""
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if type(value) in (str, bool, int, type(None)) or (type(value) is float and isfinite(value)):
        return value
    raise PlayfieldError(f"A level's extras hold text, numbers, true, false, lists and tables, not {value!r:.60}.")


def map_rows(text: str) -> tuple[str, ...]:
    """The rows of a map, without the indentation and the blank lines around it."""
    return checked_rows(tuple(line.strip() for line in text.strip().splitlines()))


def checked_rows(rows: Sequence[str]) -> tuple[str, ...]:
    """Refuses rows that are uneven, or past the limit."""
    if not any(rows):
        raise PlayfieldError("The map is empty.")
    widths = Counter(map(len, rows))
    if max(*widths, len(rows)) > MAX_SIDE:
        raise PlayfieldError(f"The map is {max(widths)} x {len(rows)}, and the limit is {MAX_SIDE} x {MAX_SIDE}.")
    cols = max(filter(None, widths), key=widths.__getitem__)  # the commonest width, so that the odd row is blamed
    for number, row in enumerate(rows):
        if len(row) != cols:
            cause = f"This row has {len(row)} characters where others have {cols}. Write '.' for an empty cell."
            raise map_error(GridCell(min(len(row), cols), number), cause)
    return tuple(rows)


def map_error(cell: GridCell, cause: str) -> PlayfieldError:
    """The error for a mistake at one place on a map. People count rows and columns from 1."""
    return PlayfieldError(f"Map row {cell.row + 1}, column {cell.col + 1}: {cause}")
