"""pyglet's key symbols under the shell's names."""

from arcade import key

_NAMES = {
    key.LEFT: "left",
    key.RIGHT: "right",
    key.UP: "up",
    key.DOWN: "down",
    key.SPACE: "space",
    key.TAB: "tab",
    key.ENTER: "enter",
    key.NUM_ENTER: "enter",
    key.ESCAPE: "escape",
    key.BACKSPACE: "backspace",
    **{key.NUM_0 + digit: str(digit) for digit in range(10)},
    **{key.F1 + number: f"f{number + 1}" for number in range(12)},
}


def key_name(symbol: int) -> str:
    """A printable key's symbol is its ASCII code. A key that the shell has no name for gives ""."""
    return _NAMES.get(symbol) or (chr(symbol).lower() if 32 < symbol < 127 else "")
