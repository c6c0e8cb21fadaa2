"""The front end in a window. Importing this package loads neither arcade nor pyglet; `open_window` does."""

import os
import sys

from engine.errors import PlayfieldError
from engine.shell import Shell


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY"))


def open_window(shell: Shell) -> None:
    """Runs the shell in a window until one of them closes."""
    try:
        from engine.window.window import Window

        window = Window(shell)
    except PlayfieldError:
        raise
    except Exception as error:  # pyglet has no common class for a dead display, a missing library or an old driver
        raise PlayfieldError(f"Cannot open a window, which needs a display and OpenGL 3.3: {error}") from None
    window.run()
