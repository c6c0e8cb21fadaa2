"""A game on the wall clock, with the sounds and effects that play beside it."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from engine.frame.frame import Frame, aged
from engine.frame.interpolation import Glider, between
from engine.frame.key_names import KeyNames
from engine.input.inputs import Inputs
from engine.media.sound import Sound
from engine.render.view import View
from engine.sim.driver import Driver

LAST_LOOK = 0.6  # seconds in which the board stays clear after the end


class Session:
    """Asks a driver for the ticks that are due, and makes a View of them."""

    def __init__(self, driver: Driver, sounds: deque[Sound] | None = None) -> None:
        self.driver, self.sim = driver, driver.sim
        self._sounds = deque(maxlen=0) if sounds is None else sounds
        self._mode = self.sim.setup.mode
        self._now = self._last_tick = 0.0  # in seconds
        self.keys: KeyNames | None = None  # the names for the placeholders in the game's text
        self.is_stopped = False  # the game has asked to end, so no further tick is played
        self.begin_level()

    def begin_level(self) -> None:
        self._glider, self._effects = Glider(self._mode.glide), aged(self.sim.effects(self.keys), 0)
        self._before: Frame | None = None  # of the tick before, to show things on their way from there
        self._shown: tuple[int, Frame] | None = None  # the latest frame, with its tick
        self._opening = self.sim.heard()  # played with the first tick, and not under the instructions

    def advance(self, seconds: float, people: Callable[[], Inputs] | None) -> None:
        """Lets time pass. With no input from `people`, as while a turn is awaited, only the effects move."""
        self._now += seconds
        self._effects = aged(self._effects, seconds)
        if people:
            for to_come in reversed(range(self.driver.due(seconds))):
                if self.is_stopped:
                    break
                before = None if to_come or self._mode.turn_based or self._mode.glide else self._frame()
                room = self.sim.room
                self.play(people())
                self._before = before if self.sim.room == room else None

    def play(self, people: Inputs) -> None:
        if not self.halted:
            with self.driver.recording.leading_to_faults():
                room = self.sim.room
                self.driver.play(people)
                if self.sim.room != room:  # nothing glides or lingers from one room into the next
                    self._glider, self._effects = Glider(self._mode.glide), ()
                self._effects += aged(self.sim.effects(self.keys), 0)
                self._sounds.extend(self._opening + self._as_people_hear(self.sim.heard()))
            self._last_tick, self._opening, self._before = self._now, [], None

    def _as_people_hear(self, sounds: list[Sound]) -> list[Sound]:
        """If the bot has won, the people have lost, and hear the tune for that."""
        if self.sim.winner not in self.driver.bots:
            return sounds
        heard = (self.sim.assets.sounds.get("lose") if each.name == "win" else each for each in sounds)
        return list(filter(None, heard))

    def rewind(self, seconds: float) -> None:
        """Takes back so much of the game's own time."""
        if ticks := self.driver.due(seconds):
            self.go_back(ticks)

    @property
    def spare_ticks(self) -> int:
        """How far the game can go back."""
        return self.sim.tick - self.driver.history.earliest if self.driver.history else 0

    def go_back(self, ticks: int) -> None:
        if self.driver.history and self.spare_ticks:
            self.driver.history.go_to(self.sim.tick - ticks)
            self._effects, self._before = (), None

    @property
    def halted(self) -> bool:
        """It is certain that the game is over, or waits at a checkpoint."""
        return self.driver.confirmed.has_halted

    @property
    def finished(self) -> bool:
        """The game has halted, and its last explosion has played out."""
        return self.halted and not self._effects and self._now > self._last_tick + LAST_LOOK

    def view(self) -> View:
        self._shown = None
        self._shown = self.sim.tick, (frame := self._frame())
        if self.sim.has_halted and not self.finished:
            frame = replace(frame, message=())  # the last explosion comes first
        if any(effect.text == frame.title for effect in self._effects):
            frame = replace(frame, title="")  # the game is showing its title already
        if self._before and not self.halted:
            return View(frame, self._effects, glided=between(self._before, frame, max(self.driver.owed, 0)))
        return View(frame, self._effects, glided=self._glider.ease(frame, self._now))

    def _frame(self) -> Frame:
        if self._shown and self._shown[0] == self.sim.tick:
            return self._shown[1]
        with self.driver.recording.leading_to_faults():
            return self.sim.frame(player=self.driver.viewer, keys=self.keys)
