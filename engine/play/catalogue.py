"""Finds games and mods. The games that ship with Playfield are found just as a stranger's are."""

import sys
from importlib.metadata import entry_points
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from engine.errors import PlayfieldError, blame, match
from engine.play.game import Game
from engine.play.plugin import Plugin

GROUP = "playfield.games"


def installed_games() -> list[Game]:
    return [find_game(name) for name in sorted(entry_points(group=GROUP).names)]


def find_game(name: str) -> Game:
    points = entry_points(group=GROUP)
    point = points[match("game", name, sorted(points.names))]
    game = point.load()
    if not isinstance(game, Game):
        raise PlayfieldError(f"The entry point {point.name!r} names {point.value}, which is not a Game.")
    return game


def load_mod(path: Path) -> Plugin:
    """Runs a Python file, and returns its `plugin`."""
    with blame(path):
        try:
            source = path.read_bytes()
        except OSError as error:
            raise PlayfieldError(f"Cannot read the file: {error.strerror}.") from None
        module = ModuleType(f"playfield_mod_{path.stem}")
        module.__file__ = str(path)
        sys.modules[module.__name__] = module  # dataclasses look their module up here
        try:
            exec(compile(source, path, "exec"), module.__dict__)
        except SyntaxError as error:
            raise PlayfieldError(f"Line {error.lineno}: {error.msg}.") from None
        except Exception as error:
            line = [each.lineno for each in extract_tb(error.__traceback__) if each.filename == str(path)][-1]
            kind = "" if isinstance(error, PlayfieldError) else f"{type(error).__name__}: "
            raise PlayfieldError(f"Line {line}: {kind}{error}") from None
        plugin = getattr(module, "plugin", None)
        if not isinstance(plugin, Plugin):
            raise PlayfieldError('A mod needs a line like `plugin = Plugin("name")`.')
        return plugin
