"""Shapes and turned sprites, as near as a coarse grid of pixels or characters can show them."""

from collections.abc import Iterator
from math import ceil, floor

from engine.frame.figures import Figure, Look
from engine.frame.frame import Frame
from engine.media.colours import Colour, tinted
from engine.space.angles import direction

FAINTEST = 40  # a figure with less alpha than this, out of 255, is not drawn
BRIGHT_ENOUGH = 75  # the least brightness that shows in a terminal with no colour


def blended(colour: Colour, behind: Colour, alpha: int) -> Colour:
    red, green, blue = (back + (front - back) * alpha // 255 for front, back in zip(colour, behind, strict=True))
    return red, green, blue


def is_shape(look: Look) -> bool:
    return not look.art.name


def sample(figure: Figure, frame: Frame, cols: int, rows: int) -> Iterator[tuple[int, int, Colour]]:
    """Lays a grid over the view, and yields each square whose centre the figure covers, with the colour there.

    A figure counts as at least one square thick, so that a line stays unbroken.
    """
    look, bitmap, (x, y) = figure.look, figure.bitmap, frame.in_view(figure)
    wide, high, (cosine, sine) = frame.size[0] / cols, frame.size[1] / rows, direction(look.angle)
    width = max(look.size[0] * frame.zoom, abs(cosine) * wide, abs(sine) * high)
    height = max(look.size[1] * frame.zoom, abs(sine) * wide, abs(cosine) * high)
    across, down = (width * abs(cosine) + height * abs(sine)) / 2, (width * abs(sine) + height * abs(cosine)) / 2
    is_seen = False
    for row in range(max(floor((y - down) / high), 0), min(ceil((y + down) / high), rows)):
        for col in range(max(floor((x - across) / wide), 0), min(ceil((x + across) / wide), cols)):
            dx, dy = (col + 0.5) * wide - x, (row + 0.5) * high - y
            u, v = (dx * cosine + dy * sine) / width + 0.5, (dy * cosine - dx * sine) / height + 0.5
            if 0 <= u < 1 and 0 <= v < 1:
                at = 4 * (int(v * bitmap.height) * bitmap.width + int(u * bitmap.width))
                red, green, blue, alpha = bitmap.rgba[at : at + 4]
                if alpha > 127:
                    is_seen = True
                    yield col, row, tinted((red, green, blue), look.tint)
    if not (is_seen or look.seamless) and 0 <= x < frame.size[0] and 0 <= y < frame.size[1]:
        yield int(x / wide), int(y / high), look.colour
