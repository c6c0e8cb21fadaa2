"""`playfield` and `playfield play`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from engine.cli.front_ends import show, show_menu
from engine.cli.hosted_site import Recipe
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
    choices_from,
    setup_from,
)
from engine.cli.parties import invite
from engine.errors import PlayfieldError
from engine.loader.discovery import game_path
from engine.shell.dev.project import Project


def menu(context: typer.Context, terminal: InTerminal = False, ascii_only: Ascii = False) -> None:
    """Play the installed games. With no command, pick one from a menu."""
    if context.invoked_subcommand is None:
        show_menu(terminal, ascii_only)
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
    recipe = Recipe(game, mods or (), choices_from(mode, level, None, difficulty, settings))
    show(
        Project([path for path in paths if not str(path).isdigit()], load) if dev else load(),
        terminal,
        ascii_only,
        record,
        None if dev else partial(invite, recipe=recipe),
    )
