"""The keys of a level file, from a TOML file or from the properties of a Tiled map."""

import re
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from engine.errors import PlayfieldError, blame, match_keys
from engine.files import read_toml
from engine.levels.challenge import Challenge
from engine.levels.level import Level, map_rows
from engine.levels.tiled.reader import read_map

A = TypeVar("A")

FORMAT = 1
MAX_MEGABYTES = 1
MAX_SOLUTION = 100_000


class _About(msgspec.Struct):
    """The keys that TOML levels and Tiled maps share."""

    game: str | None = None
    name: str = ""
    author: str = ""
    hint: str = ""
    mode: str | None = None
    seed: int | None = None
    solution: str | list[str] = ""
    settings: dict[str, Any] = {}
    extras: dict[str, Any] = {}
    challenge: dict[str, Any] = {}

    def level(self, file: Path, **its_map: Any) -> Level:
        about = {name: getattr(self, name) for name in _About.__struct_fields__}
        about["solution"] = steps_of(self.solution)
        about["challenge"] = read_challenge(self.challenge) if self.challenge else None
        return Level(**about, **its_map, source=str(file))


class _File(_About):
    map: str = ""
    format: int = FORMAT
    legend: dict[str, str] = {}


def read_toml_level(file: Path) -> Level:
    data = _validate(read_toml(file, MAX_MEGABYTES))
    return data.level(file, rows=map_rows(data.map), legend=data.legend)


def read_tiled_level(file: Path) -> Level:
    """The map's properties take the place of a TOML file's keys. Any other property goes into the extras."""
    tiled, about = read_map(file), dict[str, Any](settings={}, extras={}, challenge={})
    for key, value in tiled.properties.items():
        section, dot, name = key.partition(".")
        if section.lower() in ("settings", "extras", "challenge") and (dot or isinstance(value, dict)):
            about[section.lower()] |= {name: value} if dot else value
        elif key.lower() not in _About.__struct_fields__ or key.lower() == "challenge":
            about["extras"][key] = value
        elif value != "":
            about[key.lower()] = value.strip() if isinstance(value, str) else str(value)
    return _convert(about, _About).level(file, tiled=tiled)


def read_challenge(table: dict[str, Any]) -> Challenge:
    with blame("[challenge]"):
        named = match_keys("key", table, [each.name for each in fields(Challenge)])
        if isinstance(named.get("actions"), str):
            named["actions"] = named["actions"].split()
        return _convert(named, Challenge)


def _validate(table: dict[str, Any]) -> _File:
    for key, value in table.items():
        if key.lower() == "format" and str(value).strip() != str(FORMAT):  # first, as a newer format has other keys
            raise PlayfieldError(f"The file is in format {value!r}, and this Playfield reads format {FORMAT}.")
    try:
        named = match_keys("key", table, _File.__struct_fields__)
    except PlayfieldError as error:
        raise PlayfieldError(
            f"{error} A game's settings go under [settings], and its other data under [extras]."
        ) from None
    for name in ("game", "map"):
        if name not in named:
            raise PlayfieldError(f"The key {name!r} is missing. It belongs above any [section].")
    if not isinstance(named["map"], str):
        raise PlayfieldError('The map must be text between triple quotes, a row to a line: map = """...""".')
    return _convert(named, _File)


def _convert(table: dict[str, Any], kind: type[A]) -> A:
    try:
        return msgspec.convert(table, kind, strict=False)
    except msgspec.ValidationError as error:
        raise PlayfieldError(f"{str(error).replace('$.', '')}.") from None


def steps_of(solution: str | list[str]) -> tuple[str, ...]:
    """Spells out "right*3 up" as its four actions."""
    steps: list[str] = []
    for word in re.findall(r"[^\s,]+", solution if isinstance(solution, str) else " ".join(solution)):
        counted = re.fullmatch(r"(.+)\*([0-9]{1,6})", word)
        steps += [counted[1].lower()] * int(counted[2]) if counted else [word.lower()]
        if len(steps) > MAX_SOLUTION:
            raise PlayfieldError(f"The solution is over {MAX_SOLUTION:,} steps, the limit.")
    return tuple(steps)
