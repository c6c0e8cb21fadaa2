"""Finds games. Those that ship with Playfield are found just as a stranger's are."""

import re
import sys
from collections.abc import Sequence
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from engine.errors import PlayfieldError, harmless, match
from engine.game.game import Game
from engine.loader.faults import describe_fault
from engine.loader.imports import GROUP
from engine.loader.sources import import_game

_released: list[Game] = []


def installed_games() -> list[Game]:
    """A game that will not load is reported, and does not keep the others from being played."""
    games, points = [], entry_points(group=GROUP)
    for name in sorted(points.names):
        try:
            games.append(_load(points[name]))
        except PlayfieldError as error:
            print(f"playfield: {harmless(error)}", file=sys.stderr)
    return games


def featured_game(games: Sequence[Game]) -> Game:
    return max(games, key=lambda game: game.featured)


def installed_game(name: str) -> Game:
    points = entry_points(group=GROUP)
    return _load(points[match("game", name, sorted(points.names))])


def _load(point: EntryPoint) -> Game:
    try:
        game = point.load()
    except Exception as error:
        raise PlayfieldError(f"The game {point.name!r} does not load: {describe_fault(error)}") from None
    if not isinstance(game, Game):
        raise PlayfieldError(f"The entry point {point.name!r} names {point.value}, which is not a Game.")
    return game


def installed_name(game: Game) -> str:
    """The name that `installed_game` takes, which need not be the one that the game gives itself."""
    points = entry_points(group=GROUP)
    names = (it.name for it in points if getattr(sys.modules.get(it.module), it.attr or "", None) is game)
    return next(names, "")


def count_as_installed(games: Sequence[Game]) -> None:
    """The games of an exported site or app have no entry points, and keep high scores all the same."""
    _released.extend(games)


@cache
def is_installed(game: Game) -> bool:
    """False for a copy that was loaded from a path, whatever it calls itself."""
    return bool(installed_name(game)) or game in _released


def game_path(name: str | Path) -> Path | None:
    """The folder or file that a user meant, if they did not mean an installed game."""
    installed = str(name).strip().lower() in map(str.lower, entry_points(group=GROUP).names)
    looks_like_a_path = isinstance(name, Path) or Path(name).name != name or name.endswith(".py")
    return Path(name) if looks_like_a_path or (not installed and name and Path(name).is_dir()) else None


def find_game(name: str | Path) -> Game:
    path = game_path(name)
    return import_game(path) if path else installed_game(str(name))


def games_imported_by(source: Path) -> list[Game]:
    """The installed games whose modules a Python file imports."""
    imports, points = _imports_of(source), entry_points(group=GROUP)
    names = {point.name for point in points if any(f"{each}.".startswith(f"{point.module}.") for each in imports)}
    return [installed_game(name) for name in sorted(names)]


def imports_game(source: Path, game: Game) -> bool:
    """Whether a Python file imports from the game's package. It needs no entry point, which an export lacks."""
    names = {name.rsplit(".", cut)[0] for name in _imports_of(source) for cut in range(name.count(".") + 1)}
    package = game.source.with_name("__init__.py")
    return any(getattr(sys.modules.get(name), "__file__", None) == str(package) for name in names)


def _imports_of(source: Path) -> list[str]:
    return re.findall(r"^\s*(?:from|import)\s+([\w.]+)", source.read_text("utf-8-sig", "replace"), re.MULTILINE)
