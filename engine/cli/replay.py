"""`playfield replay`."""

from pathlib import Path
from typing import Annotated

import typer

from engine.cli.front_ends import show
from engine.cli.options import Ascii, InTerminal, Mods
from engine.cli.output_guard import not_reading
from engine.cli.progress import show_progress
from engine.errors import PlayfieldError, harmless
from engine.files import replacing
from engine.loader.backup import undoing_writes
from engine.loader.discovery import find_game
from engine.loader.sources import import_mod
from engine.replay import Replay, verify
from engine.replay.gif import write_gif


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    verifying: Annotated[bool, typer.Option("--verify", help="Run its inputs again, and compare.")] = False,
    gif: Annotated[Path | None, typer.Option(metavar="FILE.gif", help="Export it. This needs no display.")] = None,
    mods: Mods = None,
    game: Annotated[str | None, typer.Option(metavar="PATH", help="Its game, if that is not installed.")] = None,
    terminal: InTerminal = False,
    ascii_only: Ascii = False,
) -> None:
    """Watch a replay, verify it, or export it as a GIF."""
    if (mods or game) and not verifying:
        raise PlayfieldError("--mod and --game are for --verify. Watching needs neither.")
    if gif and gif.suffix.lower() != ".gif":
        raise PlayfieldError(f"A GIF's name must end in .gif, unlike {str(gif)!r}.")
    opened = Replay(file)
    if gif and gif.exists() and gif.samefile(file):
        raise PlayfieldError(f"The GIF would replace the replay {file}. Choose another name.")
    if verifying:
        with not_reading(gif), undoing_writes():
            plugins = [import_mod(mod) for mod in mods or ()]
            show_progress("Verifying", verify(opened, plugins, find_game(game) if game else None))
        print(harmless(f"{file}: All {opened.header.ticks + opened.header.unpictured:,} ticks match."))
    if gif:
        with replacing(gif) as stream:
            show_progress("Exporting", write_gif(opened, stream))
        print(harmless(f"Saved {gif}"))
    if not (verifying or gif):
        show(opened, terminal, ascii_only)
