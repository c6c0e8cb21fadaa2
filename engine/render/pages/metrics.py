"""How large a page's text and rows are on the screen in use."""

from math import ceil, floor

from engine.media import font
from engine.render.picture import Picture

WIDTH, HEIGHT = 340, 284  # in font pixels: the canvas that a desktop's pages are laid out for
ROW, SMALL_LINE = 14, 10  # in font pixels
LEAST_CAPITAL, FINGER = 9, 38  # in CSS pixels: the heights that can be read, and that a finger can hit
NARROWEST = 140  # in font pixels. On a screen that is smaller still, the text shrinks


def text_scale(picture: Picture) -> float:
    """Screen pixels per font pixel, for every page and message."""
    fit = min(picture.width / WIDTH, picture.height / HEIGHT)
    readable = ceil(LEAST_CAPITAL * picture.pixel_ratio / font.CAP_HEIGHT)
    return max(floor(fit) or fit, min(readable, min(picture.width, picture.height) // NARROWEST))


def is_small(picture: Picture) -> bool:
    """True if readable text leaves no room for a desktop's layout."""
    return text_scale(picture) > min(picture.width / WIDTH, picture.height / HEIGHT)


def finger_height(picture: Picture) -> int:
    """The height of a row or a button that is to be tapped, in font pixels."""
    return max(ceil(FINGER * picture.pixel_ratio / text_scale(picture)), ROW + 2)
