"""A key as every front end reports it, and the name that it goes by."""

from collections.abc import Container
from typing import NamedTuple

from engine.game.bindings import SHORTCUTS

_KEYPAD_ARROWS = {"pad4": "left", "pad6": "right", "pad8": "up", "pad2": "down"}
_EITHER_SIDE = {"lshift": "shift", "rshift": "shift", "lctrl": "ctrl", "rctrl": "ctrl"}
_SIGNS_FOR_LETTERS = {("q", ";"), ("q", "/"), ("w", "'")}  # Greek and Hebrew keyboards have no other Q or W


class Key(NamedTuple):
    place: str  # the physical key: what a US keyboard has there, "pad4" for the keypad's, or any text of its own
    symbol: str  # the symbol on this layout: a character in lower case, or a name like "left" or "lshift", or ""
    modifiers: frozenset[str] = frozenset()  # of "shift", "ctrl", "alt" and "super"

    def name(self, bound: Container[str] = ()) -> str:
        """A Latin letter, a named key and a symbol that is `bound` mean themselves. Any other goes by its place.

        So Cyrillic letters, AZERTY's digit row and the keypad's arrows all work.
        """
        symbol, place = self.symbol, self.place
        if symbol in bound:
            return symbol
        if symbol.isascii() and (symbol.isalpha() or len(symbol) > 1):
            return _EITHER_SIDE.get(symbol, symbol)
        if symbol.isascii() and symbol and len(place) == 1 and place.isalpha():
            return place if (place, symbol) in _SIGNS_FOR_LETTERS else symbol  # Dvorak's apostrophe must not be Q
        return _KEYPAD_ARROWS.get(place, place)

    def is_chord(self, bound: Container[str] = ()) -> bool:
        """True for a shortcut of the system's. Ctrl makes a shortcut too, unless the game has bound Ctrl."""
        if self.modifiers & {"alt", "super"}:
            return True
        if "ctrl" not in self.modifiers or self.symbol in _EITHER_SIDE:
            return False
        is_shells_letter = len(name := self.name(bound)) == 1 and name in SHORTCUTS and name not in bound
        has_ctrl = any(each in bound for each in ("ctrl", "lctrl", "rctrl"))
        return is_shells_letter or not has_ctrl
