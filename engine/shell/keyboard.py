"""Turns key events, which come at any time, into one Input for each tick."""

from collections import deque
from collections.abc import Callable
from functools import partial

from engine.play.game import Mode
from engine.play.keys import ARROWS
from engine.systems.controls import Input, Point

REPEAT_DELAY = 0.3  # seconds


class Keyboard:
    def __init__(self, mode: Mode) -> None:
        self._actions = {key: binding.actions for binding in mode.bindings for key in binding.keys}
        self._down: dict[str, tuple[str, ...]] = {}
        self._presses: deque[tuple[str, ...]] = deque()
        self._held_for = 0.0  # seconds since the latest press
        self.pointer: Point | None = None

    def press(self, key: str) -> None:
        if actions := self._actions.get(key):
            self._down[key] = actions
            self._presses.append(actions)
            self._held_for = 0
            if set(actions) & set(ARROWS):
                self.pointer = None  # the device used last has control

    def release(self, key: str) -> None:
        self._down.pop(key, None)

    def release_all(self) -> None:
        self._down.clear()
        self._presses.clear()
        self.pointer = None

    def next_input(self) -> Input:
        """Every press counts once: it waits for a tick, and a second one of the same action for the next."""
        pressed: list[str] = []
        while self._presses and set(pressed).isdisjoint(self._presses[0]):
            pressed += self._presses.popleft()
        held = dict.fromkeys(action for actions in self._down.values() for action in actions)
        return Input(tuple(pressed), tuple(held), self.pointer)

    def next_turn(self) -> Input | None:
        """In a turn-based game each press is a turn of its own."""
        return Input(self._presses.popleft()) if self._presses else None

    def repeats(self, seconds: float) -> Callable[[], Input] | None:
        """Lets time pass. Once a key has been down for a moment, gives the turn that it repeats."""
        self._held_for += seconds
        if self._down and self._held_for > REPEAT_DELAY:
            return partial(Input, next(reversed(self._down.values())))
        return None
