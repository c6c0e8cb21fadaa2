"""A simulation on the wall clock."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from engine.media.sound import Sound
from engine.render.frame import aged
from engine.render.gliding import Glider
from engine.render.view import View
from engine.sim.history import History
from engine.systems.controls import Input

MOST_TICKS_AT_ONCE = 5
LAST_LOOK = 0.6  # seconds in which the board stays clear after the end


class Session:
    """Runs ticks at the mode's fixed rate, however unevenly time is handed to it."""

    def __init__(self, history: History, sounds: deque[Sound] | None = None) -> None:
        self.history, self.sim = history, history.sim
        self.rewound = False
        self.ranked = False  # its score has been weighed against the best
        self._sounds = deque(maxlen=0) if sounds is None else sounds
        self._mode = self.sim.setup.mode
        self._owed = 0.0  # ticks
        self._now = 0.0
        self._last_tick = 0.0
        self._begin_level()

    def _begin_level(self) -> None:
        self._glider, self._effects = Glider(self._mode.glide), aged(self.sim.effects(), 0)
        self._opening = self.sim.heard()  # played with the first tick, and not under the instructions

    def advance(self, seconds: float, source: Callable[[], Input] | None) -> None:
        """Lets time pass. With no source of input, as while a turn is awaited, only the effects move."""
        self._now += seconds
        self._effects = aged(self._effects, seconds)
        if source:
            for _ in range(self._due(seconds)):
                self.play(source())

    def rewind(self, seconds: float) -> None:
        """Takes back so much of the game's own time."""
        if ticks := self._due(seconds):
            self.go_back(ticks)

    def _due(self, seconds: float) -> int:
        owed = min(self._owed + seconds * self._mode.tick_rate, MOST_TICKS_AT_ONCE)
        ticks = int(owed + 1e-6)  # sums of seconds fall a hair short
        self._owed = owed - ticks
        return ticks

    def play(self, given: Input) -> None:
        if not self.halted:
            self.history.play(given)
            self._last_tick = self._now
            self._effects += aged(self.sim.effects(), 0)
            self._sounds.extend(self._opening + self.sim.heard())
            self._opening = []

    def go_back(self, ticks: int) -> None:
        if self.sim.tick > self.history.earliest:
            self.history.go_to(self.sim.tick - ticks)
            self.rewound, self._effects = True, ()

    def retry(self) -> None:
        self.history.retry()
        self._begin_level()

    def go_on(self) -> None:
        self.history.go_on()
        self._begin_level()

    @property
    def halted(self) -> bool:
        """The game is over, or waits at a checkpoint."""
        return self.sim.status != "playing" or self.sim.at_checkpoint

    @property
    def finished(self) -> bool:
        """It has halted, and its last explosion has played out."""
        return self.halted and not self._effects and self._now > self._last_tick + LAST_LOOK

    def view(self) -> View:
        frame = self.sim.frame()
        if self.halted and not self.finished:
            frame = replace(frame, message=())  # the last explosion comes first
        return View(frame, self._effects, glided=self._glider.ease(frame, self._now))
