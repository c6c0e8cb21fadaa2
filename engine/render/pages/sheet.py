"""A page as one column that scrolls, with rows that suit a finger. Any page fits any screen in this form."""

from collections.abc import Callable, Iterable
from functools import partial
from math import ceil
from typing import NamedTuple

from engine.media import font
from engine.media.colours import Tint
from engine.render.pages.front_page import paint_rainbow
from engine.render.pages.keycaps import entry_height, paint_entry
from engine.render.pages.metrics import SMALL_LINE, finger_height, text_scale
from engine.render.pages.rows import ICON, indent_of, paint_icon, paint_scores, paint_tile, tile_height
from engine.render.picture import ACCENT, BACKDROP, CARD, MUTED, TEXT, Batch, Button, Pen, Picture, Scroll
from engine.render.projection import Rect
from engine.render.view import Page, Row
from engine.space.arithmetic import clamp

WIDEST, MARGIN, INDENT, GAP = 380, 6, 6, 5
LEAST_TILE, LEAST_VALUE = 48, 38  # widths
ARROW = 18  # the width kept for each arrow beside a value


class _Block(NamedTuple):
    top: int
    height: int
    paint: Callable[[Pen, int], None]  # takes the block's top


class Sheet:
    """Lays a page out as a stack of blocks, in font pixels, and then paints the blocks that are in sight."""

    def __init__(self, picture: Picture, page: Page, most_width: int, *, is_front: bool) -> None:
        self._picture, self._page, self._finger = picture, page, finger_height(picture)
        self.width = min(most_width, WIDEST) - 2 * MARGIN
        self.height = MARGIN
        self._blocks: list[_Block] = []
        self._selected = 0, 0  # the top and the bottom of the selected row
        self._is_centred = not (is_front or any(row.value or row.detail for row in page.rows))
        self._add_title(is_front=is_front)
        self._add_text(page.text, TEXT)
        if page.entry:
            self._add(entry_height(page, self.width, self._finger), self._paint_entry)
        for number in range(self._add_tiles() if page.columns else 0, len(page.rows)):
            self._add_row(number, page.rows[number])
        self.height += GAP
        self.least_height = self.height  # down to the last row
        self._add_keys()
        if page.scores:
            self._add((len(page.scores) + 1) * SMALL_LINE + GAP, self._paint_scores)
        self._add_text([page.note if page.columns and page.hint else "", page.hint], MUTED)

    # Laying out

    def _add(self, height: int, paint: Callable[[Pen, int], None], *, is_selected: bool = False) -> None:
        self._blocks.append(_Block(self.height, height, paint))
        self._selected = (self.height, self.height + height) if is_selected else self._selected
        self.height += height

    def _add_title(self, *, is_front: bool) -> None:
        title = self._page.title.upper() if is_front else self._page.title
        size = 2 if len(font.wrap(title, (self.width - INDENT) // 2)) == 1 else 1
        for line in font.wrap(title, (self.width - INDENT) // size):
            self._add(9 * size + 2, partial(self._paint_title, line, size, is_front))
        self._add_text([self._page.subtitle], ACCENT)
        self.height += 2

    def _add_text(self, paragraphs: Iterable[str], tint: Tint) -> None:
        lines = [line for paragraph in paragraphs for line in font.wrap(paragraph, self.width - 2 * INDENT)]
        for line in lines:
            self._add(SMALL_LINE, partial(self._paint_line, line, tint))
        self.height += GAP if lines else 0

    def _add_row(self, number: int, row: Row) -> None:
        """A sheet has no room for a note about the selected row, so each row shows its own."""
        inner, detail, below = self.width - 2 * INDENT - indent_of(row), row.detail, [*row.lines]
        is_repeated = number and row.note == self._page.rows[number - 1].note
        below += [] if is_repeated else [row.note]
        if detail and font.measure(f"{row.label}  {detail}") > inner:
            detail, below = "", [detail, *below]
        values = font.wrap(row.value or "", inner // 2 - ARROW)
        dial = 0 if row.value is None else max([LEAST_VALUE, *map(font.measure, values)]) + 2 * ARROW
        labels = font.wrap(row.label, inner - max(dial - INDENT, 0))
        notes = [line for text in below for line in font.wrap(text, inner)]
        head = max(len(labels), len(values), 1)
        height = max((head + len(notes)) * SMALL_LINE + 10, self._finger, ICON.height + 6 if row.picture else 0)

        def paint(pen: Pen, top: int) -> None:
            is_selected = number == self._page.selected
            ink, faint = (BACKDROP, BACKDROP) if is_selected else (TEXT, MUTED)
            pen.fill(0, top + 1, self.width, height - 2, ACCENT if is_selected else CARD)
            y = top + (height - (head + len(notes)) * SMALL_LINE + 3) // 2
            for down, line in (*enumerate(labels), *enumerate(notes, head)):
                self._paint_line(line, ink if down < head else faint, pen, y + down * SMALL_LINE, indent=indent_of(row))
            if row.picture:
                paint_icon(pen, row.picture, 1, top + 2)
            pen.write(detail, self.width - INDENT, y, BACKDROP if is_selected else ACCENT, align=1)
            if dial:
                pen.write("◀", self.width - dial + INDENT, y, ink)
                pen.write("▶", self.width - INDENT, y, ink, align=1)
                for down, line in enumerate(values):
                    pen.write(line, self.width - dial // 2, y + down * SMALL_LINE, ink, align=0.5)
                self._add_button(pen.rect(self.width - dial - GAP, top, dial // 2 + GAP, height), number, -1)
            self._add_button(pen.rect(0, top, self.width, height), number, 1)

        self._add(height, paint, is_selected=number == self._page.selected)

    def _add_tiles(self) -> int:
        """Lays out all rows but the last as a grid, and returns how many those are."""
        tiles = self._page.rows[:-1]
        columns = min(self._page.columns, self.width // LEAST_TILE)
        height = max(tile_height(self._page), self._finger)

        def paint(numbers: range, pen: Pen, top: int) -> None:
            for column, number in enumerate(numbers):
                area = Rect(column * (self.width // columns), top, self.width // columns, height)
                paint_tile(self._picture, pen, self._page, number, area)

        for start in range(0, len(tiles), columns):
            numbers = range(start, min(start + columns, len(tiles)))
            self._add(height, partial(paint, numbers), is_selected=self._page.selected in numbers)
        return len(tiles)

    def _add_keys(self) -> None:
        left = self.width * 9 // 20

        def paint(helps: tuple[str, ...], keys: tuple[str, ...], pen: Pen, top: int) -> None:
            for down, line in enumerate(helps):
                pen.write(line, left - GAP, top + down * SMALL_LINE, MUTED, align=1)
            for down, line in enumerate(keys):
                pen.write(line, left, top + down * SMALL_LINE)

        for help, spelled in self._page.keys:
            helps, keys = font.wrap(help, left - GAP), font.wrap(spelled, self.width - left)
            self._add(max(len(helps), len(keys)) * SMALL_LINE, partial(paint, helps, keys))
        self.height += GAP if self._page.keys else 0

    # Painting

    def paint(self, area: Rect, *, from_the_top: bool, is_touched: bool) -> None:
        """Paints what is in sight, and notes in the picture how far the sheet is scrolled."""
        picture, scale = self._picture, text_scale(self._picture)
        spare = area.height - ceil(self.height * scale)
        picture.scroll = Scroll(self._offset(area.height, max(-spare, 0), is_touched=is_touched), max(-spare, 0))
        top = area.y - picture.scroll.offset + (0 if from_the_top else max(spare, 0) // 2)
        picture.batches.append(batch := Batch(area, []))
        pen = Pen(batch.stamps, area.x + int(area.width - self.width * scale) // 2, top, scale)
        first = len(picture.buttons)
        for block in self._blocks:
            if area.y - block.height * scale < top + block.top * scale < area.y + area.height:
                block.paint(pen, block.top)
        buttons = (each._replace(rect=each.rect.within(area)) for each in picture.buttons[first:])
        picture.buttons[first:] = [each for each in buttons if each.rect.height]
        if spare < 0:
            share = area.height / (area.height - spare)
            y = (area.y + picture.scroll.offset * share - top) / scale
            pen.fill(self.width + 2, y, 2, area.height * share / scale, MUTED)

    def _offset(self, room: int, most: int, *, is_touched: bool) -> int:
        """Until a pointer scrolls, the selection stays in sight. Keys take the sheet from its top to its end."""
        page, (top, bottom) = self._page, (each * text_scale(self._picture) for each in self._selected)
        if page.scroll is not None:
            return int(clamp(page.scroll, 0, most))
        wanted = 0 if is_touched else most * page.selected / max(len(page.rows) - 1, 1)
        return ceil(clamp(clamp(wanted, bottom - room, top), 0, most))

    def _add_button(self, rect: Rect, row: int, step: int) -> None:
        self._picture.buttons.append(Button(rect, row, step))

    def _paint_title(self, line: str, size: int, is_front: bool, pen: Pen, top: int) -> None:
        if is_front:
            paint_rainbow(pen, line, INDENT, top + 1, size)
        else:
            self._paint_line(line, ACCENT, pen, top + 1, size)

    def _paint_line(self, line: str, tint: Tint, pen: Pen, top: int, size: int = 1, indent: int = 0) -> None:
        x, align = (self.width // 2, 0.5) if self._is_centred else (INDENT + indent, 0)
        pen.write(line, x, top, tint, align=align, size=size)

    def _paint_entry(self, pen: Pen, top: int) -> None:
        paint_entry(self._picture, pen, self._page, Rect(0, top, self.width, 0), self._finger)

    def _paint_scores(self, pen: Pen, top: int) -> None:
        paint_scores(pen, self._page, Rect(2, top, self.width - 4, (len(self._page.scores) + 1) * SMALL_LINE))
