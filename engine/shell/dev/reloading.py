"""A creator's files, and how a game is carried over to a new version of them."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from engine.game.setup import Setup
from engine.sim.history import History
from engine.sim.simulation import Simulation


@dataclass(frozen=True)
class Project:
    """A creator's files, and how to make a Setup from them as they now are."""

    paths: Sequence[Path]
    load: Callable[[], Setup]

    def stamps(self) -> dict[Path, tuple[int, int]]:
        """Polled, which works alike on every system, network drive and editor."""
        found = {}
        for file in self._files():
            with suppress(OSError):  # an editor may be between deleting and writing
                found[file] = (status := file.stat()).st_mtime_ns, status.st_size
        return found

    def _files(self) -> Iterator[Path]:
        for path in self.paths:
            yield from [] if path.is_dir() else [path]
            for folder, inner, names in os.walk(path):
                inner[:] = [name for name in inner if not name.startswith((".", "__pycache__", "venv"))]
                yield from (Path(folder, name) for name in names if name.endswith((".py", ".toml", ".png", ".wav")))


def play_again(old: History, setup: Setup) -> Generator[float, None, tuple[History, bool]]:
    """Plays the inputs so far under another setup, yielding its progress.

    Returns the new game, and whether that stopped short because a death lies ahead that the old one did not have.
    """
    new = History(Simulation(replace(setup, seed=old.sim.seed if setup.seed is None else setup.seed)))
    for given in old.recording:
        new.go_on()
        new.play(given)
        if new.deaths and new.deaths[-1] not in old.deaths:
            new.go_to(new.sim.tick - (1 if setup.mode.turn_based else setup.mode.tick_rate // 2))
            return new, True
        if new.sim.status != "playing":
            break
        yield new.sim.tick / len(old.recording)
    if not old.sim.at_checkpoint:
        new.go_on()
    return new, False
