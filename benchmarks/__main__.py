"""Prints a Markdown table. Name some rows' modules, such as `agents`, to run only those.

It exits with 1 if a row misses its target.
"""

import os
import platform
import sys
from statistics import median

from benchmarks import agents, browser, going_back, launch, memory, scaling, swarm, turning

MODULES = {
    module.__name__.rpartition(".")[2]: module
    for module in (agents, going_back, swarm, turning, scaling, launch, memory, browser)
}


def spread(values, unit=""):
    return f"{median(values):.3g}{unit} ({min(values):.3g} to {max(values):.3g})"


print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
print("| Work | Ours | Peer | Ratio | Target | Holds |\n|---|---|---|---|---|---|")
missed = []
for name in sys.argv[1:] or MODULES:
    for row in MODULES[name].rows():
        pairs = [(row.ours(), row.peer()) for _ in range(row.rounds + row.warm_up)][row.warm_up :]
        ours, peer = zip(*pairs, strict=True)
        ratios = [theirs / mine if row.at_least else mine / theirs for mine, theirs in pairs]
        target = f"{row.at_least}x or more" if row.at_least else f"{row.at_most}x or less"
        holds = median(ratios) >= row.at_least if row.at_least else median(ratios) <= row.at_most
        ratio = spread(ratios, "x the speed" if row.at_least else "x the cost")
        cells = (f"{row.work}, {row.unit}", spread(ours), f"{row.peer_name}: {spread(peer)}", ratio, target)
        print("|", " | ".join(cells), "|", "yes" if holds else "**no**", "|", flush=True)
        missed += [] if holds else [row.work]
sys.exit(f"\nMissed: {'; '.join(missed)}" if missed else 0)
