"""Finds games. Those that ship with Playfield are found just as a stranger's are."""

import re
from importlib.metadata import entry_points
from pathlib import Path

from engine.errors import PlayfieldError, match
from engine.play.game import Game
from engine.play.loading import GROUP, load_game


def installed_games() -> list[Game]:
    return [installed_game(name) for name in sorted(entry_points(group=GROUP).names)]


def installed_game(name: str) -> Game:
    points = entry_points(group=GROUP)
    point = points[match("game", name, sorted(points.names))]
    game = point.load()
    if not isinstance(game, Game):
        raise PlayfieldError(f"The entry point {point.name!r} names {point.value}, which is not a Game.")
    return game


def game_path(name: str | Path) -> Path | None:
    """The folder or file that a user meant, if they did not mean an installed game."""
    installed = str(name).strip().lower() in map(str.lower, entry_points(group=GROUP).names)
    looks_like_a_path = isinstance(name, Path) or "/" in name or name.endswith(".py")
    return Path(name) if looks_like_a_path or (not installed and name and Path(name).is_dir()) else None


def find_game(name: str | Path) -> Game:
    path = game_path(name)
    return load_game(path) if path else installed_game(str(name))


def games_imported_by(source: Path) -> list[Game]:
    """The installed games whose modules a Python file imports."""
    imports = re.findall(r"^\s*(?:from|import)\s+([\w.]+)", source.read_text("utf-8-sig", "replace"), re.MULTILINE)
    points = entry_points(group=GROUP)
    names = {point.name for point in points if any(f"{each}.".startswith(f"{point.module}.") for each in imports)}
    return [installed_game(name) for name in sorted(names)]
