"""Opens the shell in a window, or else in the terminal."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from engine.cli.parties import invite
from engine.cli.replay_saver import ReplaySaver
from engine.errors import PlayfieldError, harmless
from engine.game.game import Game
from engine.game.setup import Setup
from engine.loader.discovery import installed_games
from engine.replay import Replay
from engine.shell import Shell
from engine.shell.dev.project import Project
from engine.shell.host import DESKTOP
from engine.shell.party import Party
from engine.terminal import has_terminal, open_terminal
from engine.window import NoWindowError, open_window


def show_menu(terminal: bool = False, ascii_only: bool = False) -> None:
    show(installed_games(), terminal, ascii_only, invite=invite)


def show(
    first: Sequence[Game] | Game | Setup | Project | Replay | Party,
    terminal: bool,
    ascii_only: bool,
    record: Path | None = None,
    invite: Callable[[Setup], Party] | None = None,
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
