"""How any of our command lines is made and run."""

import sys
from io import TextIOWrapper

import typer

from engine.errors import PlayfieldError, harmless


def new_app() -> typer.Typer:
    return typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def run_app(app: typer.Typer) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as for stderr: a name may not be in the output's encoding
    try:
        app()
    except PlayfieldError as error:
        print(f"playfield: {harmless(error)}", file=sys.stderr)
        sys.exit(2)
