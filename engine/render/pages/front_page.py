"""The menu's own pages in pixels. They spread over a window of any shape."""

from engine.media import font
from engine.render.pages.metrics import SMALL_LINE, text_scale
from engine.render.pages.rows import paint_rows, paint_scores, paint_tiles, row_heights, shortened
from engine.render.picture import ACCENT, EDGE, MUTED, RAINBOW, TEXT, Pen, Picture
from engine.render.projection import Rect
from engine.render.view import Page

TOP, BOTTOM = 42, 22  # the heights kept for the title and for the hint
LEAST_PREVIEW = 90


def paint_front_page(picture: Picture, area: Rect, page: Page) -> Rect | None:
    """Returns the room that is left for a preview, if any is."""
    scale = text_scale(picture)
    width, height = int(area.width / scale), int(area.height / scale)
    pen = picture.pen(area, width, height, scale)
    _paint_title(pen, page, width)
    pen.fill(6, height - BOTTOM + 3, width - 12, 1, EDGE)
    pen.write(page.hint, width // 2, height - BOTTOM + 9, MUTED, align=0.5)
    body = Rect(6, TOP, width - 12, height - TOP - BOTTOM)
    if page.columns:
        _paint_grid(picture, pen, page, body)
        return None
    column = body._replace(width=_column_width(page, body))
    _paint_column(picture, pen, page, column)
    left = column.x + column.width + 6
    return pen.rect(left, TOP - 2, width - 6 - left, body.height + 2) if column.width < body.width else None


def paint_rainbow(pen: Pen, title: str, x: int, y: int, size: int) -> int:
    """Writes each letter in the next colour, over a shadow. Returns the x after the last letter."""
    for number, letter in enumerate(title):
        red, green, blue = RAINBOW[number % len(RAINBOW)]
        pen.write(letter, x + 1, y + 2, (red // 3, green // 3, blue // 3, 255), size=size)
        pen.write(letter, x, y, (red, green, blue, 255), size=size)
        x += (font.measure(letter) + 1) * size
    return x


def _paint_title(pen: Pen, page: Page, width: int) -> None:
    title = page.title.upper()
    size = next((size for size in (3, 2) if font.measure(title) * size + font.measure(page.subtitle) < width - 28), 1)
    x = paint_rainbow(pen, title, 10, 29 - font.CAP_HEIGHT * size, size)
    pen.write(shortened(page.subtitle, width - x - 14), x + 8, 29 - font.CAP_HEIGHT, ACCENT)
    pen.fill(6, TOP - 6, width - 12, 1, EDGE)


def _column_width(page: Page, body: Rect) -> int:
    """The width of the list. If rows have lines under them, it is the least width at which every row fits."""
    least = min(max(body.width // 3, 124), 170)
    if any(row.picture for row in page.rows):
        return body.width
    if not any(row.lines for row in page.rows):
        return least
    widths = range(least + 20, body.width - LEAST_PREVIEW, 10)
    return next((each for each in widths if sum(row_heights(page, each)) <= body.height), body.width)


def _paint_column(picture: Picture, pen: Pen, page: Page, column: Rect) -> None:
    text = [line for paragraph in page.text for line in font.wrap(paragraph, column.width - 8)]
    for number, line in enumerate(text):
        pen.write(line, column.x + 4, column.y + 3 + number * SMALL_LINE, TEXT)
    top, end = column.y + len(text) * SMALL_LINE + 8 * bool(text), column.y + column.height
    for_note = 0 if any(row.lines for row in page.rows) else 4 * SMALL_LINE
    y = paint_rows(picture, pen, page, column._replace(y=top, height=end - top - for_note)) + 6
    for line in font.wrap(page.note, column.width - 8)[: max(end - y + 6, 0) // SMALL_LINE]:
        pen.write(line, column.x + 4, y, MUTED)
        y += SMALL_LINE
    lines = min(len(page.scores) + 1, (end - y - 4) // SMALL_LINE)
    if lines > 1:
        paint_scores(pen, page, column._replace(y=end - lines * SMALL_LINE, height=lines * SMALL_LINE))


def _paint_grid(picture: Picture, pen: Pen, page: Page, body: Rect) -> None:
    """Paints the page's text, its tiles, and then the note about the selected tile."""
    middle, end = body.x + body.width // 2, body.y + body.height
    pen.write(shortened(" ".join(page.text), body.width), middle, body.y, MUTED, align=0.5)
    paint_tiles(picture, pen, page, body._replace(y=body.y + 13, height=body.height - 28))
    pen.write(shortened(page.note, body.width), middle, end - 10, TEXT, align=0.5)
