"""A place in a replay that moves with time, for watching it and for making a GIF."""

from itertools import chain

from engine.frame.frame import aged
from engine.media.sound import Sound
from engine.render.view import View
from engine.replay.reader import Replay
from engine.space.arithmetic import clamp
from engine.systems.cues import Effect

TURNS_A_SECOND = 5


class Playback:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.last = replay, replay.header.ticks
        self.rate = TURNS_A_SECOND if replay.header.turn_based else replay.header.tick_rate  # ticks a second
        self.seek(0)

    @property
    def tick(self) -> int:
        return int(self._place + 1e-6)

    @property
    def ended(self) -> bool:
        return self.tick == self.last and not self._effects

    def seek(self, tick: float) -> None:
        self._place = clamp(tick, 0, self.last)
        self._effects: tuple[Effect, ...] = ()

    def advance(self, seconds: float) -> list[Sound]:
        """Returns the sounds of the ticks that have passed."""
        before, self._place = self.tick, min(self._place + seconds * self.rate, self.last)
        passed = range(before + 1, self.tick + 1)
        self._effects = aged(self._effects, seconds) + aged(chain(*map(self.replay.effects, passed)), 0)
        return [sound for tick in passed for sound in self.replay.heard(tick)]

    def view(self) -> View:
        return View(self.replay.frame(self.tick), self._effects)
