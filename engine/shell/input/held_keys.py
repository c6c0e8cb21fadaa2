"""Which of a game's keys are down. Most terminals report no releases, so there it has to be guessed."""

from collections.abc import Callable
from dataclasses import dataclass

# In seconds.
TAP = 0.09  # how long a press holds when no release will come
BETWEEN_REPEATS = 0.13  # a keyboard repeats a held key at least this often
BEFORE_REPEATS = 0.75  # and starts to repeat it within this time


@dataclass(slots=True)
class _Guess:
    """What is assumed about a key whose release will not be reported."""

    held_for: float  # the seconds for which the key still counts as down
    known_for: float  # the seconds in which the key may yet turn out to be held
    repeating: bool  # the key is being held, and was not just tapped


class HeldKeys:
    def __init__(self, go_together: Callable[[str, str], bool]) -> None:
        """`go_together` says whether a player might hold two keys at once."""
        self.down: dict[str, None] = {}  # in the order of pressing
        self._go_together = go_together
        self._guesses: dict[str, _Guess] = {}

    def press(self, key: str) -> None:
        self.down[key] = None

    def release(self, key: str) -> None:
        self.down.pop(key, None)
        self._guesses.pop(key, None)

    def release_all(self) -> None:
        self.down.clear()
        self._guesses.clear()

    def expect_no_release(self, key: str) -> None:
        """Holds a key that was just pressed for a moment, and guesses what became of the other keys.

        A keyboard repeats only its latest key. So an earlier key that was repeating counts as still held once the new
        key repeats too, unless the two contradict each other. A mere tap does not prolong the earlier key.
        """
        earlier = self._guesses.pop(key, None)
        repeating = earlier is not None and earlier.held_for > 0
        for other, guess in list(self._guesses.items()):
            if not self._go_together(key, other):
                self.release(other)
            elif guess.repeating and repeating:
                self.press(other)
                guess.held_for = guess.known_for = BETWEEN_REPEATS
            elif guess.repeating and guess.held_for > 0:
                guess.known_for = BEFORE_REPEATS
        seconds = BETWEEN_REPEATS if repeating else TAP
        self._guesses[key] = _Guess(seconds, seconds, repeating)

    def pass_time(self, seconds: float) -> None:
        for key, guess in list(self._guesses.items()):
            guess.held_for -= seconds
            guess.known_for -= seconds
            if guess.held_for <= 0:
                self.down.pop(key, None)
            if guess.known_for <= 0:
                del self._guesses[key]
