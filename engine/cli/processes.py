"""Plays a game again in other processes, where text hashes differently, and so a set of text has another order.

Each process runs this module with the arguments of `_play`, and prints the result as JSON. The processes also look for
arithmetic that varies between machines.
"""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import cache, partial
from hashlib import sha256
from importlib.metadata import entry_points
from pathlib import Path
from subprocess import PIPE, Popen

from engine.cli.portability import Finding, probe_imports
from engine.ecs.checksum import canonical_text
from engine.errors import PlayfieldError
from engine.loader.choices import choose
from engine.loader.discovery import find_game
from engine.loader.imports import GROUP, is_a_creators
from engine.loader.sources import import_mod
from engine.sim.determinism import stretches
from engine.sim.simulation import Simulation

HASH_SEEDS = ("1", "2", "3", "4")  # several, since two seeds often give a small set the same order

Trail = list[tuple[int, int, dict[str, str]]]  # for each stretch: the seed, the tick, and a hash of each class's state


def fingerprint(sim: Simulation) -> tuple[int, int, dict[str, str]]:
    snapshot, states = sim.snapshot(), defaultdict[str, list[str]](list)
    for entity, components in snapshot.entities.items():
        for component in components:
            states[type(component).__name__].append(f"{entity} {canonical_text(component)}")
    for resource in snapshot.resources.values():
        states[type(resource).__name__].append(canonical_text(resource))
    return sim.seed, sim.tick, {kind: sha256("".join(each).encode()).hexdigest() for kind, each in states.items()}


def check_other_processes(
    game: str, mods: Sequence[Path], ticks: int, trails: Mapping[str, Trail], findings: set[Finding]
) -> Iterator[float]:
    """Raises if a mode's trail in another process differs from `trails`. Adds to `findings`, and yields progress."""
    command = [sys.executable, "-P", "-m", __name__, json.dumps([game, list(map(str, mods)), list(trails), ticks])]

    with ExitStack() as stack:
        children = []
        for hash_seed in HASH_SEEDS:
            env = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONIOENCODING": "utf-8"}
            child = Popen(command, env=env, stdout=PIPE, stderr=PIPE, encoding="utf-8", errors="replace")
            children.append(stack.enter_context(child))
            stack.callback(child.kill)  # so that no child plays on after a failure or a signal
        for done, child in enumerate(children, 1):
            output, errors = child.communicate()
            if child.returncode:
                raise PlayfieldError(f"In another process it fails: {''.join(errors.strip().splitlines()[-1:])}")
            their_trails, their_findings = json.loads(output.splitlines()[-1])
            findings.update(Finding(*each) for each in their_findings)
            for mode, theirs in zip(trails, their_trails, strict=True):
                _compare(mode, trails[mode], theirs)
            yield done / len(HASH_SEEDS)


def _compare(mode: str, ours: Trail, theirs: Trail) -> None:
    for (seed, tick, kinds), (_, _, their_kinds) in zip(ours, theirs, strict=False):
        if differing := sorted({kind for kind, _ in kinds.items() ^ their_kinds.items()}):
            raise PlayfieldError(
                f"The mode {mode!r} plays differently in another process: by tick {tick} of seed {seed}, "
                f"in {', '.join(differing[:5])}. The usual cause is a loop over a set of text or of your own enums, "
                "whose order changes from run to run. Loop over a list, or sort the set."
            )


def _play(game: str, mods: list[str], modes: list[str], ticks: int) -> tuple[list[Trail], list[Finding]]:
    _installed_packages()  # before the probes, since this imports modules too
    findings = probe_imports(partial(is_being_checked, [Path(each).resolve() for each in (game, *mods)]))
    found, plugins, trails = find_game(game), [import_mod(Path(mod)) for mod in mods], list[Trail]()
    for mode in modes:
        trails.append([])
        for sim, inputs in stretches(choose(found, mode=mode, mods=plugins), ticks):
            for given in inputs:
                sim.play(given)
            trails[-1].append(fingerprint(sim))
    return trails, list(findings)


@cache
def _installed_packages() -> set[str]:
    return {point.module.partition(".")[0] for point in entry_points(group=GROUP)}


def is_being_checked(paths: Sequence[Path], module: str, file: Path) -> bool:
    """True for a creator's code, but not for the installed game that a mod is only tried in."""
    is_of_an_installed_game = module.partition(".")[0] in _installed_packages()
    return is_a_creators(file) and (not is_of_an_installed_game or any(map(file.is_relative_to, paths)))


if __name__ == "__main__":
    print(f"\n{json.dumps(_play(*json.loads(sys.argv[1])))}")  # the newline ends any line that a mod has printed
