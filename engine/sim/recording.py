"""A game as its setup and its inputs, from which all else can be made again."""

import zlib
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from functools import lru_cache
from math import isnan, nan
from struct import Struct

from engine.errors import PlayfieldError
from engine.input.controls import Input
from engine.left_out import with_advice
from engine.sim.simulation import Simulation

TICKS_PER_MARK = 60

_TICK = Struct("=Idd")  # the number of its actions, and the pointer
_PAGE = 4096  # ticks
_unpacked = lru_cache(1)(zlib.decompress)


class Recording:
    """Packed, and compressed a page at a time, so that hours of play take little memory.

    It also notes how the game went, so that whoever plays the inputs again can tell if it goes otherwise.
    """

    def __init__(self, sim: Simulation) -> None:
        self.setup = replace(sim.setup, seed=sim.seed)
        self.actions: list[Input] = []  # each set of them, without a pointer
        self.finished = 0  # ticks. One fewer than the inputs, if the last raised or hung
        self.marks = array("q")  # `mark_of` the game after every so many ticks
        self.checksum = ""  # at the end, once it is sealed
        self._sim: Simulation | None = sim
        self._known: dict[Input, int] = {}  # the places in `actions`
        self._full: list[bytes] = []
        self._open = bytearray()

    def __len__(self) -> int:
        return len(self._full) * _PAGE + len(self._open) // _TICK.size

    def __getitem__(self, tick: int) -> Input:
        """The input that followed this tick."""
        page, place = divmod(range(len(self))[tick], _PAGE)
        number, x, y = _TICK.unpack_from(self._page(page), place * _TICK.size)
        actions: Input = self.actions[number]
        return actions if isnan(x) else Input(actions.pressed, actions.held, (x, y))

    def _page(self, page: int) -> bytes | bytearray:
        return _unpacked(self._full[page]) if page < len(self._full) else self._open

    def __iter__(self) -> Iterator[Input]:
        return map(self.__getitem__, range(len(self)))

    def numbered(self) -> Iterator[tuple[int, tuple[float, float] | None]]:
        """Each tick's place in `actions`, and its pointer."""
        for page in range(len(self._full) + 1):
            for number, x, y in _TICK.iter_unpack(bytes(self._page(page))):
                yield number, None if isnan(x) else (x, y)

    def play(self, given: Input, *, go_on: bool = True) -> None:
        """Notes the input, and then plays it: so that if a system raises, the recording leads there."""
        assert self._sim
        actions = Input(given.pressed, given.held)
        if actions not in self._known:
            self._known[actions] = len(self.actions)
            self.actions.append(actions)
        self._open += _TICK.pack(self._known[actions], *(given.pointer or (nan, nan)))
        if len(self._open) == _PAGE * _TICK.size:
            self._full, self._open = [*self._full, zlib.compress(self._open, 1)], bytearray()
        try:
            self._sim.play(given, go_on=False)
            if (self.finished + 1) % TICKS_PER_MARK == 0:
                self.marks.append(mark_of(self._sim))
            if go_on:
                self._sim.go_on()
        except Exception as error:
            raise GameFaultError(self, error) from error
        self.finished += 1

    @contextmanager
    def leading_to_faults(self) -> Iterator[None]:
        """For the game's code that runs outside a tick, as when it is drawn."""
        try:
            yield
        except GameFaultError:
            raise
        except Exception as error:
            raise GameFaultError(self, error) from error

    def cut(self, ticks: int) -> None:
        self.finished = min(ticks, len(self))
        page, place = divmod(self.finished, _PAGE)
        self._open = bytearray(self._page(page)[: place * _TICK.size])
        del self._full[page:], self.marks[self.finished // TICKS_PER_MARK :]

    def sealed(self) -> "Recording":
        """A copy that ends here, and no longer holds the game."""
        twin = copy(self)
        twin._sim, twin._full, twin._open, twin.marks = None, list(self._full), copy(self._open), copy(self.marks)
        with suppress(PlayfieldError):  # a state that cannot be kept has no checksum
            if self._sim and self.finished == len(self):
                twin.checksum = self._sim.checksum()
        return twin


def mark_of(sim: Simulation) -> int:
    """A quick stand-in for a checksum."""
    return hash((sim.score, sim.lives, sim.level, sim.world.spawned))


class GameFaultError(Exception):
    """The game's code raised `error` on the recording's last tick."""

    def __init__(self, recording: Recording, error: Exception) -> None:
        super().__init__(f"The game raised an error on tick {len(recording)}.")
        self.recording, self.error = recording.sealed(), with_advice(error)
