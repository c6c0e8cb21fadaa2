"""A browser's key events as Keys."""

import re

from engine.shell.input.keys import Key

_SIGNS = "Minus Equal BracketLeft BracketRight Semicolon Quote Backquote Backslash Comma Period Slash"
_PLACES = dict(zip(_SIGNS.split(), "-=[];'`\\,./", strict=True))
_SYMBOLS = {" ": "space", "Meta": "super"} | {f"Arrow{way}": way.lower() for way in ("Left", "Right", "Up", "Down")}


def read_key(code: str, gives: str, modifiers: str) -> Key:
    """From the event's `code` and `key`, and the names of the modifiers that are down."""
    if gives in ("Shift", "Control"):
        symbol = ("r" if code.endswith("Right") else "l") + ("shift" if gives == "Shift" else "ctrl")
    elif len(gives) == 1 or re.fullmatch(
        r"Tab|Enter|Escape|Backspace|Insert|Delete|Home|End|PageUp|PageDown|F\d+", gives
    ):
        symbol = _SYMBOLS.get(gives, gives.lower())
    else:
        symbol = _SYMBOLS.get(gives, "")
    place = _PLACES.get(code) or re.sub("^(Key|Digit|Arrow)", "", code).replace("Numpad", "pad").lower()
    return Key(place or symbol, symbol, frozenset(modifiers.split()))
