"""Colours, as creators name them and as they are drawn."""

import re
from functools import lru_cache
from importlib.resources import files

from engine.errors import PlayfieldError, unknown

Colour = tuple[int, int, int]
Tint = tuple[int, int, int, int]  # with its alpha

WHITE: Tint = (255, 255, 255, 255)

_CSS_NAMES = dict(pair.split("=") for pair in (files("engine.media") / "colours.txt").read_text("utf-8").split())


def rgb(name: str) -> Colour:
    """A CSS colour name, or `#rrggbb`."""
    if not isinstance(name, str):
        raise PlayfieldError(f'A colour is a name like "gold" or "#ffd700", and not {name!r}.')
    return _parsed(name)


@lru_cache(maxsize=1024)
def _parsed(name: str) -> Colour:
    written = name.strip().lower()
    if re.fullmatch(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", written):
        digits = written[1:] if len(written) > 5 else "".join(digit * 2 for digit in written[1:])
    elif written in _CSS_NAMES:
        digits = _CSS_NAMES[written]
    elif written.isalpha():
        raise unknown("colour", name, _CSS_NAMES)
    else:
        raise PlayfieldError(f'Unknown colour {name!r}. Give a name like "gold", or digits like "#ffd700".')
    red, green, blue, *_ = bytes.fromhex(digits)
    return red, green, blue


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
