"""Colours, as creators name them and as they are drawn."""

from functools import lru_cache

from PIL import ImageColor

from engine.errors import PlayfieldError, unknown

Colour = tuple[int, int, int]
Tint = tuple[int, int, int, int]  # with its alpha

WHITE: Tint = (255, 255, 255, 255)


def rgb(name: str) -> Colour:
    """A CSS colour name, or `#rrggbb`."""
    if not isinstance(name, str):
        raise PlayfieldError(f'A colour is a name like "gold" or "#ffd700", and not {name!r}.')
    return _parsed(name)


@lru_cache(maxsize=1024)
def _parsed(name: str) -> Colour:
    try:
        red, green, blue, *_ = ImageColor.getrgb(name)
    except ValueError:
        raise unknown("colour", name, ImageColor.colormap) from None
    return red, green, blue


def shades_of(colour: Colour) -> tuple[Colour, Colour, Colour]:
    """The colour itself, a lighter one and a darker one."""
    red, green, blue = colour
    lighter = (red + 255) // 2, (green + 255) // 2, (blue + 255) // 2
    return colour, lighter, (red * 3 // 5, green * 3 // 5, blue * 3 // 5)
