"""Runs the `playfield` command, or a game that starts by itself, and reports a user's mistake in one line."""

import sys
from collections.abc import Callable
from io import TextIOWrapper

from engine.errors import PlayfieldError, harmless
from engine.left_out import advice_for, with_advice
from engine.signals import unwinding_on_signals


def run_app(app: Callable[[], object]) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the output's encoding may lack a file name's letters
    try:
        with unwinding_on_signals():
            app()
    except KeyboardInterrupt:
        sys.exit(130)
    except PlayfieldError as error:
        print(f"playfield: {harmless(error)}{advice_for(error)}", file=sys.stderr)
        sys.exit(2)
    except Exception as error:
        with_advice(error)
        raise
