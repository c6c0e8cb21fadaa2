"""Hands a Picture to `static/canvas.js`, as rows of numbers."""

from array import array

from engine.media.art import Bitmap
from engine.render.picture import Batch, Crowd, Inset, Picture
from engine.web.browser import Browser

MOST_BITMAPS = 6000  # kept between pictures
# In place of a bitmap's number, in a row that starts a batch, starts an inset, or shrinks that into place.
CLIP, INSET, SHRINK = -1, -2, -3


class CanvasPainter:
    """A row is a bitmap's number, a rectangle, a tint and an angle. The browser is sent each bitmap only once."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._numbers: dict[Bitmap, int] = {}
        self._shown: list[Batch | Inset] = []

    def draw(self, picture: Picture) -> None:
        if picture.batches == self._shown:
            return
        if len(self._numbers) > MOST_BITMAPS:
            self._numbers.clear()
            self._browser.forget_bitmaps()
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
                    rows += (self._number(each.bitmap), *each.rect, *each.tint, each.angle)
        return rows

    def _number(self, bitmap: Bitmap) -> int:
        number = self._numbers.get(bitmap)
        if number is None:
            number = self._numbers[bitmap] = len(self._numbers)
            self._browser.add_bitmap(number, bitmap.width, bitmap.height, bitmap.rgba)
        return number

    def _rows_of(self, crowd: Crowd) -> list[float]:
        import numpy as np

        kinds = [(self._number(kind.bitmap), *kind.rect, *kind.tint, 0) for kind in crowd.kinds]
        rows = np.array(kinds, float).take(crowd.numbers, 0)
        rows[:, 1:3], rows[:, -1] = crowd.corners, crowd.angles
        return list(rows.ravel().tolist())
