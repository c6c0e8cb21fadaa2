"""The page on which a high score is signed."""

from __future__ import annotations

from dataclasses import replace
from string import ascii_uppercase, digits

from engine.frame.frame import Frame
from engine.render.view import View
from engine.shell.screens.menu import Item, Menu
from engine.shell.screens.screen import Context

ALPHABET = ascii_uppercase + digits + "-"


class Initials(Menu):
    """The score is saved already, and each change of a letter is saved at once, so no way out loses either."""

    hint = "Type, or use the arrows   Enter done"
    aside = True
    takes_text = True
    bound = frozenset(digits)

    def __init__(self, context: Context, entry: int, place: int, score: int, frame: Frame) -> None:
        super().__init__(context)
        self._entry, self._place, self._score, self._frame = entry, place, score, frame
        self._letters, self._cursor = list(context.initials.ljust(3, "-")), 0
        self._typed = False

    @property
    def title(self) -> str:
        return "Best score!" if self._place == 1 else "High score!"

    def text(self) -> tuple[str, ...]:
        points = "1 point" if self._score == 1 else f"{self._score:,} points"
        return (*self._frame.message[:-1], points, f"Place {self._place}. Your initials:")

    def items(self) -> list[Item]:
        letters = (f"[{each}]" if place == self._cursor else f" {each} " for place, each in enumerate(self._letters))
        return [Item(" ".join(letters), self.close)]

    def press(self, key: str) -> None:
        before = self._letters.copy()
        self._edit(key)
        if self._letters != before:
            self._sign()
        if key in ("enter", "escape"):
            self.close()

    def _edit(self, key: str) -> None:
        letters, cursor = self._letters, min(self._cursor, 2)
        if key in ("up", "down"):
            letters[cursor] = ALPHABET[(ALPHABET.find(letters[cursor]) + (1 if key == "up" else -1)) % len(ALPHABET)]
        elif key in ("left", "right"):
            self._cursor = max(min(cursor + (1 if key == "right" else -1), 2), 0)
        elif key == "backspace":
            self._cursor = max(self._cursor - 1, 0)
            letters[self._cursor] = "-"
        elif len(key) == 1 and key.upper() in ALPHABET and self._cursor < 3:
            if not self._typed and cursor == 0:  # typing replaces all three of the previous initials
                letters[:] = "---"
            letters[cursor], self._cursor, self._typed = key.upper(), cursor + 1, True

    def _sign(self) -> None:
        self.context.initials = "".join(self._letters).rstrip("-") or "-"
        with self.context.reporting():
            self.context.scores.sign(self._entry, self.context.initials)

    def close(self) -> None:
        self._sign()
        super().close()

    def backdrop(self) -> View:
        return View(replace(self._frame, message=()))
