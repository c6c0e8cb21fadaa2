"""The command line of a game that starts by itself: as `python mygame.py`, or as an exported app."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.cli.application import new_app, run_app
from engine.cli.options import Ascii, Difficulty, InTerminal, LevelName, ModeName, Record, Seed, Settings, choices_from
from engine.cli.play import show
from engine.game.game import Game
from engine.game.setup import Setup
from engine.loader.choices import choose
from engine.loader.discovery import featured_game
from engine.loader.faults import describe_fault
from engine.loader.release import Release
from engine.sim.simulation import Simulation


def launch_game(game: Game) -> None:
    _launch(lambda choices: choose(game, **choices))


def launch_release(folder: Path) -> None:
    def opening(choices: dict[str, Any]) -> list[Game] | Game | Setup:
        if isinstance(level := choices.get("level"), str):
            choices["level"] = Path(level).absolute()  # before the release changes the current folder
        release = Release.read(folder)
        return release.setup(featured_game(release.games), choices) if choices else release.opening()

    _launch(opening)


def try_release(folder: Path) -> None:
    """Plays one tick of each mode that an app offers, and exits with the cause if one fails."""
    try:
        opening = (release := Release.read(folder)).opening()
        for game in release.games:
            for mode in [opening.mode] if isinstance(opening, Setup) else game.modes:
                Simulation(release.setup(game, {"mode": mode.name})).step()
    except Exception as error:
        sys.exit(describe_fault(error))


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
        record = record and record.absolute()  # a game may change the current folder
        show(opening(choices_from(mode, level, seed, difficulty, settings)), terminal, ascii_only, record)

    app = new_app()
    app.command()(play)
    run_app(app)
