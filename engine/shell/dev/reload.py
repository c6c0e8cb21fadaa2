"""Carries a game over to a new version of its code."""

from collections.abc import Generator
from dataclasses import replace

from engine.game.setup import Setup
from engine.input.inputs import fit_seats
from engine.saves.state import decode_values, encode_values
from engine.sim.history import History
from engine.sim.simulation import Simulation


def play_again(old: History, setup: Setup) -> Generator[float, None, tuple[History, bool]]:
    """Plays the inputs so far under another setup, yielding its progress.

    Returns the new game, and whether that stopped short because a death lies ahead that the old one did not have.
    """
    seed, saved = old.sim.seed if setup.seed is None else setup.seed, old.sim.setup.saved
    saved = saved and decode_values(encode_values(saved, old.sim.setup), setup)  # into the classes of the new code
    new = History(Simulation(replace(setup, seed=seed, saved=saved)))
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
