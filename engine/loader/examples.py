"""Finds the examples that ship with Playfield."""

import re
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from engine.game.game import Game
from engine.loader.discovery import imports_game


def examples_folder() -> Path:
    """It is assets/examples in the wheel, and examples in a clone."""
    assets = Path(str(files("assets")))
    return assets / "examples" if (assets / "examples").is_dir() else assets.parent / "examples"


def example_mods(game: Game) -> list[Path]:
    """The files of the example mods for an installed game. None of them is imported."""
    sources = sorted(examples_folder().glob("*.py")) if find_spec("assets") else []  # an export may hold no assets
    mods = (file for file in sources if re.search(r"^plugin = ", file.read_text("utf-8"), re.MULTILINE))
    return [file for file in mods if imports_game(file, game)]
