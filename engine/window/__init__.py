"""The front end in a window. Importing this package loads neither arcade nor pyglet; `open_window` does."""

import os
import sys
from collections.abc import Callable

from engine.shell import Shell
from engine.window.cocoa import before_cocoa_quits


class NoWindowError(Exception):
    """A window cannot open here. The message says why."""


def open_window(shell: Shell, last_act: Callable[[], None]) -> None:
    """Runs the shell in a window until either closes. `last_act` runs if the system ends the program first."""
    has_desktop = sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ
    if not (has_desktop or os.environ.get("DISPLAY")):
        raise NoWindowError("There is no display")
    try:
        from engine.window.window import Window

        window = Window(shell)
    except Exception as error:  # pyglet has no common class for a dead display, a missing library or an old driver
        raise NoWindowError(f"There is no display with OpenGL 3.3 ({error})") from error
    if sys.platform == "darwin":
        before_cocoa_quits(last_act)
    window.play()
