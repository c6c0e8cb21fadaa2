"""A simulation on the wall clock."""

from collections.abc import Callable
from dataclasses import replace

from engine.play.frame import Effect
from engine.play.history import History
from engine.play.simulation import Simulation
from engine.shell.gliding import Glider
from engine.shell.view import View
from engine.systems.controls import Input

MOST_TICKS_AT_ONCE = 5
LAST_LOOK = 0.6  # seconds in which the board stays clear after the end


class Session:
    """Runs ticks at the mode's fixed rate, however unevenly time is handed to it, and ages the effects."""

    def __init__(self, sim: Simulation) -> None:
        self.sim = sim
        self._mode = sim.setup.mode
        self._owed = 0.0  # ticks
        self._now = 0.0
        self._last_tick = 0.0
        self._begin_level()

    def _begin_level(self) -> None:
        self._history = History(self.sim)
        self._glider = Glider(self._mode.glide)
        self._effects: list[tuple[Effect, float]] = []  # each with when it began
        self._collect_effects()

    def advance(self, seconds: float, source: Callable[[], Input] | None) -> None:
        """Lets time pass. With no source of input, as while a turn is awaited, only the effects move."""
        self._now += seconds
        self._effects = [(effect, began) for effect, began in self._effects if self._now < began + effect.seconds]
        if source:
            self._owed = min(self._owed + seconds * self._mode.tick_rate, MOST_TICKS_AT_ONCE)
            while self._owed > 0.999_999 and not self.halted:  # sums of seconds fall a hair short
                self._owed -= 1
                self.play(source())

    def play(self, given: Input) -> None:
        if not self.halted:
            self.sim.play(given, go_on=False)
            self._last_tick = self._now
            self._collect_effects()
            if self._mode.turn_based:
                self._history.record(given)

    def _collect_effects(self) -> None:
        self._effects += [(effect, self._now) for effect in self.sim.effects() if effect.seconds > 0]

    def undo(self) -> None:
        """Takes back a turn."""
        self._history.go_back(1)
        self._effects.clear()

    def retry(self) -> None:
        """Goes back to the last checkpoint."""
        self._history.go_back(len(self._history))
        self._begin_level()

    def go_on(self) -> None:
        self.sim.go_on()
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
        if self.halted:
            frame = replace(frame, message=())  # the closing page shows it
        effects = tuple((effect, (self._now - began) / effect.seconds) for effect, began in self._effects)
        return View(frame, effects, glided=self._glider.ease(frame, self._now))
