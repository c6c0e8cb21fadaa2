"""A process's memory after an hour of Centipede with rewind on, beside the same process after five minutes."""

import json
import subprocess
import sys

from benchmarks.row import Row

# It loads what a game in a window would have loaded, short of the window itself.
PROGRAM = """
import json, psutil, engine, engine.cli, numpy
from engine.sim.history import History

history, sizes = History(sim := engine.start("centipede", seed=1)), []
for tick in range(1, 60 * 60 * 60 + 1):
    sim.world[engine.Progress].lives = 3
    history.play(sim.bot())
    if tick in (60 * 60 * 5, 60 * 60 * 60):
        sizes.append(psutil.Process().memory_info().rss / 1e6)
print(json.dumps(sizes))
"""


def rows():
    sizes = []

    def hour():
        sizes[:] = json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM]))
        return sizes[1]

    work = "Memory after an hour of play, with rewind on and no window"
    yield Row(work, "MB", hour, "after five minutes", lambda: sizes[0], at_most=1.1, rounds=1, warm_up=False)
