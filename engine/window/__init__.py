"""The front end in a window. Importing this package loads neither arcade nor pyglet; `open_window` does."""

import os
import sys

from engine.shell import Shell


class NoWindowError(Exception):
    """A window cannot open here. The message says why."""


def open_window(shell: Shell) -> None:
    """Runs the shell in a window until one of them closes."""
    has_desktop = sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ
    if not (has_desktop or os.environ.get("DISPLAY")):
        raise NoWindowError("There is no display")
    try:
        from engine.window.window import Window

        window = Window(shell)
    except Exception as error:  # pyglet has no common class for a dead display, a missing library or an old driver
        raise NoWindowError(f"There is no display with OpenGL 3.3 ({error})") from error
    window.run()
