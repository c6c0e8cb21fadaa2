"""Prints a Markdown table. Name some rows' modules, such as `agents`, to run only those.

It exits with 1 if a row misses its target.
"""

import os
import platform
import subprocess
import sys

GROUPS = (
    "agents",
    "going_back",
    "swarm",
    "turning",
    "fitting",
    "scaling",
    "physics",
    "launch",
    "memory",
    "browser",
    "online",
    "relay",
)

print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
print("| Work | Ours | Peer | Ratio | Target | Holds |\n|---|---|---|---|---|---|", flush=True)
# Each group has a process of its own, so that what one leaves on the heap does not slow the next.
missed = [name for name in sys.argv[1:] or GROUPS if subprocess.call([sys.executable, "-m", "benchmarks.table", name])]
sys.exit(f"\nA row misses its target in: {', '.join(missed)}" if missed else 0)
