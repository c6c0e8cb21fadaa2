"""What a terminal's bytes mean: keys, the mouse and focus."""

import re
from typing import Literal, NamedTuple

from blessed import Terminal

from engine.game.bindings import CLICKS
from engine.terminal import ansi
from engine.terminal.keys import KeyEvent, read_key

ESCAPE_DELAY = 0.03  # seconds: long enough for the rest of an arrow key, and too short to feel

# blessed reads mouse reports only from terminals that answer its queries, which tmux does not, and it hands an
# unknown sequence on letter by letter. So sequences are cut out whole here. Esc and one key together are Alt.
_SEQUENCE = r"\x1b\[M...|\x1b\[\[?[0-?]*[ -/]*[@-~]|\x1bO[@-~]"
_CHARACTER = r"(?:[\xc2-\xf4][\x80-\xbf]{1,3}|[^\x1b])"  # in UTF-8
_TOKEN = re.compile(rf"{_SEQUENCE}|\x1b{_CHARACTER}(?=\x1b|\Z)|{_CHARACTER}|\x1b", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[M.{0,2}|\[\[?[0-?]{0,48}|O)?\Z", re.DOTALL)
_MOUSE = re.compile(r"\x1b\[<(\d+);(\d+);(\d+)([Mm])")
_OFFER = re.compile(r"\x1b\[\?\d*u")
_BUTTONS = dict(zip((0, 1, 2, 128, 129), CLICKS, strict=True))


class MouseEvent(NamedTuple):
    x: int
    y: int
    kind: Literal["move", "press", "release", "wheel up", "wheel down"]
    button: str = ""


Event = KeyEvent | MouseEvent | Literal["focus lost", "releases offered", "receipt", "hung up"]


class Reader:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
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
        return [event for token in _TOKEN.findall(text) if (event := _event(token))]

    def _take(self, timeout: float) -> str:
        text = ""
        while self._terminal.kbhit(0 if text else timeout):
            text += self._terminal.getch(decode_latin1=True)  # a character for each byte, as old mouse reports need
        return text


def _event(token: str) -> Event | None:
    if report := _MOUSE.fullmatch(token):
        code, x, y = int(report[1]) & ~0b11100, int(report[2]) - 1, int(report[3]) - 1  # whatever modifiers are down
        if code in (64, 65):
            return MouseEvent(x, y, "wheel up" if code == 64 else "wheel down")
        button = _BUTTONS.get(code, "")
        return MouseEvent(x, y, "move" if not button else "press" if report[4] == "M" else "release", button)
    if token == "\x1b[O":
        return "focus lost"
    if _OFFER.fullmatch(token):
        return "releases offered"
    if token == ansi.RECEIPT:
        return "receipt"
    return read_key(token.encode("latin-1", "replace").decode("utf-8", "replace"))
