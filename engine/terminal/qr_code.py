"""A QR code in half blocks, with two rows of modules to a line."""

from collections.abc import Sequence
from itertools import zip_longest

from engine.render.projection import Rect
from engine.terminal.canvas import Canvas

LEAST_PANEL = 40  # the columns that a page needs beside the code
_LIGHT, _DARK = (255, 255, 255), (0, 0, 0)


def in_half_blocks(code: Sequence[Sequence[bool]]) -> list[str]:
    """The light modules are the ink, so that the code is right on a dark terminal even without colour."""
    pairs = zip_longest(code[::2], code[1::2], fillvalue=[True] * len(code))
    return ["".join("█▄▀ "[top + 2 * bottom] for top, bottom in zip(*pair, strict=True)) for pair in pairs]


def paint_qr_code(canvas: Canvas, area: Rect, code: Sequence[Sequence[bool]], panel: int) -> Rect:
    """Paints the code to the right of a panel that wants so many columns, if both fit. Returns the panel's area."""
    lines, panel = in_half_blocks(code), min(panel, area.width - len(code) - 1)
    if not (code and canvas.style.unicode) or panel < LEAST_PANEL or len(lines) > area.height:
        return area
    left = area.x + (area.width - panel - len(code) - 1) // 2
    for y, line in enumerate(lines, area.y + (area.height - len(lines)) // 2):
        canvas.write(line, left + panel + 1, y, _LIGHT, _DARK)
    return area._replace(x=left, width=panel)
