"""The `playfield` command."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.errors import PlayfieldError
from engine.paint import compose, natural_size, render
from engine.play.catalogue import installed_games
from engine.play.game import Mode
from engine.play.setup import Setup, choose
from engine.play.simulation import Simulation
from engine.shell import Shell, View
from engine.terminal import has_terminal, open_terminal
from engine.window import NoWindowError, open_window

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

GameName = Annotated[str, typer.Argument(metavar="GAME", help="See `playfield list`.")]
ModeName = Annotated[str | None, typer.Option("--mode", metavar="NAME", help="The game's first, if not given.")]
LevelName = Annotated[str | None, typer.Option("--level", metavar="N|FILE", help="A number, or a level file.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same game.")]
Difficulty = Annotated[str, typer.Option(metavar="NAME", help="easy, normal or hard.")]
Settings = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="May be repeated.")]
Mods = Annotated[list[Path] | None, typer.Option("--mod", metavar="FILE", help="A Python file with a plugin.")]
InTerminal = Annotated[bool, typer.Option("--terminal", help="Play in the terminal, even if there is a display.")]
Ascii = Annotated[bool, typer.Option("--ascii", help="Play in the terminal, and write nothing but ASCII.")]


@app.callback(invoke_without_command=True)
def menu(context: typer.Context, terminal: InTerminal = False, ascii_only: Ascii = False) -> None:
    """Play the installed games. With no command, pick one from a menu."""
    if context.invoked_subcommand is None:
        _show(Shell(installed_games()), terminal, ascii_only)
    elif terminal or ascii_only:
        raise PlayfieldError("Put --terminal and --ascii after the game: playfield play GAME --terminal.")


@app.command()
def play(
    game: GameName,
    mode: ModeName = None,
    level: LevelName = None,
    seed: Seed = None,
    difficulty: Difficulty = "normal",
    settings: Settings = None,
    mods: Mods = None,
    terminal: InTerminal = False,
    ascii_only: Ascii = False,
) -> None:
    """Play one game."""
    _show(Shell(_setup(game, mode, level, seed, difficulty, settings, mods)), terminal, ascii_only)


@app.command()
def run(
    game: GameName,
    mode: ModeName = None,
    level: LevelName = None,
    seed: Seed = None,
    difficulty: Difficulty = "normal",
    settings: Settings = None,
    mods: Mods = None,
    ticks: Annotated[int, typer.Option(metavar="N", min=0, help="It stops sooner if the game ends.")] = 600,
    bot: Annotated[bool, typer.Option("--bot", help="Let the game's bot play.")] = False,
    screenshot: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Save the last picture.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Run a game without a display, and print how it stands."""
    if screenshot and screenshot.suffix.lower() != ".png":
        raise PlayfieldError(f"A screenshot's name must end in .png, unlike {str(screenshot)!r}.")
    sim = Simulation(_setup(game, mode, level, seed, difficulty, settings, mods))
    if bot:
        sim.autoplay(ticks)
    else:
        sim.step(ticks=ticks)
    if screenshot:
        _save_screenshot(sim, screenshot)
    result = {name: getattr(sim, name) for name in ("seed", "tick", "score", "lives", "level", "status")}
    result["checksum"] = sim.checksum()
    print(json.dumps(result) if as_json else "\n".join([sim.text(), "  ".join(f"{k} {v}" for k, v in result.items())]))


@app.command("list")
def list_games() -> None:
    """List the games, with their modes and settings."""
    for game in installed_games():
        print(f"{game.name}: {game.summary}")
        for mode in game.modes:
            print(*_describe(mode, default=mode is game.mode()), sep="\n")
        print()


def _describe(mode: Mode, *, default: bool) -> list[str]:
    levels = (
        f" {mode.level_noun}s 1 to {len(mode.levels)}{' and on' * mode.flow.endless}." if len(mode.levels) > 1 else ""
    )
    lines = [f"  {mode.name}{' (default)' * default}: {mode.summary}{levels}"]
    for name, option in mode.options.items():
        normal = option.defaults["normal"]
        others = "".join(f", {value} on {level}" for level, value in option.defaults.items() if value != normal)
        lines += [f"    {name}={normal}{others} ({option.allowed})".lower(), f"        {option.help}"]
    return lines


def _setup(
    game: str,
    mode: str | None,
    level: str | None,
    seed: int | None,
    difficulty: str,
    settings: list[str] | None,
    mods: list[Path] | None,
) -> Setup:
    chosen = {}
    for pair in settings or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise PlayfieldError(f"--set takes KEY=VALUE, not {pair!r}.")
        chosen[key] = value
    number = int(level) if level and re.fullmatch(r"\s*-?[0-9]{1,9}\s*", level) else level
    return choose(game, mode=mode, seed=seed, difficulty=difficulty, settings=chosen, level=number, mods=mods or ())


def _show(shell: Shell, terminal: bool, ascii_only: bool) -> None:
    lacking = "There is no terminal"
    if not (terminal or ascii_only):
        try:
            open_window(shell)
            return
        except NoWindowError as error:
            lacking = f"{error}, and no terminal"
    if not has_terminal():
        raise PlayfieldError(f"{lacking} to play in. `playfield run GAME` needs neither a display nor a terminal.")
    open_terminal(shell, ascii_only=ascii_only)


def _save_screenshot(sim: Simulation, path: Path) -> None:
    view = View(sim.frame())
    width, height = natural_size(view)
    scale = 3 if max(width, height) < 1000 else 1
    try:
        render(compose(view, width * scale, height * scale)).save(path)
    except OSError as error:
        raise PlayfieldError(f"Cannot write {path}: {error.strerror}.") from None


def main() -> None:
    try:
        app()
    except PlayfieldError as error:
        # The message may quote a user's file, whose text must not steer their terminal.
        message = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in str(error))
        print(f"playfield: {message}", file=sys.stderr)
        sys.exit(2)
