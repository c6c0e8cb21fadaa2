"""Lets a game's own file be run."""

import sys

from engine.errors import PlayfieldError
from engine.game.game import Game


def launch(game: Game) -> None:
    """Plays it as `playfield play` does, with the same options. It does nothing in a file that is being imported."""
    if not isinstance(game, Game):
        raise PlayfieldError(f"launch takes a Game, and not {game!r}.")
    caller = sys._getframe(1)
    if caller.f_code.co_name != "<module>" or caller.f_globals.get("__name__") == "__main__":
        from engine.cli.standalone import launch_game  # the window and the terminal, which a simulation never loads

        launch_game(game)
