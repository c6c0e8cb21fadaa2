"""A QR code in half blocks, with two rows of modules to a line."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from engine.render.picture import ACCENT, BACKDROP
from engine.render.projection import Rect
from engine.render.view import Page
from engine.terminal.canvas import Canvas

LEAST_PANEL = 40  # the columns that a page needs beside the code
_LIGHT, _DARK = (255, 255, 255), (0, 0, 0)


def in_half_blocks(code: Sequence[Sequence[bool]]) -> list[str]:
    """The light modules are the ink, so that the code is right on a dark terminal even without colour."""
    pairs = zip_longest(code[::2], code[1::2], fillvalue=[True] * len(code))
    return ["".join("█▄▀ "[top + 2 * bottom] for top, bottom in zip(*pair, strict=True)) for pair in pairs]


def paint_qr_code(canvas: Canvas, area: Rect, page: Page, panel: int) -> tuple[Rect, Page]:
    """Paints the page's code to the right of a panel that wants so many columns, if both fit.

    Returns the panel's area, and what is left to paint there. A link that the narrowed panel would break gets the
    top line instead, so that it can be copied in one piece.
    """
    side, lines = len(page.qr_code), in_half_blocks(page.qr_code)
    panel = min(panel, area.width - side - 1)
    if not (side and canvas.style.unicode) or panel < LEAST_PANEL or len(lines) >= area.height:
        return area, page
    if link := next((it for it in page.text if " " not in it and panel - 6 < len(it) <= area.width), ""):
        canvas.fill(area._replace(height=1), BACKDROP)
        canvas.centre(link, area, area.y, ACCENT)
        area = area._replace(y=area.y + 1, height=area.height - 1)
    left = area.x + (area.width - panel - side - 1) // 2
    for y, line in enumerate(lines, area.y + (area.height - len(lines)) // 2):
        canvas.write(line, left + panel + 1, y, _LIGHT, _DARK)
    return area._replace(x=left, width=panel), replace(page, text=tuple(it for it in page.text if it != link))
