"""Hands a Picture to `static/canvas.js`, as rows of numbers."""

from array import array
from functools import partial
from itertools import count

from engine.cache import cached
from engine.media.art import Bitmap
from engine.render.picture import Batch, Crowd, Inset, Picture
from engine.web.browser import Browser

# In place of a bitmap's number, in a row that starts a batch, starts an inset, or shrinks that into place.
CLIP, INSET, SHRINK = -1, -2, -3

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
        self._browser.draw(array("d", self._rows(picture)))

    def _rows(self, picture: Picture) -> list[float]:
        rows: list[float] = []
        for batch in picture.batches:
            if isinstance(batch, Inset):
                rows += (INSET, 0, 0, batch.picture.width, batch.picture.height, 0, 0, 0, 0, 0)
                rows += (*self._rows(batch.picture), SHRINK, *batch.rect, 0, 0, 0, 0, 0)
                continue
            rows += (CLIP, *batch.clip, 0, 0, 0, 0, 0)
            for each in batch.stamps:
                if isinstance(each, Crowd):
                    rows += self._rows_of(each)
                    self._shown = []  # arrays do not compare
                else:
                    rows += (self._send(each.bitmap).number, *each.rect, *each.tint, each.angle)
        return rows

    def _rows_of(self, crowd: Crowd) -> list[float]:
        import numpy as np

        kinds = [(self._send(kind.bitmap).number, *kind.rect, *kind.tint, 0) for kind in crowd.kinds]
        rows = np.array(kinds, float).take(crowd.numbers, 0)
        rows[:, 1:3], rows[:, -1] = crowd.corners, crowd.angles
        return list(rows.ravel().tolist())
