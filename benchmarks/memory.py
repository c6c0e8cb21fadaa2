"""A process's memory late in a game, beside the same process early in it."""

import json
import os
import subprocess
import sys
from tempfile import TemporaryDirectory

from benchmarks.row import Row

# It loads what a game in a window would have loaded, short of the window itself.
LONG_GAME = """
import json, psutil, engine, engine.cli.front_ends, numpy
from engine.sim.history import History

history, sizes = History(sim := engine.start("centipede", seed=1)), []
for tick in range(1, 60 * 60 * 60 + 1):
    sim.world[engine.Progress].lives = 3
    history.play(sim.bot())
    if tick in (60 * 60 * 5, 60 * 60 * 60):
        sizes.append(psutil.Process().memory_info().rss / 1e6)
print(json.dumps(sizes))
"""

# The real window and shell. Each picture is four ticks on from the last, and is drawn to the end.
RESTLESS_GAME = """
import json, psutil
from engine.loader.choices import choose
from engine.shell import Shell
from engine.window.window import Window
from tests.restless import game

window, sizes = Window(shell := Shell(choose(game, seed=1))), []
window.set_size(322, 284)
for minutes in (1, 10):
    while not shell.sim or shell.sim.tick < minutes * 60 * 60:
        window.dispatch_events()
        if shell.view().page:  # the instructions, or a pause because the window lost the focus
            shell.press("enter"), shell.release("enter")
        window.on_update(4 / 60)
        window.on_draw()
        window.flip()
    sizes.append(psutil.Process().memory_info().rss / 1e6)
print(json.dumps(sizes))
"""


def growth(work, early, program):
    sizes = []

    def late():
        with TemporaryDirectory() as home:
            env = os.environ | {"PLAYFIELD_HOME": home}
            sizes[:] = json.loads(subprocess.check_output([sys.executable, "-c", program], env=env))
        return sizes[1]

    return Row(work, "MB", late, early, lambda: sizes[0], at_most=1.1, rounds=1, warm_up=False)


def rows():
    yield growth("Memory after an hour of play, with rewind on and no window", "after five minutes", LONG_GAME)
    work = "Memory after ten minutes in a window, with text, tints and sizes that never stop changing"
    yield growth(work, "after one minute", RESTLESS_GAME)
