"""The command line of a game that starts by itself: as `python mygame.py`, or as an exported app."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.cli.options import Ascii, Difficulty, InTerminal, LevelName, ModeName, Record, Seed, Settings, choices_from
from engine.cli.play import show
from engine.cli.running import new_app, run_app
from engine.game.game import Game
from engine.game.setup import Setup
from engine.loader.choices import choose
from engine.loader.discovery import featured_game
from engine.loader.release import Release


def launch_game(game: Game) -> None:
    _launch(lambda choices: choose(game, **choices))


def launch_release(folder: Path) -> None:
    release = Release.read(folder)
    _launch(lambda choices: release.setup(featured_game(release.games), choices) if choices else release.opening())


def _launch(opening: Callable[[dict[str, Any]], list[Game] | Game | Setup]) -> None:
    def play(
        mode: ModeName = None,
        level: LevelName = None,
        seed: Seed = None,
        difficulty: Difficulty = "normal",
        settings: Settings = None,
        record: Record = None,
        terminal: InTerminal = False,
        ascii_only: Ascii = False,
    ) -> None:
        """Play the game."""
        show(opening(choices_from(mode, level, seed, difficulty, settings)), terminal, ascii_only, record)

    app = new_app()
    app.command()(play)
    run_app(app)
