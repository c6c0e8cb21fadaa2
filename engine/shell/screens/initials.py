"""The page on which a high score is signed."""

from dataclasses import replace
from string import ascii_uppercase, digits

from engine.render.view import Keycap, View
from engine.shell.screens.game_pages import Interlude
from engine.shell.screens.game_screen import GameScreen
from engine.shell.screens.menu import Item

ALPHABET = ascii_uppercase + digits + "-"
PLACES = ("first initial", "second initial", "third initial")  # the keys that a click on each letter presses
ON_THE_KEYPAD = "keypad "  # before a letter, in the key that a click on the keypad presses


class Initials(Interlude):
    """The score is saved already, and each change of a letter is saved at once, so no way out loses either."""

    hint = "Type, or use the arrows   Enter done"
    aside = True
    takes_text = True
    bound = frozenset(digits)

    def __init__(self, game: GameScreen, entry: int, place: int) -> None:
        super().__init__(game)
        self._entry, self._place = entry, place
        self._letters, self._cursor = list(self.context.initials.ljust(3, "-")), 0
        self._typed = False

    @property
    def title(self) -> str:
        return "Best score!" if self._place == 1 else "High score!"

    def text(self) -> tuple[str, ...]:
        score, mode = self.game.run.standing.score, self.game.setup.mode
        points = "1 point" if score == 1 else f"{score:,} points"
        is_one_of_several = mode.players > 1 and mode.score == "each"
        whose = "Player 1's" if is_one_of_several else "Your"
        points = f"Player 1 has {points}." if is_one_of_several else points
        return (*self.game.frame().message[:-1], points, f"Place {self._place}. {whose} initials:")

    def items(self) -> list[Item]:
        return [Item("Done", self.close)]

    def view(self) -> View:
        view = super().view()
        assert view.page
        entry = tuple(Keycap(self._letters[place], key, place == self._cursor) for place, key in enumerate(PLACES))
        keypad = tuple(Keycap(letter, ON_THE_KEYPAD + letter) for letter in ALPHABET)
        return replace(view, page=replace(view.page, entry=entry, keypad=keypad))

    def _rewinds_on(self, key: str) -> bool:
        """Backspace erases only once a letter has been typed."""
        return super()._rewinds_on(key) and not self._typed

    def _go_back(self, seconds: float) -> None:
        self.game.is_signed = False
        super()._go_back(seconds)

    def press(self, key: str) -> None:
        before = self._letters.copy()
        if self._rewinds_on(key):
            super().press(key)
        elif key in ("enter", "escape"):
            self.close()
        else:
            self._edit(key)
        if self._letters != before:
            self._sign()

    def _edit(self, key: str) -> None:
        letters, cursor = self._letters, min(self._cursor, 2)
        if key in PLACES and PLACES.index(key) != self._cursor:
            self._cursor = PLACES.index(key)
        elif key in ("up", "down", *PLACES):
            letters[cursor] = ALPHABET[(ALPHABET.find(letters[cursor]) + (-1 if key == "down" else 1)) % len(ALPHABET)]
        elif key in ("left", "right"):
            self._cursor = max(min(cursor + (1 if key == "right" else -1), 2), 0)
        elif key == "backspace" and self._typed:
            self._cursor = max(self._cursor - 1, 0)
            letters[self._cursor] = "-"
        elif len(letter := key.removeprefix(ON_THE_KEYPAD).upper()) == 1 and letter in ALPHABET and self._cursor < 3:
            if not self._typed and cursor == 0:  # typing replaces all three of the previous initials
                letters[:] = "---"
            letters[cursor], self._cursor, self._typed = letter, cursor + 1, True

    def _sign(self) -> None:
        self.context.initials = "".join(self._letters).rstrip("-") or "-"
        with self.context.reporting():
            self.context.scores.sign(self._entry, self.context.initials)

    def close(self) -> None:
        self._sign()
        super().close()
