"""The command line of a game that starts by itself: as `python mygame.py`, or as an exported app."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from engine.cli.application import run_app
from engine.cli.front_ends import show
from engine.cli.options import (
    Ascii,
    Difficulty,
    InTerminal,
    LevelName,
    ModeName,
    Record,
    Seed,
    Settings,
    choices_from,
    new_app,
)
from engine.cli.parties import relay_party
from engine.game.game import Game
from engine.game.setup import Setup
from engine.loader.choices import choose
from engine.loader.discovery import featured_game
from engine.loader.faults import describe_fault
from engine.loader.release import Release
from engine.shell.party import Party
from engine.sim.simulation import Simulation

# What a shell opens on, and how it starts an online match, if it can.
Opening = tuple[list[Game] | Game | Setup, Callable[[Setup], Party] | None]


def launch_game(game: Game) -> None:
    _launch(lambda choices: (choose(game, **choices), None))


def launch_release(folder: Path) -> None:
    def opening(choices: dict[str, Any]) -> Opening:
        if isinstance(level := choices.get("level"), str):
            choices["level"] = Path(level).absolute()  # before the release changes the current folder
        release = Release.read(folder)
        first = release.setup(featured_game(release.games), choices) if choices else release.opening()
        # An app cannot build a site, so it hosts only if its export has named a relay and a site.
        return first, partial(relay_party, relay=release.relay, site=release.link) if release.relay else None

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


def _launch(opening: Callable[[dict[str, Any]], Opening]) -> None:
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
        first, invite = opening(choices_from(mode, level, seed, difficulty, settings))
        show(first, terminal, ascii_only, record, invite)

    app = new_app()
    app.command()(play)
    run_app(app)
