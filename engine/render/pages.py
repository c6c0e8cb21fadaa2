"""The shell's pages in pixels."""

from engine.media import font
from engine.render.board import STATUS_HEIGHT
from engine.render.picture import ACCENT, BACKDROP, EDGE, MUTED, PANEL, RAINBOW, TEXT, Button, Pen, Picture
from engine.render.projection import Rect
from engine.render.view import Page

WIDTH, HEIGHT = 340, 284  # the canvas that every page fits
ROW = 15
MOST_ROWS = 12


def paint_front_page(picture: Picture, area: Rect, page: Page) -> Rect:
    """A page with room beside it for a preview. Returns that room."""
    pen = picture.pen(area, WIDTH, HEIGHT)
    x, title = 10, page.title.upper()
    size = 3 if font.measure(title) * 3 < WIDTH - 24 else 2
    for number, letter in enumerate(title):
        red, green, blue = RAINBOW[number % len(RAINBOW)]
        pen.write(letter, x + 1, 16, (red // 3, green // 3, blue // 3, 255), size=size)
        pen.write(letter, x, 14, (red, green, blue, 255), size=size)
        x += (font.measure(letter) + 1) * size
    pen.fill(6, 44, WIDTH - 12, 1, EDGE)
    bottom = _paint_rows(picture, pen, page, 6, 58, 112)
    for number, line in enumerate(font.wrap(page.note, 106)):
        pen.write(line, 10, bottom + 12 + number * font.LINE, MUTED)
    if page.scores:
        top = HEIGHT - 30 - (len(page.scores) + 1) * font.LINE
        pen.write("Best scores", 10, top, ACCENT)
        for number, (who, points) in enumerate(page.scores, 1):
            pen.write(who, 10, top + number * font.LINE)
            pen.write(points, 114, top + number * font.LINE, align=1)
    pen.fill(6, HEIGHT - 24, WIDTH - 12, 1, EDGE)
    pen.write(page.hint, WIDTH // 2, HEIGHT - 17, MUTED, align=0.5)
    return pen.rect(122, 48, 216, HEIGHT - 75)


def paint_panel(picture: Picture, area: Rect, page: Page, place: float) -> None:
    """A page in a box, over whatever was drawn before."""
    picture.pen(area, area.width, area.height).fill(
        0, 0, area.width, area.height, (*BACKDROP[:3], 50 if page.aside else 130)
    )
    roomy = page.keys or any(row.value for row in page.rows)
    width = 280 if roomy else 200
    text = [line for paragraph in page.text for line in font.wrap(paragraph, width - 28)]
    note_lines = 2 if any(row.value for row in page.rows) else 0  # kept free, so that the box never jumps
    blocks = (
        len(text) * font.LINE,
        len(page.keys) * font.LINE,
        min(len(page.rows), MOST_ROWS) * ROW,
        note_lines * font.LINE,
    )
    height = 50 + sum(block + 6 for block in blocks if block)
    canvas_height = max(HEIGHT, height + 4)
    pen = picture.pen(area, WIDTH, canvas_height)
    middle, left, y = WIDTH // 2, (WIDTH - width) // 2, round((canvas_height - height) * place)
    if page.aside and picture.projection:  # below the status line, which it would otherwise cut in half
        board_top = round((picture.projection.field.y - pen.rect(0, 0, 0, 0).y) / pen.scale)
        y = min(max(y, board_top + 4, STATUS_HEIGHT + 4), canvas_height - height)

    pen.box(left, y, width, height)
    pen.write(page.hint, middle, y + height - 14, MUTED, align=0.5)
    pen.write(page.title, middle, y + 10, ACCENT, align=0.5, size=2)
    y += 34
    for line in text:
        pen.write(line, *((left + 14, y) if roomy else (middle, y)), align=0 if roomy else 0.5)
        y += font.LINE
    y += 6 * bool(text)
    for help, keys in page.keys:
        pen.write(help, middle - 16, y, MUTED, align=1)
        pen.write(keys, middle - 6, y, TEXT)
        y += font.LINE
    y += 6 * bool(page.keys)
    y = _paint_rows(picture, pen, page, left + 14, y, width - 28, centred=not note_lines) + 6
    for number, line in enumerate(font.wrap(page.note, width - 36)[:note_lines]):
        pen.write(line, left + 18, y + number * font.LINE, MUTED)


def paint_notice(picture: Picture, area: Rect, notice: str, progress: float | None) -> None:
    """Along the bottom, a size smaller than a page's text where it can be."""
    scale = max(min(area.width // WIDTH, area.height // HEIGHT) - 1, 1)
    width = area.width // scale
    lines = font.wrap(notice, width - 8)[:6]
    height = len(lines) * font.LINE + 3
    pen = picture.pen(Rect(0, area.height - height * scale, area.width, height * scale), width, height)
    pen.fill(-1, 0, width + 2, height, PANEL)
    pen.fill(-1, 0, (width + 2) * (1 if progress is None else progress), 1, ACCENT)
    for number, line in enumerate(lines):
        pen.write(line, 4, 3 + number * font.LINE)


def _paint_rows(picture: Picture, pen: Pen, page: Page, x: int, y: int, width: int, centred: bool = False) -> int:
    """Draws the rows around the selected one, makes them buttons, and returns the y below them."""
    first = max(page.selected - MOST_ROWS + 1, 0)
    for number, row in list(enumerate(page.rows))[first : first + MOST_ROWS]:
        chosen = number == page.selected
        ink = BACKDROP if chosen else TEXT
        if chosen:
            pen.fill(x, y, width, ROW - 1, ACCENT)
        pen.write(row.label, x + (width // 2 if centred else 4), y + 3, ink, align=0.5 if centred else 0)
        if row.value is not None:
            right = x + width - 4
            left = right - max(min(width // 2, 66), font.measure(row.value) + 14)
            pen.write("◀", left, y + 3, ink if chosen else MUTED)
            pen.write(row.value, (left + right) // 2, y + 3, ink, align=0.5)
            pen.write("▶", right, y + 3, ink if chosen else MUTED, align=1)
            picture.buttons.append(Button(pen.rect(left - 8, y, 24, ROW), number, -1))
        picture.buttons.append(Button(pen.rect(x, y, width, ROW), number, 1))
        y += ROW
    return y
