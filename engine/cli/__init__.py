"""The `playfield` command."""

import sys
from io import TextIOWrapper

import typer

from engine.cli import check, listing, new, new_level, play, replay, run, scores
from engine.errors import PlayfieldError, harmless

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(play.menu)
app.command()(play.play)
app.command()(run.run)
app.command()(replay.replay)
app.command()(check.check)
new.app.command()(new_level.level)
app.add_typer(new.app, name="new")
app.command("list")(listing.list_games)
app.command()(scores.scores)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as for stderr: a name may not be in the output's encoding
    try:
        app()
    except PlayfieldError as error:
        print(f"playfield: {harmless(error)}", file=sys.stderr)
        sys.exit(2)
