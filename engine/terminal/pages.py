"""The shell's pages in a terminal."""

from functools import partial
from textwrap import wrap

from engine.render.pages.lists import key_lines
from engine.render.picture import ACCENT, EDGE, MUTED, PANEL, RAINBOW, TEXT
from engine.render.projection import Rect
from engine.render.view import Page
from engine.terminal.canvas import Canvas
from engine.terminal.rows import paint_keycaps, paint_rows, paint_scores, paint_tiles, row_heights

SMALLEST = 48, 16  # the columns and rows in which every page can be used
COLUMN, LEAST_PREVIEW = 30, 24  # the width of a front page's list, and the least width of the preview beside it
ASIDE, NARROW, WIDE = 28, 44, 76  # the widths inside a panel's border
FEWEST_ROWS = 4  # a panel always shows this many rows


def paint_front_page(canvas: Canvas, area: Rect, page: Page) -> Rect | None:
    """Returns the room that is left for a preview, if any is."""
    body = Rect(area.x + 2, 3, area.width - 4, area.height - 4)
    column = body if page.columns else body._replace(width=_column_width(page, body))
    letters = page.title.upper()
    step = 2 if 2 * len(letters) + len(page.subtitle) < column.width else 1
    for number, letter in enumerate(letters):
        canvas.write(letter, body.x + 1 + step * number, 1, RAINBOW[number % len(RAINBOW)])
    canvas.write(page.subtitle, body.x + 2 + step * len(letters), 1, ACCENT, clip=column._replace(y=1))
    canvas.write("─" * column.width, body.x, 2, EDGE)
    canvas.write(page.hint, body.x + 1, area.height - 1, MUTED)
    if page.columns:
        canvas.centre(" ".join(page.text), body, body.y, MUTED)
        paint_tiles(canvas, page, body._replace(y=body.y + 1, height=body.height - 2))
        canvas.centre(page.note, body, body.y + body.height - 1)
        return None
    _paint_column(canvas, page, column)
    left = column.x + column.width + 1
    return Rect(left, 0, area.width - left, area.height - 1) if column.width < body.width else None


def _column_width(page: Page, body: Rect) -> int:
    """The width of the list. If rows have lines under them, it is the least width at which every row fits."""
    if any(row.picture for row in page.rows):
        return body.width
    if not any(row.lines for row in page.rows):
        return COLUMN
    widths = range(COLUMN, body.width - LEAST_PREVIEW, 2)
    return next((each for each in widths if sum(row_heights(page, each)) <= body.height), body.width)


def _paint_column(canvas: Canvas, page: Page, column: Rect) -> None:
    text = [line for paragraph in page.text for line in wrap(paragraph, column.width - 2)]
    for y, line in enumerate(text, column.y):
        canvas.write(line, column.x + 1, y, TEXT, clip=column)
    top, end = column.y + len(text) + bool(text), column.y + column.height
    for_note = 0 if any(row.lines for row in page.rows) else 4
    y = paint_rows(canvas, page, column._replace(y=top, height=max(end - top - for_note, 2))) + 1
    for line in wrap(page.note, column.width - 2):
        canvas.write(line, column.x + 1, y, MUTED, clip=column)
        y += 1
    lines = min(len(page.scores) + 1, end - y - 2)
    if lines > 1:
        paint_scores(canvas, page, column._replace(y=end - lines - 1, height=lines))


def paint_panel(canvas: Canvas, area: Rect, page: Page) -> None:
    """Paints a page in a box. If the terminal is too short, the rows are split into pages, and then text is cut."""
    has_columns = any(row.value or row.detail for row in page.rows)
    width = min(ASIDE if page.aside else WIDE if page.keys or has_columns else NARROW, area.width - 2)
    title, *rest = wrap(page.title, width - 2) or [""]
    hint = wrap(page.hint, width) or [""]
    text = [*rest, *(line for paragraph in page.text for line in wrap(paragraph, width - 4))]
    notes = 2 * (has_columns and not page.keys)  # reserved, so that the box keeps its size
    above, keys = [*text, *[""] * bool(text)], _key_lines(page, width - 4)
    above += [*keys, *[""] * bool(keys)]
    room = (
        area.height - 3 - len(hint) - notes - bool(page.entry)
    )  # inside the border, and without the title and the hint
    rows = min(len(page.rows) + page.spare_rows, max(room - len(above), FEWEST_ROWS))
    if len(above) + rows > room:
        above = [*text, *keys][-(room - rows) :] if room > rows else []
    scores = min(len(page.scores) + 2, room - len(above) - rows) if page.scores else 0
    scores *= scores > 2
    gap = int(room - len(above) - rows - scores >= 2)

    height = 1 + 2 * gap + len(above) + bool(page.entry) + scores + rows + notes + len(hint)
    box = Rect(area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, width, height)
    canvas.fill(box, PANEL)
    canvas.border(box)
    canvas.centre(title, box, box.y, ACCENT)
    for y, line in enumerate(above, box.y + 1 + gap):
        canvas.centre(line, box, y)
    inner = Rect(box.x + 2, box.y + 1 + gap + len(above), width - 4, scores - 1)
    if page.entry:
        paint_keycaps(canvas, page.entry, inner)
        inner = inner._replace(y=inner.y + 1)
    if scores:
        paint_scores(canvas, page, inner)
    bottom = paint_rows(canvas, page, inner._replace(y=inner.y + scores, height=rows), centred=not has_columns)
    for y, line in enumerate(wrap(page.note, width - 6)[:notes], bottom + gap):
        canvas.write(line, box.x + 3, y, MUTED, clip=box)
    for y, line in enumerate(hint, box.y + height - len(hint)):
        canvas.centre(line, box, y, MUTED)


def _key_lines(page: Page, width: int) -> list[str]:
    """The page's keys as lines of one length, so that they stay in columns when centred."""
    helps = min(max((len(help) for help, _ in page.keys), default=0), width // 2)
    wraps = partial(wrap, width=helps), partial(wrap, width=width - helps - 2)
    lines = key_lines(page, lambda _, keys: helps + 2 + len(keys) < width // 2, *wraps)
    spelled = ["".join(f"{help:>{helps}}  {keys}".ljust(width // 2) for help, keys in line).rstrip() for line in lines]
    return [line.ljust(max(map(len, spelled))) for line in spelled]
