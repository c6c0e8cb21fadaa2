"""Keeps the program going when a mod that was switched on in the menu raises in mid-game."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.shell.screens.game_pages import OverGame
from engine.shell.screens.game_screen import GameScreen
from engine.shell.screens.screen import Context


@contextmanager
def surviving_mods(context: Context) -> Iterator[None]:
    """The mod is named and switched off, and its game ends. Any other game's fault is raised."""
    try:
        yield
    except (Exception, SystemExit) as error:
        first = next((screen for screen in context.stack[1:] if isinstance(screen, GameScreen | OverGame)), None)
        game = first.game if isinstance(first, OverGame) else first
        if not (first and game and context.mods.take_blame(game.setup, error)):
            raise
        first.close()
