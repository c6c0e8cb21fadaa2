"""A simulation on the wall clock."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from engine.input.controls import Input
from engine.media.sound import Sound
from engine.render.frame import Frame, aged
from engine.render.gliding import Glider, between
from engine.render.view import View
from engine.sim.history import History

MOST_TICKS_AT_ONCE = 5
LAST_LOOK = 0.6  # seconds in which the board stays clear after the end


class Session:
    """Runs ticks at the mode's fixed rate, however unevenly time is handed to it."""

    def __init__(
        self, history: History, sounds: deque[Sound] | None = None, after_tick: Callable[[], None] | None = None
    ) -> None:
        self.history, self.sim = history, history.sim
        self._after_tick = after_tick
        self._sounds = deque(maxlen=0) if sounds is None else sounds
        self._mode = self.sim.setup.mode
        self._owed = 0.0  # ticks
        self._now = 0.0
        self._last_tick = 0.0
        self._begin_level()

    def _begin_level(self) -> None:
        self._glider, self._effects = Glider(self._mode.glide), aged(self.sim.effects(), 0)
        self._before: Frame | None = None  # the tick before's, to show things on their way from there
        self._shown: tuple[int, Frame] | None = None  # the latest frame, with its tick
        self._opening = self.sim.heard()  # played with the first tick, and not under the instructions

    def advance(self, seconds: float, source: Callable[[], Input] | None) -> None:
        """Lets time pass. With no source of input, as while a turn is awaited, only the effects move."""
        self._now += seconds
        self._effects = aged(self._effects, seconds)
        if source:
            for to_come in reversed(range(self._due(seconds))):
                before = None if to_come or self._mode.turn_based or self._mode.glide else self._frame()
                self.play(source())
                self._before = before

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
            with self.history.recording.leading_to_faults():
                self.history.play(given)
                self._effects += aged(self.sim.effects(), 0)
                self._sounds.extend(self._opening + self.sim.heard())
            self._last_tick, self._opening, self._before = self._now, [], None
            if self._after_tick:
                self._after_tick()

    def go_back(self, ticks: int) -> None:
        if self.sim.tick > self.history.earliest:
            self.history.go_to(self.sim.tick - ticks)
            self._effects, self._before = (), None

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
        self._shown = None
        self._shown = self.sim.tick, (frame := self._frame())
        if self.halted and not self.finished:
            frame = replace(frame, message=())  # the last explosion comes first
        if any(effect.text == frame.title for effect in self._effects):
            frame = replace(frame, title="")  # the game is showing it already
        if self._before and not self.halted:
            return View(frame, self._effects, glided=between(self._before, frame, max(self._owed, 0)))
        return View(frame, self._effects, glided=self._glider.ease(frame, self._now))

    def _frame(self) -> Frame:
        if self._shown and self._shown[0] == self.sim.tick:
            return self._shown[1]
        with self.history.recording.leading_to_faults():
            return self.sim.frame()
