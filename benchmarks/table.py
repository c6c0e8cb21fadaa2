"""Runs one group of rows, prints them, and exits with 1 if any misses its target."""

import sys
from contextlib import closing
from importlib import import_module
from statistics import median


def spread(values, unit=""):
    return f"{median(values):.3g}{unit} ({min(values):.3g} to {max(values):.3g})"


def report(row):
    """Returns whether it holds."""
    pairs = [(row.ours(), row.peer()) for _ in range(row.rounds + row.warm_up)][row.warm_up :]
    ours, peer = zip(*pairs, strict=True)
    ratios = [theirs / mine if row.at_least else mine / theirs for mine, theirs in pairs]
    target = f"{row.at_least}x or more" if row.at_least else f"{row.at_most}x or less"
    holds = median(ratios) >= row.at_least if row.at_least else median(ratios) <= row.at_most
    ratio = spread(ratios, "x the speed" if row.at_least else "x the cost")
    cells = (f"{row.work}, {row.unit}", spread(ours), f"{row.peer_name}: {spread(peer)}", ratio, target)
    print("|", " | ".join(cells), "|", "yes" if holds else "**no**", "|", flush=True)
    return holds


if __name__ == "__main__":
    with closing(import_module(f"benchmarks.{sys.argv[1]}").rows()) as rows:  # so a failure stops its servers too
        results = [report(row) for row in rows]
    sys.exit(not all(results))
