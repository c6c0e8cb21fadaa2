"""The `playfield` command."""

import sys

from engine.cli.application import run_app


def main() -> None:
    """With no arguments the menu opens at once, and a player does not wait for Typer and the subcommands to load."""
    if sys.argv[1:]:
        from engine.cli.commands import app

        run_app(app)
    else:
        from engine.cli.front_ends import show_menu

        run_app(show_menu)
