"""Levels, and the TOML files that hold them."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import msgspec

from engine.errors import PlayfieldError, blame, match_keys
from engine.files import FilePath, beside_the_caller, read_toml
from engine.space.grid import GridCell

FORMAT = 1
MAX_MEGABYTES = 1
MAX_SIDE = 256
MAX_LINE = 120  # the characters of a name or a hint that are shown
MAX_SOLUTION = 100_000


@dataclass(frozen=True, eq=False)
class Level:
    """One level. With no `rows`, it is only a name for the picker, and the game makes it up."""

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


@dataclass(frozen=True, slots=True)
class Solution:
    """The actions that the current level's file says will clear it: a resource, for a bot."""

    steps: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class MapPlaced:
    """A life has begun on a map, and all that the map shows is in the world."""


class _File(msgspec.Struct):
    game: str
    map: str
    format: int = FORMAT
    name: str = ""
    hint: str = ""
    mode: str | None = None
    seed: int | None = None
    solution: str | list[str] = ""
    settings: dict[str, Any] = {}
    legend: dict[str, str] = {}


def read_levels(folder: FilePath | Traversable) -> list[Level]:
    """Every level file in a folder, in the order of their names."""
    folder = beside_the_caller(folder)
    try:
        files = [file for file in folder.iterdir() if file.suffix.lower() == ".toml" and file.name[0] != "."]
    except OSError as error:
        raise PlayfieldError(f"Cannot read the folder {folder}: {error.strerror}.") from None
    return [read_level(file) for file in sorted(files, key=lambda file: file.name)]


def read_level(file: Path) -> Level:
    with blame(file):
        data = _validate(read_toml(file, MAX_MEGABYTES))
        return Level(
            name=_line(data.name),
            hint=_line(data.hint),
            rows=map_rows(data.map),
            legend=data.legend,
            settings=data.settings,
            seed=data.seed,
            solution=_steps(data.solution),
            game=data.game,
            mode=data.mode,
            source=str(file),
        )


def _validate(table: dict[str, Any]) -> _File:
    for key, value in table.items():
        if key.lower() == "format" and str(value).strip() != str(FORMAT):  # first: a newer one may have other keys
            raise PlayfieldError(f"The file is in format {value!r}, and this Playfield reads format {FORMAT}.")
    try:
        named = match_keys("key", table, _File.__struct_fields__)
    except PlayfieldError as error:
        raise PlayfieldError(f"{error} A game's settings go under [settings].") from None
    for name in ("game", "map"):
        if name not in named:
            raise PlayfieldError(f"The key {name!r} is missing. It belongs above any [section].")
    if not isinstance(named["map"], str):
        raise PlayfieldError('The map must be text between triple quotes, a row to a line: map = """...""".')
    try:
        return msgspec.convert(named, _File, strict=False)
    except msgspec.ValidationError as error:
        raise PlayfieldError(f"{str(error).replace('$.', '')}.") from None


def _line(text: str) -> str:
    return " ".join(text.split())[:MAX_LINE]


def _steps(solution: str | list[str]) -> tuple[str, ...]:
    """Spells out "right*3 up" as its four actions."""
    steps: list[str] = []
    for word in re.findall(r"[^\s,]+", solution if isinstance(solution, str) else " ".join(solution)):
        counted = re.fullmatch(r"(.+)\*([0-9]{1,6})", word)
        steps += [counted[1].lower()] * int(counted[2]) if counted else [word.lower()]
        if len(steps) > MAX_SOLUTION:
            raise PlayfieldError(f"The solution is over {MAX_SOLUTION:,} steps, the limit.")
    return tuple(steps)


def map_rows(text: str) -> tuple[str, ...]:
    """The rows of a map, without the indentation and the blank lines around it."""
    rows = tuple(line.strip() for line in text.strip().splitlines())
    if not rows:
        raise PlayfieldError("The map is empty.")
    widths = Counter(map(len, rows))
    if max(*widths, len(rows)) > MAX_SIDE:
        raise PlayfieldError(f"The map is {max(widths)} x {len(rows)}, and the limit is {MAX_SIDE} x {MAX_SIDE}.")
    cols = max(filter(None, widths), key=widths.__getitem__)  # the odd row out is the one to blame
    for number, row in enumerate(rows):
        if len(row) != cols:
            cause = f"This row has {len(row)} characters where others have {cols}. Write '.' for an empty cell."
            raise map_error(GridCell(min(len(row), cols), number), cause)
    return rows


def map_error(cell: GridCell, cause: str) -> PlayfieldError:
    """The error for a mistake at one place on a map. People count rows and columns from 1."""
    return PlayfieldError(f"Map row {cell.row + 1}, column {cell.col + 1}: {cause}")
