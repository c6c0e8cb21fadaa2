"""Hands a Picture to `static/canvas.js`, as rows of numbers."""

from array import array
from collections.abc import Iterator
from functools import partial
from itertools import count
from operator import add
from struct import Struct

from engine.cache import cached
from engine.media.art import Bitmap
from engine.render.picture import Batch, Crowd, Inset, Picture, Stamp
from engine.render.projection import Rect
from engine.web.browser import Browser

# In place of a bitmap's number, in a row that starts a batch, starts an inset, or shrinks that into place.
CLIP, INSET, SHRINK = -1, -2, -3
ROW, LEFT, TOP, ANGLE = 10, 1, 2, 9  # how many numbers a row has, and the places of three of them

_pack_row = Struct(f"{ROW}d").pack
_numbers = count()


class _SentBitmap:
    """A bitmap that the page holds for as long as this object lives."""

    def __init__(self, browser: Browser, bitmap: Bitmap) -> None:
        self._browser, self.number = browser, next(_numbers)
        browser.add_bitmap(self.number, *bitmap)

    def __del__(self) -> None:
        self._browser.forget_bitmap(self.number)


class CanvasPainter:
    """A row is a bitmap's number, a rectangle, a tint and an angle. The browser is sent each bitmap only once."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._send = cached(lambda _, bitmap: 2 * len(bitmap.rgba))(partial(_SentBitmap, browser))
        self._shown: list[Batch | Inset] = []

    def draw(self, picture: Picture) -> None:
        if picture.batches == self._shown:
            return
        self._shown = picture.batches
        self._browser.draw(array("d", b"".join(self._rows(picture))))

    def _rows(self, picture: Picture) -> Iterator[bytes]:
        for batch in picture.batches:
            if isinstance(batch, Inset):
                yield _command(INSET, Rect(0, 0, batch.picture.width, batch.picture.height))
                yield from self._rows(batch.picture)
                yield _command(SHRINK, batch.rect)
            else:
                yield _command(CLIP, batch.clip)
                yield from [
                    self._rows_of(each) if isinstance(each, Crowd) else self._row(each) for each in batch.stamps
                ]

    def _row(self, stamp: Stamp) -> bytes:
        return _pack_row(self._send(stamp.bitmap).number, *stamp.rect, *stamp.tint, stamp.angle)

    def _rows_of(self, crowd: Crowd) -> bytes:
        """Copies each stamp's row from its kind, and then fills in the columns that differ."""
        kinds = {number: self._row(crowd.kinds[number]) for number in set(crowd.numbers)}
        rows = array("d", b"".join(map(kinds.__getitem__, crowd.numbers)))
        rows[LEFT::ROW], rows[TOP::ROW] = array("d", crowd.lefts), array("d", crowd.tops)
        if any(crowd.angles):
            rows[ANGLE::ROW] = array("d", map(add, rows[ANGLE::ROW], crowd.angles))
        return rows.tobytes()


def _command(command: int, rect: Rect) -> bytes:
    return _pack_row(command, *rect, 0, 0, 0, 0, 0)
