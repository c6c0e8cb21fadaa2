"""A simulation on the wall clock."""

from collections.abc import Callable
from dataclasses import replace

from engine.play.frame import Effect
from engine.play.simulation import Simulation
from engine.shell.view import View
from engine.systems.controls import Input

MOST_TICKS_AT_ONCE = 5
LAST_LOOK = 0.6  # seconds in which the board stays clear after the end


class Session:
    """Runs ticks at the mode's fixed rate, however unevenly time is handed to it, and ages the effects."""

    def __init__(self, sim: Simulation, source: Callable[[], Input]) -> None:
        self.sim = sim
        self._source = source
        self._owed = 0.0  # ticks
        self._now = 0.0
        self._last_tick = 0.0
        self._effects: list[tuple[Effect, float]] = []  # each with when it began
        self._collect_effects()

    def advance(self, seconds: float) -> None:
        self._now += seconds
        self._effects = [(effect, began) for effect, began in self._effects if self._now < began + effect.seconds]
        self._owed = min(self._owed + seconds * self.sim.setup.mode.tick_rate, MOST_TICKS_AT_ONCE)
        while self._owed > 0.999_999 and self.sim.status == "playing":  # sums of seconds fall a hair short
            self._owed -= 1
            self.sim.play(self._source())
            self._last_tick = self._now
            self._collect_effects()

    def _collect_effects(self) -> None:
        self._effects += [(effect, self._now) for effect in self.sim.effects()]

    @property
    def finished(self) -> bool:
        """The game is over, and its last explosion has played out."""
        return self.sim.status != "playing" and not self._effects and self._now > self._last_tick + LAST_LOOK

    def view(self) -> View:
        frame = self.sim.frame()
        if self.sim.status != "playing":
            frame = replace(frame, message=())  # the closing page shows it
        return View(frame, tuple((effect, (self._now - began) / effect.seconds) for effect, began in self._effects))
