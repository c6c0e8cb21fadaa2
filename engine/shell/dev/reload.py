"""Carries a game over to a new version of its code."""

from collections.abc import Generator
from dataclasses import replace

from engine.game.setup import Setup
from engine.input.inputs import fit_seats
from engine.sim.history import History
from engine.sim.simulation import Simulation


def play_again(old: History, setup: Setup) -> Generator[float, None, tuple[History, bool]]:
    """Plays the inputs so far under another setup, yielding its progress.

    Returns the new game, and whether that stopped short because a death lies ahead that the old one did not have.
    """
    new = History(Simulation(replace(setup, seed=old.sim.seed if setup.seed is None else setup.seed)))
    for given in old.recording:
        new.go_on()
        new.play(fit_seats(given, setup.mode.players))
        if new.deaths and new.deaths[-1] not in old.deaths:
            new.go_to(new.sim.tick - (1 if setup.mode.turn_based else setup.mode.tick_rate // 2))
            return new, True
        if new.sim.status != "playing":
            break
        yield new.sim.tick / len(old.recording)
    if not old.sim.at_checkpoint:
        new.go_on()
    return new, False
