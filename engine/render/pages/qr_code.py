"""A page's QR code in pixels."""

from engine.cache import cached
from engine.media.art import Bitmap
from engine.render.picture import Pen
from engine.render.view import Page

MODULE = 2  # font pixels across
_DARK, _LIGHT = b"\0\0\0\xff", b"\xff\xff\xff\xff"


def qr_side(page: Page) -> int:
    """In font pixels. It is 0 if the page has no code."""
    return MODULE * len(page.qr_code)


def paint_qr_code(pen: Pen, page: Page, x: int, y: int) -> None:
    if page.qr_code:
        pen.stamp(_bitmap_of(page.qr_code), x, y, size=MODULE)


@cached(lambda bitmap, _: len(bitmap.rgba))
def _bitmap_of(code: tuple[tuple[bool, ...], ...]) -> Bitmap:
    return Bitmap(len(code), len(code), b"".join(_DARK if is_dark else _LIGHT for row in code for is_dark in row))
