"""Colours, as creators name them and as they are drawn."""

import re
from functools import lru_cache
from importlib.resources import files

from engine.errors import PlayfieldError, unknown

Colour = tuple[int, int, int]
Tint = tuple[int, int, int, int]  # red, green, blue and alpha

WHITE: Tint = (255, 255, 255, 255)

_CSS_NAMES = {
    name: bytes.fromhex(digits)
    for name, digits in (pair.split("=") for pair in (files("engine.media") / "colours.txt").read_text("utf-8").split())
}


def rgba(name: str) -> Tint:
    """Reads a CSS colour name, `#rrggbb` or `#rrggbbaa`."""
    if not isinstance(name, str):
        raise PlayfieldError(f'A colour is a name like "gold" or "#ffd700", and not {name!r}.')
    red, green, blue, alpha, *_ = *(_CSS_NAMES.get(name) or _channels(name)), 255
    return red, green, blue, alpha


def rgb(name: str) -> Colour:
    return rgba(name)[:3]


def opaque(name: str) -> Colour:
    """Reads a colour for a place where nothing can show through, and refuses a translucent one."""
    if rgba(name)[3] < 255:
        raise PlayfieldError(f'The colour {name!r} is translucent, and here it must be opaque. Write it as "#rrggbb".')
    return rgb(name)


@lru_cache(maxsize=256)
def _channels(name: str) -> bytes:
    written = name.strip().lower()
    if re.fullmatch(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", written):
        return bytes.fromhex(written[1:] if len(written) > 5 else "".join(digit * 2 for digit in written[1:]))
    if written in _CSS_NAMES:
        return _CSS_NAMES[written]
    if written.isalpha():
        raise unknown("colour", name, _CSS_NAMES)
    raise PlayfieldError(f'Unknown colour {name!r}. Give a name like "gold", or digits like "#ffd700".')


def shades_of(colour: Colour) -> tuple[Colour, Colour, Colour]:
    """The colour itself, a lighter one and a darker one."""
    red, green, blue = colour
    lighter = (red + 255) // 2, (green + 255) // 2, (blue + 255) // 2
    return colour, lighter, (red * 3 // 5, green * 3 // 5, blue * 3 // 5)


def tinted(colour: Colour, tint: Tint) -> Colour:
    return colour[0] * tint[0] // 255, colour[1] * tint[1] // 255, colour[2] * tint[2] // 255


def multiplied(one: Tint, other: Tint) -> Tint:
    red, green, blue, alpha = (a * b // 255 for a, b in zip(one, other, strict=True))
    return red, green, blue, alpha
