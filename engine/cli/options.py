"""The options that several commands share, and the Setup that they describe."""

import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from engine.errors import PlayfieldError, harmless
from engine.game.setup import Setup
from engine.loader.choices import choose, game_meant, mods_meant

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A name from `playfield list`, or a game's folder.")]
ModeName = Annotated[
    str | None, typer.Option("--mode", metavar="NAME", help="If not given, the first that any mods fit.")
]
LevelName = Annotated[
    str | None, typer.Option("--level", metavar="N|FILE", help="A number, a level file, or a challenge's name.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same game.")]
Difficulty = Annotated[str, typer.Option(metavar="NAME", help="easy, normal or hard.")]
Settings = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="May be repeated.")]
Mods = Annotated[list[Path] | None, typer.Option("--mod", metavar="FILE", help="A Python file with a plugin.")]
Record = Annotated[Path | None, typer.Option("--record", metavar="FILE", help="Save a replay.")]
InTerminal = Annotated[bool, typer.Option("--terminal", help="Play in the terminal, even if there is a display.")]
Ascii = Annotated[bool, typer.Option("--ascii", help="Play in the terminal, and write nothing but ASCII.")]


def setup_from(
    game: str,
    mode: str | None,
    level: str | None,
    seed: int | None,
    difficulty: str,
    settings: list[str] | None,
    mods: list[Path] | None,
) -> Setup:
    found, plugins = game_meant(game), mods_meant(mods or ())
    setup = choose(found, mods=plugins, **choices_from(mode, level, seed, difficulty, settings))
    for mod in (each for each in plugins if each not in setup.mods):
        note = f"The mod {mod.name!r} is left out of {setup.mode.name!r}. It is for {', '.join(mod.modes)}."
        print(harmless(f"playfield: {note}"), file=sys.stderr)
    return setup


def choices_from(
    mode: str | None, level: str | None, seed: int | None, difficulty: str, settings: list[str] | None
) -> dict[str, Any]:
    """Arguments for `choose`, without the options that the user left at their defaults."""
    chosen = {}
    for pair in settings or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise PlayfieldError(f"--set takes KEY=VALUE, not {pair!r}.")
        chosen[key] = value
    number = int(level) if level and re.fullmatch(r"\s*-?[0-9]{1,9}\s*", level) else level
    choices = {"mode": mode, "level": number, "seed": seed, "settings": chosen or None}
    choices["difficulty"] = None if difficulty == "normal" else difficulty
    return {name: value for name, value in choices.items() if value is not None}


def new_app() -> typer.Typer:
    return typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
