"""A terminal's bytes for one key, as a Key. blessed names a kitty protocol key by its US place, so we read those."""

import re
from typing import Literal, NamedTuple

from engine.shell.input.keys import Key

Action = Literal["press", "repeat", "release"]


class KeyEvent(NamedTuple):
    key: Key
    action: Action


# CSI code:shifted:place ; modifiers:action ; text, and then a letter. Older terminals use some of the same form.
_SEQUENCE = re.compile(
    r"\x1b[\[O](\d{0,7})(?::(\d{0,7}))?(?::(\d{0,7}))?(?:;(\d{0,3})(?::([123]))?)?(?:;[\d:]*)?([u~A-DFHMPQS])"
)
_ACTIONS: dict[str | None, Action] = {"2": "repeat", "3": "release"}
_MODIFIERS = {1: "shift", 2: "alt", 4: "ctrl", 8: "super", 32: "alt"}

_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "M": "enter", "P": "f1", "Q": "f2", "S": "f4"}
_BY_LETTER |= {"H": "home", "F": "end"}
_BY_NUMBER = {"11": "f1", "12": "f2", "13": "f3", "14": "f4"}
_BY_NUMBER |= dict(
    zip("12345678", ("home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"), strict=True)
)
_OTHER_SEQUENCES = {"\x1bOR": "f3", **{f"\x1b[[{letter}": f"f{number}" for number, letter in enumerate("ABCD", 1)}}
_NAMES = {8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "escape", 32: "space", 127: "backspace"}
_NAMES |= {57441: "lshift", 57442: "lctrl", 57447: "rshift", 57448: "rctrl", 57414: "enter"}
_NAMES |= dict(enumerate([*"0123456789./*-+"], 57399)) | dict(enumerate(["left", "right", "up", "down"], 57417))
_NAMES |= dict(enumerate(["pageup", "pagedown", "home", "end", "insert", "delete"], 57421))  # on the keypad
_KEYPAD = {57399 + digit: f"pad{digit}" for digit in range(10)} | dict(
    enumerate(["pad4", "pad6", "pad8", "pad2"], 57417)
)

# For a terminal that does not report a key's place. Cyrillic and Greek letters nearly always have the same ones.
_PLACES = dict(zip("йцукенгшщзхъфывапролджэячсмитьбюі", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s", strict=True))
_PLACES |= dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True))


def read_key(token: str) -> KeyEvent | None:
    if len(token) == 1:
        return KeyEvent(_typed(token), "press")
    if name := _OTHER_SEQUENCES.get(token):
        return KeyEvent(Key(name, name), "press")
    if len(token) == 2 and token[0] == "\x1b":
        key = _typed(token[1])
        return KeyEvent(key._replace(modifiers=key.modifiers | {"alt"}), "press")
    if not (found := _SEQUENCE.fullmatch(token)):
        return None
    code, shifted, place, bits, action, letter = found.groups()
    held = frozenset(name for bit, name in _MODIFIERS.items() if (int(bits or 1) - 1) & bit)
    if letter == "u" and code:
        symbol = _name(int(shifted if shifted and "shift" in held else code))
        key = Key(_KEYPAD.get(int(code)) or _place(int(place or code)), symbol, held)
    elif name := _BY_NUMBER.get(code) if letter == "~" else _BY_LETTER.get(letter):
        key = Key(name, name, held)
    else:
        return None
    return KeyEvent(key, _ACTIONS.get(action, "press"))


def _typed(character: str) -> Key:
    if ord(character) < 32 and ord(character) not in _NAMES:
        return Key(letter := chr(ord(character) + 64).lower(), letter, frozenset({"ctrl"}))
    return Key(_place(ord(character)), _name(ord(character)))


def _place(code: int) -> str:
    return _PLACES.get(name := _name(code), name)


def _name(code: int) -> str:
    return _NAMES.get(code) or (chr(code).lower() if code < 0xD800 else f"key {code}")
