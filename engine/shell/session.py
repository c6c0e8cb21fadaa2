"""A game on the wall clock, with the sounds and effects that play beside it."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from engine.frame.frame import Frame, aged
from engine.frame.interpolation import Glider, Smoother, between
from engine.frame.key_names import KeyNames
from engine.input.inputs import IDLE, Inputs
from engine.media.sound import Sound
from engine.render.view import View
from engine.sim.driver import Driver
from engine.sim.simulation import Simulation

LAST_LOOK = 0.6  # seconds in which the board stays clear after the end


class Session:
    """Asks a driver for the ticks that are due, and makes a View of them."""

    def __init__(self, driver: Driver, sounds: deque[Sound] | None = None) -> None:
        self.driver = driver
        self._sounds = deque(maxlen=0) if sounds is None else sounds
        self._mode = self.sim.setup.mode
        self._now = self._last_tick = 0.0  # in seconds
        self.keys: KeyNames | None = None  # the names for the placeholders in the game's text
        self.is_stopped = False  # the game has asked to end, so no further tick is played
        self.begin_level()

    @property
    def sim(self) -> Simulation:
        """Online, a correction puts another one in its place."""
        return self.driver.sim

    def begin_level(self) -> None:
        self._glider, self._effects = Glider(self._mode.glide), aged(self.sim.effects(self.keys), 0)
        self._smoother, self._room = Smoother(), self.sim.room
        self._undone: list[Inputs] = []  # the turns that were taken back, with the latest to be taken back last
        self._before: Frame | None = None  # of the tick before, to show things on their way from there
        self._shown: tuple[int, Frame] | None = None  # the latest frame, with its tick
        self._opening = self.sim.heard()  # played with the first tick, and not under the instructions

    def advance(self, seconds: float, people: Callable[[], Inputs] | None) -> None:
        """Lets time pass. With no input from `people`, as while a turn is awaited, only the effects move."""
        self._now += seconds
        self._effects = aged(self._effects, seconds)
        self._catch_up(seconds)
        if people:
            for to_come in reversed(range(self.driver.due(seconds))):
                if self.is_stopped:
                    break
                before = None if to_come or self._mode.turn_based or self._mode.glide else self._frame()
                room = self.sim.room
                self.play(people())
                self._before = before if self.sim.room == room else None

    def _catch_up(self, seconds: float) -> None:
        driver, corrections, tick = self.driver, self.driver.corrections, self.driver.confirmed.tick
        with driver.recording.leading_to_faults():
            driver.catch_up()
            if driver.corrections != corrections:
                self._shown = self._before = None
            if driver.corrections != corrections or driver.confirmed.tick != tick:
                self._take_cues()
        self._smoother.advance(seconds, driver.displaced)
        driver.displaced.clear()

    def play(self, people: Inputs) -> None:
        if not self.halted:
            self._undone = []
            with self.driver.recording.leading_to_faults():
                self._room = self.sim.room
                self.driver.play(people)
                self._take_cues()
            self._before = None

    def _take_cues(self) -> None:
        if self.sim.room != self._room:  # nothing glides or lingers from one room into the next
            self._glider, self._effects, self._room = Glider(self._mode.glide), (), self.sim.room
        sounds, effects = self.driver.take_cues(self.keys)
        self._effects += aged(effects, 0)
        self._sounds.extend(self._opening + self._as_people_hear(sounds))
        self._last_tick, self._opening = self._now, []

    def _as_people_hear(self, sounds: list[Sound]) -> list[Sound]:
        """If the bot or a player elsewhere has won, the people here have lost, and hear the tune for that."""
        if self.sim.winner is None or self.driver.is_ours(self.sim.winner):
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
            if self._mode.turn_based:
                recording = self.driver.recording
                self._undone += [
                    recording[len(recording) - back] for back in range(1, min(ticks, self.spare_ticks) + 1)
                ]
            self.driver.history.go_to(self.sim.tick - ticks)
            self._effects, self._before = (), None

    def redo(self) -> None:
        """Plays the turn that was last taken back, unless another has been played since."""
        if self._undone:
            *rest, turn = self._undone
            self.play(tuple(IDLE if seat in self.driver.bots else each for seat, each in enumerate(turn, 1)))
            self._undone = rest

    @property
    def halted(self) -> bool:
        return self.driver.has_halted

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
            glided = between(self._before, frame, max(self.driver.owed, 0))
        else:
            glided = self._glider.ease(frame, self._now)
        return View(frame, self._effects, glided=self._smoother.ease(glided))

    def _frame(self) -> Frame:
        if self._shown and self._shown[0] == self.sim.tick:
            return self._shown[1]
        with self.driver.recording.leading_to_faults():
            return self.sim.frame(player=self.driver.viewer, keys=self.keys)
