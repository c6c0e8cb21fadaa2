"""pyglet's key events as Keys. pyglet gives no key's place, so each system is asked for that in its own way."""

import sys
from importlib import import_module
from typing import Any

from pyglet.window import key

from engine.game.bindings import EDITING_KEYS
from engine.shell.input.keys import Key

_SYMBOLS = {
    **{getattr(key, name.upper()): name for name in ("space", "tab", "escape", *EDITING_KEYS)},
    **{getattr(key, name.upper()): name for name in ("lshift", "rshift", "lctrl", "rctrl")},
    **{getattr(key, pad + way.upper()): way for way in ("left", "right", "up", "down") for pad in ("", "NUM_")},
    **{key.NUM_0 + digit: str(digit) for digit in range(10)},
    **{key.F1 + number: f"f{number + 1}" for number in range(12)},
    **dict(
        zip((key.NUM_DIVIDE, key.NUM_MULTIPLY, key.NUM_SUBTRACT, key.NUM_ADD, key.NUM_DECIMAL), "/*-+.", strict=True)
    ),
    **{getattr(key, f"NUM_{name.upper()}"): name for name in ("enter", "insert", "delete", "home", "end")},
    key.NUM_PAGE_UP: "pageup",
    key.NUM_PAGE_DOWN: "pagedown",
    key.LCOMMAND: "super",
    key.RCOMMAND: "super",
}
_MODIFIERS = {
    "shift": key.MOD_SHIFT,
    "ctrl": key.MOD_CTRL,
    "alt": key.MOD_ALT,
    "super": key.MOD_WINDOWS | key.MOD_COMMAND,
}


def _places(rows: dict[int, str]) -> dict[int, str]:
    """Each row gives the keys with consecutive codes."""
    return {code: place for first, row in rows.items() for code, place in enumerate(row.split(), first)}


_PC = _places(
    {
        2: "1 2 3 4 5 6 7 8 9 0 - = backspace tab q w e r t y u i o p [ ] enter lctrl a s d f g h j k l ; ' ` lshift",
        43: "\\ z x c v b n m , . / rshift",
        71: "pad7 pad8 pad9 pad- pad4 pad5 pad6 pad+ pad1 pad2 pad3 pad0",
    }
)
_MAC = _places(
    {
        0: "a s d f h g z x c v",
        11: "b q w e r y t 1 2 3 4 6 5 = 9 7 - 8 0 ] o u [ i p enter l j ' k ; \\ , / n m . tab space `",
        82: "pad0 pad1 pad2 pad3 pad4 pad5 pad6 pad7",
        91: "pad8 pad9",
    }
)


class KeyReader:
    """Call `read` from the window's `on_key_press` and `on_key_release`, with what those are given."""

    def __init__(self, window: Any, platform: str = sys.platform) -> None:
        self._platform = platform
        self._code: int | None = None  # of the event in hand
        self._x11_symbol: int | None = None
        if platform == "win32":
            self._listen_on_windows(window)
        elif platform != "darwin":
            self._listen_on_x11(window)

    def read(self, symbol: int | None, modifiers: int) -> Key:
        if self._platform == "darwin":
            application = import_module("pyglet.libs.darwin.cocoapy").ObjCClass("NSApplication").sharedApplication()
            code, places = application.currentEvent().keyCode(), _MAC
        else:
            code, places, symbol = self._code, _PC, symbol if self._platform == "win32" else self._x11_symbol
        name = _SYMBOLS.get(symbol or 0, chr(symbol).lower() if symbol and 32 < symbol < 127 else "")
        held = frozenset(modifier for modifier, bits in _MODIFIERS.items() if modifiers & bits)
        return Key(name if code is None else places.get(code, f"key {code}"), name, held)

    def _listen_on_x11(self, window: Any) -> None:
        """pyglet tells a repeat by its symbol, which Shift changes. So it is handed the key's code in its place."""
        look_up = window._event_text_symbol

        def note(event: Any) -> tuple[str | None, int | None]:
            (text, self._x11_symbol), keycode = look_up(event), event.xkey.keycode
            self._code = keycode - 8
            return text, key.user_key(keycode) if keycode else None

        window._event_text_symbol = note

    def _listen_on_windows(self, window: Any) -> None:
        """Shift comes another way, with no code."""
        key_messages = (0x100, 0x101, 0x104, 0x105)  # WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN and WM_SYSKEYUP
        handle = window._event_handlers[key_messages[0]]

        def note(message: int, virtual_key: int, details: int) -> object:
            self._code = details >> 16 & 0x1FF  # with the bit that tells an arrow from the keypad's
            try:
                return handle(message, virtual_key, details)
            finally:
                self._code = None

        window._event_handlers.update(dict.fromkeys(key_messages, note))
