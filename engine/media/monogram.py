"""Writes one letter on a picture, so that a thing can be told from others before anyone has drawn it."""

from itertools import product

from engine.errors import PlayfieldError
from engine.media.art import Bitmap
from engine.media.font import spell

BLACK, WHITE = bytes((0, 0, 0, 255)), bytes((255, 255, 255, 255))


def with_letter(picture: Bitmap, letter: str) -> Bitmap:
    """The letter is in the middle: black on a bright picture, and white on a dark one."""
    if not isinstance(letter, str) or len(spell(letter)) != 1:
        raise PlayfieldError(f"Its letter must be one character, and not {letter!r}.")
    mark, rgba = spell(letter)[0].bitmap, bytearray(picture.rgba)
    if mark.width > picture.width or mark.height > picture.height:
        raise PlayfieldError(f"It needs {mark.width} x {mark.height} pixels to hold the letter {letter!r}.")
    left, top = (picture.width - mark.width) // 2, (picture.height - mark.height) // 2
    middle = 4 * (picture.height // 2 * picture.width + picture.width // 2)
    ink = BLACK if max(rgba[middle : middle + 3]) > 150 else WHITE
    for y, x in product(range(mark.height), range(mark.width)):
        if mark.rgba[4 * (y * mark.width + x) + 3]:
            start = 4 * ((top + y) * picture.width + left + x)
            rgba[start : start + 4] = ink
    return picture._replace(rgba=bytes(rgba))
