"""The front end in a terminal. Importing this package does not load blessed; `open_terminal` does."""

import os
import sys

from engine.shell import Shell


def has_terminal() -> bool:
    return os.isatty(0) and os.isatty(1) and os.environ.get("TERM") != "dumb"


def open_terminal(shell: Shell, *, ascii_only: bool = False) -> None:
    """Runs the shell in this terminal until it closes."""
    from engine.terminal.canvas import Style
    from engine.terminal.loop import Loop

    style = Style(
        unicode=not ascii_only and sys.stdout.encoding.lower() == "utf-8",
        colour=not os.environ.get("NO_COLOR"),
        true_colour=os.environ.get("COLORTERM") in ("truecolor", "24bit"),
    )
    Loop(shell, style).run()
