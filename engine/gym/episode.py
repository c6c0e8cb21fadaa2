"""A game that agents play step by step. Both kinds of environment are thin wrappers of this."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from engine.errors import PlayfieldError
from engine.game.settings import plain
from engine.gym.observer import Observer
from engine.gym.options import RENDER_MODES, EnvOptions
from engine.input.inputs import Input, Inputs, fit_seats
from engine.saves.state import encode_snapshot
from engine.sim.simulation import Simulation
from engine.systems.outcome import Progress


class Episode:
    def __init__(self, options: EnvOptions, agents: int | None = None, sim: Simulation | None = None) -> None:
        """The agents have the first seats, or all. The bot has any others."""
        self.options, self.sim = options, sim or Simulation(options.setup())
        mode = self.sim.setup.mode
        self.agents, self.combinations = agents or mode.players, mode.combinations
        self.observer = Observer(self.sim, options.obs_type)
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": max(mode.tick_rate // options.frameskip, 1)}
        self._bots = range(self.agents + 1, mode.players + 1) if mode.bot else ()
        self._input = cache(self._input_between)
        self._ticks, self._dice = range(options.frameskip), np.random.default_rng()
        self._last: tuple[int, ...] | None = None  # each agent's action on the tick before

    def restart(self, seed: int, dice: np.random.Generator) -> None:
        """The dice decide which actions stick."""
        self.sim.restart(seed)
        self._dice = dice
        self._last = (0,) * self.agents

    def checked(self, action: Any) -> int:
        number = action if type(action) is int else plain(action)
        if type(number) is not int or not 0 <= number < len(self.combinations):
            raise PlayfieldError(f"An action is a whole number from 0 to {len(self.combinations) - 1}, not {number!r}.")
        return number

    def play(self, actions: tuple[int, ...]) -> float:
        """Plays one step. Returns the reward for the levels that it cleared."""
        sim, options, last = self.sim, self.options, self._last
        if last is None:
            raise ResetNeeded("Call reset() before step().")
        stickiness, before = options.repeat_action_probability, options.level_reward and self._levels_cleared()
        for _ in self._ticks:
            now = _stuck(last, actions, self._dice.random(len(last)) < stickiness) if stickiness else actions
            given, last = self._input(last, now), now
            sim.play(sim.with_bots(given, self._bots) if self._bots and sim.status == "playing" else given)
        self._last = last
        return options.level_reward and options.level_reward * (self._levels_cleared() - before)

    def _levels_cleared(self) -> int:
        return self.sim.level - 1 + self.sim.world[Progress].cleared

    def _input_between(self, before: tuple[int, ...], now: tuple[int, ...]) -> Inputs:
        """Like a button, an action that goes on from the tick before is held and not pressed again, except in turns."""
        mode, inputs = self.sim.setup.mode, []
        for last, action in zip(before, now, strict=True):
            was, held = () if mode.turn_based else self.combinations[last], self.combinations[action]
            inputs.append(Input(tuple(each for each in held if each not in was), held))
        return fit_seats(inputs, mode.players)

    def info(self) -> dict[str, Any]:
        progress = self.sim.world[Progress]
        info = {"lives": progress.lives, "level": progress.level, "status": progress.status}
        return info | {"winner": progress.winner or 0} if self._bots or self.agents > 1 else info

    def __getstate__(self) -> tuple[Any, ...]:
        """A copy loads the game for itself, and takes up from a snapshot."""
        state = encode_snapshot(self.sim.snapshot(), self.sim.setup)
        return self.options, self.agents, self._last, self._dice, self.sim.seed, state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        options, agents, last, dice, seed, snapshot = state
        Episode.__init__(self, options, agents)
        self.restart(seed, dice)
        self.sim.load_state(snapshot)
        self._last = last

    def __deepcopy__(self, memo: dict[int, Any]) -> "Episode":
        """Quicker than a pickle, since the game is loaded already."""
        twin = Episode(self.options, self.agents, deepcopy(self.sim, memo))
        twin._last, twin._dice = self._last, deepcopy(self._dice, memo)
        return twin


def _stuck(last: Sequence[int], wanted: Sequence[int], sticks: Any) -> tuple[int, ...]:
    return tuple(old if is_stuck else new for old, new, is_stuck in zip(last, wanted, sticks, strict=True))
