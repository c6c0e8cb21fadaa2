"""What a terminal's bytes mean: keys, the mouse and focus."""

import re
from typing import Literal, NamedTuple

from blessed import Terminal
from blessed.keyboard import get_keyboard_codes, get_keyboard_sequences, resolve_sequence

from engine.terminal import ansi

ESCAPE_DELAY = 0.03  # seconds: long enough for the rest of an arrow key, and too short to feel

# blessed reads mouse reports only from terminals that answer its queries, which tmux does not, and it hands an
# unknown sequence on letter by letter. So sequences are cut out whole here, and blessed names the keys among them.
_TOKEN = re.compile(r"\x1b\[M...|\x1b\[\[?[0-?]*[ -/]*[@-~]|\x1bO[@-~]|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[M.{0,2}|\[\[?[0-?]{0,32}|O)?\Z", re.DOTALL)
_MOUSE = re.compile(r"\x1b\[<(\d+);(\d+);(\d+)([Mm])")
_OFFER = re.compile(r"\x1b\[\?\d*u")
_APPLICATION_ARROW = re.compile(r"\x1bO([A-D])")
_SHIFTED = re.compile(r"\x1b\[\d+:(\d{2,3})[:;]")
_KEYPAD = {"divide": "/", "decimal": ".", "multiply": "*", "subtract": "-", "add": "+"}
_NAMED = {"left", "right", "up", "down", "enter", "escape", "backspace", "space", "tab"}


class KeyEvent(NamedTuple):
    name: str  # the shell's, or "ctrl_c" and the like
    kind: Literal["press", "repeat", "release"]


class MouseEvent(NamedTuple):
    x: int
    y: int
    kind: Literal["move", "press", "release"]


Event = KeyEvent | MouseEvent | Literal["focus lost", "releases offered", "receipt", "hung up"]


class Reader:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._sequences, self._codes = get_keyboard_sequences(terminal), get_keyboard_codes()
        self._unfinished = ""

    def read(self, timeout: float) -> list[Event]:
        """Waits so long for the first byte, and returns all that has come."""
        try:
            text = self._unfinished + self._take(timeout)
            if text.endswith("\x1b"):
                text += self._take(ESCAPE_DELAY)
        except (EOFError, OSError):
            return ["hung up"]
        tail = _UNFINISHED.search(text)
        cut = tail.start() if tail and tail[0] != "\x1b" else len(text)
        text, self._unfinished = text[:cut], text[cut:]
        return [event for token in _TOKEN.findall(text) if (event := self._event(token))]

    def _take(self, timeout: float) -> str:
        text = ""
        while self._terminal.kbhit(0 if text else timeout):
            text += self._terminal.getch(decode_latin1=True)  # every key that matters is ASCII
        return text

    def _event(self, token: str) -> Event | None:
        if report := _MOUSE.fullmatch(token):
            is_left = int(report[1]) & ~0b11100 == 0  # whatever modifiers are down
            x, y = int(report[2]) - 1, int(report[3]) - 1
            return MouseEvent(x, y, "move" if not is_left else "press" if report[4] == "M" else "release")
        if token == "\x1b[O":
            return "focus lost"
        if _OFFER.fullmatch(token):
            return "releases offered"
        if token == ansi.RECEIPT:
            return "receipt"
        token = _APPLICATION_ARROW.sub("\x1b[\\1", token)
        stroke = resolve_sequence(token, self._sequences, self._codes, final=True)
        if len(stroke) < len(token):
            return None
        name = re.sub("^key_(shift_)?(kp_)?", "", (stroke.key_name or "").lower())
        if name in _KEYPAD:
            name = _KEYPAD[name]
        elif name not in _NAMED and not re.match(r"ctrl_|alt_|super_|f\d", name):
            name = "space" if token == " " else name if len(name) == 1 else stroke.key_value.lower()
        if (shifted := _SHIFTED.match(token)) and not name.isalpha():  # on some keyboards "/" is Shift and 7
            name = chr(int(shifted[1]))
        return KeyEvent(name, "release" if stroke.released else "repeat" if stroke.repeated else "press")
