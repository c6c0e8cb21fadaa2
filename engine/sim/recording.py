"""A game as its setup and its inputs, from which all else can be made again."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import isnan, nan
from struct import Struct

from engine.sim.simulation import Simulation
from engine.systems.controls import Input

_TICK = Struct("=Idd")  # the number of its actions, and the pointer
_PAGE = 4096  # ticks
_unpacked = lru_cache(1)(zlib.decompress)


class Recording:
    """Packed, and compressed a page at a time, so that hours of play take little memory."""

    def __init__(self, sim: Simulation) -> None:
        self.setup = replace(sim.setup, seed=sim.seed)
        self._known: dict[Input, int] = {}  # each set of actions, without a pointer
        self._actions: list[Input] = []
        self._full: list[bytes] = []
        self._open = bytearray()

    def __len__(self) -> int:
        return len(self._full) * _PAGE + len(self._open) // _TICK.size

    def __getitem__(self, tick: int) -> Input:
        """The input that followed this tick."""
        page, place = divmod(range(len(self))[tick], _PAGE)
        number, x, y = _TICK.unpack_from(self._page(page), place * _TICK.size)
        actions: Input = self._actions[number]
        return actions if isnan(x) else Input(actions.pressed, actions.held, (x, y))

    def _page(self, page: int) -> bytes | bytearray:
        return _unpacked(self._full[page]) if page < len(self._full) else self._open

    def __iter__(self) -> Iterator[Input]:
        return map(self.__getitem__, range(len(self)))

    def play(self, sim: Simulation, given: Input, *, go_on: bool = True) -> None:
        """Notes the input, and then plays it: so that if a system raises, the recording leads there."""
        actions = Input(given.pressed, given.held)
        if actions not in self._known:
            self._known[actions] = len(self._actions)
            self._actions.append(actions)
        self._open += _TICK.pack(self._known[actions], *(given.pointer or (nan, nan)))
        if len(self._open) == _PAGE * _TICK.size:
            self._full.append(zlib.compress(self._open, 1))
            self._open.clear()
        try:
            sim.play(given, go_on=go_on)
        except Exception as error:
            raise GameFaultError(self, error) from error

    def cut(self, ticks: int) -> None:
        page, place = divmod(min(ticks, len(self)), _PAGE)
        self._open = bytearray(self._page(page)[: place * _TICK.size])
        del self._full[page:]


class GameFaultError(Exception):
    """A system raised `error` on the recording's last tick."""

    def __init__(self, recording: Recording, error: Exception) -> None:
        super().__init__(f"A system raised on tick {len(recording)}.")
        self.recording, self.error = recording, error
