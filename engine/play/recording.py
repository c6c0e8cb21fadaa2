"""A game as its setup and its inputs, from which all else can be made again."""

from array import array
from collections.abc import Iterator
from dataclasses import replace
from math import isnan, nan

from engine.play.simulation import Simulation
from engine.systems.controls import Input


class Recording:
    """Packed, so that an hour at 60 ticks a second takes about 4 MB."""

    def __init__(self, sim: Simulation) -> None:
        self.setup = replace(sim.setup, seed=sim.seed)
        self._known: dict[Input, int] = {}  # each set of actions, without a pointer
        self._actions: list[Input] = []
        self._numbers = array("I")
        self._points = array("d")

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, tick: int) -> Input:
        """The input that followed this tick."""
        actions, x = self._actions[self._numbers[tick]], self._points[2 * tick]
        return actions if isnan(x) else Input(actions.pressed, actions.held, (x, self._points[2 * tick + 1]))

    def __iter__(self) -> Iterator[Input]:
        return map(self.__getitem__, range(len(self)))

    def play(self, sim: Simulation, given: Input, *, go_on: bool = True) -> None:
        """Notes the input, and then plays it: so that if a system raises, the recording leads there."""
        actions = Input(given.pressed, given.held)
        if actions not in self._known:
            self._known[actions] = len(self._actions)
            self._actions.append(actions)
        self._numbers.append(self._known[actions])
        self._points.extend(given.pointer or (nan, nan))
        try:
            sim.play(given, go_on=go_on)
        except Exception as error:
            raise GameFaultError(self, error) from error

    def cut(self, ticks: int) -> None:
        del self._numbers[ticks:], self._points[2 * ticks :]


class GameFaultError(Exception):
    """A system raised `error` on the recording's last tick."""

    def __init__(self, recording: Recording, error: Exception) -> None:
        super().__init__(f"A system raised on tick {len(recording)}.")
        self.recording, self.error = recording, error
