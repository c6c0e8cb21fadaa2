"""Plays a level's file that is dropped on the window or the page, and keeps it among the player's levels."""

from collections.abc import Sequence
from pathlib import Path

from engine.errors import PlayfieldError
from engine.game.game import Game
from engine.levels.files import read_level_file
from engine.shell.own_levels import SUFFIXES, adopt, setup_for
from engine.shell.screens.game_pages import OverGame
from engine.shell.screens.game_screen import GameScreen
from engine.shell.screens.openings import first_screen
from engine.shell.screens.screen import Context
from engine.shell.screens.showcase import Showcase
from engine.userdata.collection import add_level
from engine.userdata.home import home


def main_file(files: Sequence[Path]) -> Path:
    """Of several files that are dropped together, the map. The others are its tilesets and pictures."""
    return min(files, key=lambda file: (file.suffix.lower() not in SUFFIXES, file.suffix.lower() != ".json"))


def play_dropped_level(context: Context, games: Sequence[Game], file: Path) -> None:
    """A game in hand is left, and so is kept for Continue. A file that no game can play raises, and changes nothing."""
    if not games or any(screen.runs_unseen for screen in context.stack):
        raise PlayfieldError(f"{file}: A level cannot be opened just now.")
    in_sight = [screen.shown.game for screen in context.stack if isinstance(screen, Showcase)][-1:]
    game, name, content = adopt(file, sorted(games, key=lambda game: game not in in_sight), context.mods)
    if not file.is_relative_to(home() / "levels"):
        with context.reporting():  # it plays even if it cannot be kept
            file = add_level(game.name, name, content)
            context.tell(f"{file.name} is now under Mods and levels, in the menu of {game.title}.")
    setup = setup_for(game, read_level_file(file, game.level_readers), context.mods)
    while any(isinstance(screen, GameScreen | OverGame) for screen in context.stack):
        context.stack[-1].close()
    context.stack.append(first_screen(context, setup, offer=True))
