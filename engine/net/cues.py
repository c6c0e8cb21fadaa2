"""Plays each sound and effect once, although its tick may be played several times."""

from collections.abc import Hashable
from dataclasses import dataclass

from engine.frame.key_names import KeyNames
from engine.media.sound import Sound
from engine.sim.simulation import Simulation
from engine.systems.cues import Effect

SHIFT = 0.12  # seconds by which a correction may move a cue, and it still counts as the same one
CONFIRMED = -1  # in place of the number of a guess


@dataclass(slots=True)
class _Played:
    tick: int
    guess: int  # the latest that has had it


class Cues:
    def __init__(self, tick_rate: int, *, turn_based: bool) -> None:
        self._shift = 1 if turn_based else max(round(SHIFT * tick_rate), 1)
        self.keys: KeyNames | None = None  # for the placeholders in an effect's text
        self._played: dict[Hashable, list[_Played]] = {}  # by what was played
        self._sounds: list[Sound] = []
        self._effects: list[Effect] = []

    def note(self, sim: Simulation, guess: int) -> None:
        """Takes the cues of the tick that was just played. An ending's cues wait until it is confirmed."""
        if guess == CONFIRMED:
            oldest = sim.tick - self._shift
            recent = {what: [it for it in times if it.tick >= oldest] for what, times in self._played.items()}
            self._played = {what: times for what, times in recent.items() if times}
        elif sim.status != "playing":
            return
        self._sounds += (each for each in sim.heard() if self._is_new(each.name, sim.tick, guess))
        effects = sim.effects(self.keys)
        self._effects += (it for it in effects if self._is_new((it.sprite, it.text, it.sparks), sim.tick, guess))

    def _is_new(self, what: Hashable, tick: int, guess: int) -> bool:
        times = self._played.setdefault(what, [])
        alike = [it for it in times if it.guess not in (guess, CONFIRMED)]
        nearest = min(alike, key=lambda it: abs(it.tick - tick), default=None)
        if nearest and abs(nearest.tick - tick) <= self._shift:
            nearest.tick, nearest.guess = tick, guess
            return False
        times.append(_Played(tick, guess))
        return True

    def take(self) -> tuple[list[Sound], list[Effect]]:
        """Those since the last call."""
        taken, self._sounds, self._effects = (self._sounds, self._effects), [], []
        return taken
