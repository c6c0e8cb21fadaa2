"""Turns key events, which come at any time, into one Input for each tick."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from engine.game.bindings import ARROWS, Binding
from engine.game.game import Mode
from engine.input.controls import Input
from engine.input.players import for_player, owner_of
from engine.shell.input.seats import bindings_of
from engine.space.position import Point

# In seconds.
REPEAT_DELAY = 0.3  # before a held key repeats a turn
TAP = 0.09  # how long a press holds when no release will come
BETWEEN_REPEATS = 0.13  # a keyboard repeats a held key at least this often
BEFORE_REPEATS = 0.75  # and starts to within this


@dataclass(slots=True)
class _Guess:
    """About a key whose release will not be reported."""

    held_for: float  # seconds to come
    known_for: float  # in which it may yet turn out to be held
    repeating: bool  # so it is being held, and was not just tapped


class Keyboard:
    def __init__(self, mode: Mode, bindings: Sequence[Binding]) -> None:
        self._actions = {key: binding.actions for binding in bindings for key in binding.keys}
        for player in range(1, mode.players + 1):  # a gamepad's keys carry its player's number
            for binding in bindings_of(player, bindings):
                self._actions |= {f"{player}:{key}": for_player(player, binding.actions) for key in binding.keys}
        self._mode = mode
        self._together = {frozenset(actions) for actions in mode.combinations}
        self._guesses: dict[str, _Guess] = {}
        self._down: dict[str, tuple[str, ...]] = {}
        self._presses: deque[tuple[str, ...]] = deque()
        self._held_for = 0.0  # seconds since the latest press
        self.pointer: Point | None = None

    def players_of(self, key: str) -> set[int]:
        return {owner_of(action)[0] for action in self._actions.get(key, ())}

    def _go_together(self, key: str, other: str) -> bool:
        plain = frozenset(owner_of(action)[1] for action in self._actions[key] + self._actions[other])
        return self.players_of(key) != self.players_of(other) or plain in self._together

    def press(self, key: str) -> None:
        if actions := self._actions.get(key):
            self._down[key] = actions
            self._presses.append(actions)
            self._held_for = 0
            if set(actions) & set(ARROWS):
                self.pointer = None  # the device used last has control

    def release(self, key: str) -> None:
        self._down.pop(key, None)
        self._guesses.pop(key, None)

    def expect_no_release(self, key: str) -> None:
        """Holds a key that was just pressed for a moment, and guesses what became of the others.

        A keyboard repeats only its latest key. So an earlier one that was repeating is taken to be still held
        if the new one starts to repeat too, unless they contradict each other. A mere tap does not prolong it.
        """
        if key not in self._down or self._mode.turn_based:
            self.release(key)
            return
        earlier = self._guesses.pop(key, None)
        repeating = earlier is not None and earlier.held_for > 0
        for other, guess in list(self._guesses.items()):
            if not self._go_together(key, other):
                self.release(other)
            elif guess.repeating and repeating:
                self._down[other] = self._actions[other]
                guess.held_for = guess.known_for = BETWEEN_REPEATS
            elif guess.repeating and guess.held_for > 0:
                guess.known_for = BEFORE_REPEATS
        seconds = BETWEEN_REPEATS if repeating else TAP
        self._guesses[key] = _Guess(seconds, seconds, repeating)

    def release_all(self) -> None:
        self._down.clear()
        self._guesses.clear()
        self._presses.clear()
        self.pointer = None

    def next_input(self) -> Input:
        """Every press counts once: it waits for a tick, and a second one of the same action for the next."""
        pressed: list[str] = []
        while self._presses and set(pressed).isdisjoint(self._presses[0]):
            pressed += self._presses.popleft()
        held = dict.fromkeys(action for actions in self._down.values() for action in actions)
        for key, guess in list(self._guesses.items()):
            guess.held_for -= 1 / self._mode.tick_rate
            guess.known_for -= 1 / self._mode.tick_rate
            if guess.held_for <= 0:
                self._down.pop(key, None)
            if guess.known_for <= 0:
                del self._guesses[key]
        return Input(tuple(pressed), tuple(held), self.pointer)

    def next_turn(self) -> Input | None:
        """In a turn-based game each press is a turn of its own."""
        return Input(self._presses.popleft()) if self._presses else None

    def repeat_after(self, seconds: float) -> Callable[[], Input] | None:
        """Lets time pass. Once a key has been down for a moment, gives the turn that it repeats."""
        self._held_for += seconds
        if self._down and self._held_for > REPEAT_DELAY:
            return partial(Input, next(reversed(self._down.values())))
        return None
