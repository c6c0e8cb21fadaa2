"""A page in a box, in pixels: over a game, or beside it."""

from engine.media import font
from engine.render.pages.keycaps import entry_height, paint_entry
from engine.render.pages.lists import KeyLine, key_lines
from engine.render.pages.metrics import ROW, SMALL_LINE, text_scale
from engine.render.pages.rows import paint_rows, paint_scores, row_heights
from engine.render.picture import ACCENT, MUTED, TEXT, Pen, Picture
from engine.render.projection import Rect
from engine.render.view import Page

ASIDE, NARROW, WIDE = 156, 220, 330  # a panel's widths
MARGIN, GAP = 8, 5
FEWEST_ROWS, FEWEST_SCORES = 6, 3  # always shown, however little height there is
KEY_GAP = 6


class Panel:
    """Works out how much of a page fits in a size given in font pixels, and then paints that."""

    def __init__(self, page: Page, most_width: int, most_height: int) -> None:
        self._page = page
        self._has_columns = any(row.value or row.detail for row in page.rows)
        wanted = ASIDE if page.aside else WIDE if page.keys or self._has_columns else NARROW
        self.width = max(min(wanted, most_width - 6), ASIDE)
        inner = self.width - 2 * MARGIN
        self._title_size = 2 if len(font.wrap(page.title, inner // 2)) <= 2 else 1
        self._title = font.wrap(page.title, inner // self._title_size)
        self._text = [line for paragraph in page.text for line in font.wrap(paragraph, inner - 8)]
        self._indent = min(max((font.measure(help) + KEY_GAP for help, _ in page.keys), default=0), inner // 2)
        self._keys = key_lines(
            page,
            lambda _, keys: self._indent + font.measure(keys) < inner // 2 - KEY_GAP,
            lambda help: (
                font.wrap(help, self._indent - KEY_GAP) if font.measure(help) > inner // 2 - KEY_GAP else [help]
            ),
            lambda keys: font.wrap(keys, inner - 4 - self._indent),
        )
        self._entry = entry_height(page, inner, ROW)
        self._hint = font.wrap(page.hint, inner)
        self._note_lines = (1 if page.keys else 3) * self._has_columns  # reserved, so that the box keeps its size
        blocks = len(self._text), len(self._keys), self._note_lines, len(self._hint)
        fixed = len(self._title) * 9 * self._title_size + sum(lines * SMALL_LINE + GAP for lines in blocks if lines)
        fixed += MARGIN + 2 * GAP + self._entry
        spare = most_height - 4 - fixed
        wanted = sum(row_heights(page, inner)) + ROW * page.spare_rows
        self._rows = min(wanted, ROW * max(spare // ROW, FEWEST_ROWS))
        scores = min(len(page.scores), max((spare - self._rows - GAP) // SMALL_LINE - 1, FEWEST_SCORES))
        self._scores = (scores + 1) * SMALL_LINE + GAP if scores else 0
        self.height = fixed + self._rows + self._scores

    def paint(self, picture: Picture, area: Rect) -> None:
        page, width, middle = self._page, self.width, self.width // 2
        pen, y = picture.pen(area, width, self.height, text_scale(picture)), MARGIN
        pen.box(0, 0, width, self.height)
        for line in self._title:
            pen.write(line, middle, y, ACCENT, align=0.5, size=self._title_size)
            y += 9 * self._title_size
        y += GAP
        for line in self._text:
            pen.write(line, MARGIN + 4 if page.keys else middle, y, align=0 if page.keys else 0.5)
            y += SMALL_LINE
        y += GAP * bool(self._text)
        for entries in self._keys:
            self._paint_keys(pen, entries, y)
            y += SMALL_LINE
        y += GAP * bool(self._keys)
        if self._entry:
            paint_entry(picture, pen, page, Rect(MARGIN, y, width - 2 * MARGIN, self._entry), ROW)
            y += self._entry
        inner = Rect(MARGIN, y, width - 2 * MARGIN, self._scores)
        if self._scores:
            paint_scores(pen, page, inner._replace(height=self._scores - GAP))
        rows = inner._replace(y=y + self._scores, height=self._rows)
        y = paint_rows(picture, pen, page, rows, centred=not self._has_columns) + GAP
        for number, line in enumerate(font.wrap(page.note, inner.width - 8)[: self._note_lines]):
            pen.write(line, MARGIN + 4, y + number * SMALL_LINE, MUTED)
        for number, line in enumerate(self._hint, -len(self._hint)):
            pen.write(line, middle, self.height - 2 + number * SMALL_LINE, MUTED, align=0.5)

    def _paint_keys(self, pen: Pen, entries: KeyLine, y: int) -> None:
        for side, (help, keys) in enumerate(entries):
            x = MARGIN + 4 + self._indent + side * (self.width // 2 - MARGIN)
            pen.write(help, x - KEY_GAP, y, MUTED, align=1)
            pen.write(keys, x, y, TEXT)
