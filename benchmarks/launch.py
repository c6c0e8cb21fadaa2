"""From starting Python to the first picture, beside an empty arcade window."""

import os
import subprocess
import sys
from time import perf_counter

from benchmarks.row import Row

# The real command, up to the moment that its first picture is on the screen.
OURS = """
import os, arcade, engine.cli
flip = arcade.Window.flip
arcade.Window.flip = lambda window: (flip(window), window.ctx.finish(), os._exit(0))
engine.cli.main()
"""
EMPTY = """
import os, arcade
class Empty(arcade.Window):
    def on_draw(self): self.clear()
    def flip(self): super().flip(), self.ctx.finish(), os._exit(0)
Empty(1020, 852).run()
"""


def launcher(program):
    """The round that warms up leaves bytecode behind, as a user's first launch does."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}

    def run():
        began = perf_counter()
        subprocess.run([sys.executable, "-c", program], check=True, env=env)
        return perf_counter() - began

    return run


def rows():
    yield Row(
        "Launch to the menu's first picture",
        "s",
        launcher(OURS),
        "an empty arcade window",
        launcher(EMPTY),
        at_most=1.15,
    )
