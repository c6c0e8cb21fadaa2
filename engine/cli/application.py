"""Makes and runs a Typer application, for the `playfield` command and for a game that starts by itself."""

import sys
from io import TextIOWrapper

import typer

from engine.errors import PlayfieldError, harmless
from engine.left_out import advice_for, with_advice
from engine.signals import unwinding_on_signals


def new_app() -> typer.Typer:
    return typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def run_app(app: typer.Typer) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the output's encoding may lack a file name's letters
    try:
        with unwinding_on_signals():
            app()
    except PlayfieldError as error:
        print(f"playfield: {harmless(error)}{advice_for(error)}", file=sys.stderr)
        sys.exit(2)
    except Exception as error:
        with_advice(error)
        raise
