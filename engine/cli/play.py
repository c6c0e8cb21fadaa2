"""`playfield` and `playfield play`."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from engine.cli.options import (
    Ascii,
    Difficulty,
    GameName,
    InTerminal,
    LevelName,
    ModeName,
    Mods,
    Record,
    Seed,
    Settings,
    setup_from,
)
from engine.cli.parties import invite
from engine.cli.replay_saver import ReplaySaver
from engine.errors import PlayfieldError, harmless
from engine.game.game import Game
from engine.game.setup import Setup
from engine.loader.discovery import game_path, installed_games
from engine.replay import Replay
from engine.shell import Shell
from engine.shell.dev.project import Project
from engine.shell.host import DESKTOP
from engine.shell.party import Party
from engine.terminal import has_terminal, open_terminal
from engine.window import NoWindowError, open_window


def menu(context: typer.Context, terminal: InTerminal = False, ascii_only: Ascii = False) -> None:
    """Play the installed games. With no command, pick one from a menu."""
    if context.invoked_subcommand is None:
        show(installed_games(), terminal, ascii_only)
    elif terminal or ascii_only:
        raise PlayfieldError("Put --terminal and --ascii after the game: playfield play GAME --terminal.")


def play(
    game: GameName,
    mode: ModeName = None,
    level: LevelName = None,
    seed: Seed = None,
    difficulty: Difficulty = "normal",
    settings: Settings = None,
    mods: Mods = None,
    record: Record = None,
    dev: Annotated[bool, typer.Option("--dev", help="Reload files as they are saved. F1 opens an inspector.")] = False,
    terminal: InTerminal = False,
    ascii_only: Ascii = False,
) -> None:
    """Play one game."""
    load = partial(setup_from, game, mode, level, seed, difficulty, settings, mods)
    paths = [path for path in (game_path(game), Path(level) if level else None, *(mods or ())) if path]
    show(
        Project([path for path in paths if not str(path).isdigit()], load) if dev else load(),
        terminal,
        ascii_only,
        record,
    )


def show(
    first: Sequence[Game] | Game | Setup | Project | Replay | Party,
    terminal: bool,
    ascii_only: bool,
    record: Path | None = None,
) -> None:
    with ReplaySaver(record) as saver:
        shell = Shell(first, keep=saver.keep, host=replace(DESKTOP, invite=invite))
        saver.on_exit.append(shell.shut_down)
        _open_front_end(shell, saver, terminal, ascii_only)


def _open_front_end(shell: Shell, saver: ReplaySaver, terminal: bool, ascii_only: bool) -> None:
    lacking = "There is no terminal"
    if not (terminal or ascii_only):
        try:
            open_window(shell, saver.end)
            return
        except NoWindowError as error:
            lacking = f"{error}, and no terminal"
            if error.__cause__ and has_terminal():
                print(harmless(f"playfield: {error}, so it plays in the terminal."), file=sys.stderr)
    if not has_terminal():
        raise PlayfieldError(f"{lacking} to play in. `playfield run GAME` needs neither a display nor a terminal.")
    open_terminal(shell, ascii_only=ascii_only)
