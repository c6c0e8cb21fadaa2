"""A game as its setup and its inputs, from which all else can be made again."""

import zlib
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import Annotated

import msgspec

from engine.errors import PlayfieldError
from engine.input.codec import MOST_BYTES, decode_inputs, encode_inputs
from engine.input.inputs import Inputs, fit_seats
from engine.left_out import with_advice
from engine.saves.state import encode_snapshot
from engine.sim.simulation import Simulation

TICKS_PER_MARK = 60
PAGE = 1024  # ticks


class StoredRecording(msgspec.Struct):
    first_tick: Annotated[int, msgspec.Meta(ge=0)]
    opening: bytes
    marks: list[Annotated[int, msgspec.Meta(ge=0, lt=1 << 32)]]
    full_pages: list[bytes]
    open_page: bytes


class Recording:
    """Every tick's inputs, compressed a page at a time so that hours of play take little memory.

    It also keeps marks of how the game went. Whoever plays the inputs again can then tell if the game goes otherwise.
    """

    def __init__(self, sim: Simulation, *, from_the_start: bool = False) -> None:
        """A game that is under way is recorded from its present state, unless its earlier inputs are to follow."""
        self.setup = replace(sim.setup, seed=sim.seed)
        self.first_tick, self.opening = 0, b""
        if sim.tick and not from_the_start:
            self.first_tick, self.opening = sim.tick, encode_snapshot(sim.snapshot(), sim.setup)
        self.finished = 0  # ticks. One fewer than the inputs, if the last tick raised or hung
        self.marks = array("q")  # `mark_of` the game, after every TICKS_PER_MARK
        self.checksum = ""  # of the game at its end, once the recording is sealed
        self._sim: Simulation | None = sim
        self._full: list[bytes] = []
        self._open: list[Inputs] = []

    def stored(self) -> StoredRecording:
        return StoredRecording(self.first_tick, self.opening, list(self.marks), self._full, encode_inputs(self._open))

    @staticmethod
    def restored(sim: Simulation, stored: StoredRecording) -> "Recording":
        """Goes on recording a game that has been loaded. Raises a ValueError if the two do not belong together."""
        recording = Recording(sim, from_the_start=True)
        recording.first_tick, recording.opening = stored.first_tick, stored.opening
        recording.marks, recording._full = array("q", stored.marks), stored.full_pages
        recording._open = [
            fit_seats(each, sim.setup.mode.players) for each in decode_inputs(stored.open_page, PAGE - 1)
        ]
        recording.finished = len(recording)
        if (stored.first_tick + len(recording), len(stored.marks)) != (sim.tick, len(recording) // TICKS_PER_MARK):
            raise ValueError("its inputs do not lead to its state")
        return recording

    def at_its_start(self) -> Simulation:
        """A new game, as the recorded one stood before the first input."""
        sim = Simulation(self.setup)
        if self.opening:
            sim.load_state(self.opening)
        return sim

    def __len__(self) -> int:
        return len(self._full) * PAGE + len(self._open)

    def __getitem__(self, tick: int) -> Inputs:
        """The inputs that followed this tick, counted from `first_tick`."""
        page, place = divmod(range(len(self))[tick], PAGE)
        return self._page(page)[place]

    def _page(self, page: int) -> list[Inputs]:
        return _unpacked(self._full[page]) if page < len(self._full) else self._open

    def __iter__(self) -> Iterator[Inputs]:
        return (inputs for page in range(len(self._full) + 1) for inputs in self._page(page))

    def play(self, inputs: Inputs, *, go_on: bool = True) -> None:
        """Notes the inputs before it plays them, so that if a system raises, the recording leads to the fault."""
        assert self._sim
        self._open.append(inputs)
        if len(self._open) == PAGE:
            self._full, self._open = [*self._full, zlib.compress(encode_inputs(self._open), 1)], []
        try:
            self._sim.play(inputs, go_on=False)
            if (self.finished + 1) % TICKS_PER_MARK == 0:
                self.marks.append(mark_of(self._sim))
            if go_on:
                self._sim.go_on()
        except Exception as error:
            raise GameFaultError(self, error) from error
        self.finished += 1

    @contextmanager
    def leading_to_faults(self) -> Iterator[None]:
        """Turns an error into a GameFaultError, for game code that runs outside a tick, such as a readout."""
        try:
            yield
        except GameFaultError:
            raise
        except Exception as error:
            raise GameFaultError(self, error) from error

    def cut(self, ticks: int) -> None:
        """Forgets all but the first so many ticks."""
        self.finished = min(ticks, len(self))
        page, place = divmod(self.finished, PAGE)
        self._open = self._page(page)[:place]
        del self._full[page:], self.marks[self.finished // TICKS_PER_MARK :]

    def sealed(self) -> "Recording":
        """A copy that ends here, and no longer holds the game."""
        twin = copy(self)
        twin._sim, twin._full, twin._open, twin.marks = None, list(self._full), copy(self._open), copy(self.marks)
        with suppress(PlayfieldError):  # a state that cannot be kept has no checksum
            if self._sim and self.finished == len(self):
                twin.checksum = self._sim.checksum()
        return twin


@lru_cache(maxsize=1)
def _unpacked(page: bytes) -> list[Inputs]:
    return decode_inputs(zlib.decompressobj().decompress(page, PAGE * MOST_BYTES), PAGE)


def mark_of(sim: Simulation) -> int:
    """A quick stand-in for a checksum."""
    return zlib.crc32(f"{sim.score} {sim.lives} {sim.level} {sim.world.spawned}".encode())


class GameFaultError(Exception):
    """The game's code raised `error` on the recording's last tick."""

    def __init__(self, recording: Recording, error: Exception) -> None:
        super().__init__(f"The game raised an error on tick {len(recording)}.")
        self.recording, self.error = recording.sealed(), with_advice(error)
