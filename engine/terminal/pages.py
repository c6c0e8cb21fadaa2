"""The shell's pages in a terminal."""

from textwrap import wrap

from engine.render.picture import ACCENT, EDGE, MUTED, PANEL, RAINBOW, TEXT, Button
from engine.render.projection import Rect
from engine.render.view import Page
from engine.terminal.canvas import Canvas

SMALLEST = 48, 16  # the columns and rows in which every page can be used
COLUMN = 30  # of a front page's rows
VALUE = 14


def paint_front_page(canvas: Canvas, page: Page) -> Rect:
    """A page with room beside it for a preview. Returns that room."""
    width = min(canvas.cols, 120)
    left = (canvas.cols - width) // 2
    for number, letter in enumerate(page.title.upper()):
        canvas.write(letter, left + 3 + 2 * number, 1, RAINBOW[number % len(RAINBOW)])
    canvas.write("─" * COLUMN, left + 2, 2, EDGE)
    note = wrap(page.note, COLUMN - 2)
    bottom = _paint_rows(canvas, page, Rect(left + 2, 4, COLUMN, canvas.rows - 9))
    for number, line in enumerate(note[: canvas.rows - bottom - 2], 1):
        canvas.write(line, left + 3, bottom + number, MUTED)
    top = canvas.rows - len(page.scores) - 3
    if page.scores and top > bottom + len(note):
        canvas.write("Best scores", left + 3, top, ACCENT)
        for number, (who, points) in enumerate(page.scores, 1):
            canvas.write(
                f"{who:<10}{points:>{COLUMN - 12}}", left + 3, top + number, clip=Rect(left, 0, COLUMN + 2, canvas.rows)
            )
    canvas.write(page.hint, left + 3, canvas.rows - 1, MUTED)
    return Rect(left + COLUMN + 4, 0, width - COLUMN - 5, canvas.rows - 1)


def paint_panel(canvas: Canvas, page: Page, place: float) -> None:
    """A page in a box. Where rows are short the keys go two to a line, and then the text is cut."""
    has_values = any(row.value for row in page.rows)
    width = min(64 if page.keys or has_values else 40, canvas.cols - 2)
    text = [line for paragraph in page.text for line in wrap(paragraph, width - 4)]
    note = [*wrap(page.note, width - 4), "", ""][:2] if has_values else []  # always two, so that it never jumps
    room = canvas.rows - 6 - len(note)
    choices = min(len(page.rows), room)
    keys = _key_lines(page, 1)
    if len(text) + len(keys) + choices + 2 > room:
        keys = _key_lines(page, 2 if width > 60 else 1)
    above = [*text, *[""] * bool(text), *keys, *[""] * bool(keys)]
    above = above[max(len(above) - (room - choices), 0) :] if room > choices else []

    height = 4 + len(above) + choices + len(note)
    box = Rect((canvas.cols - width) // 2, 1 + round((canvas.rows - height - 2) * place), width, height)
    canvas.fill(box, PANEL)
    canvas.border(box)
    canvas.centre(page.title, box, box.y, ACCENT)
    for number, line in enumerate(above, 2):
        canvas.centre(line, box, box.y + number)
    rows = Rect(box.x + 2, box.y + 2 + len(above), width - 4, choices)
    bottom = _paint_rows(canvas, page, rows, centred=not has_values)
    for number, line in enumerate(note, 1):
        canvas.write(line, box.x + 3, bottom + number, MUTED, clip=box)
    canvas.centre(page.hint, box, box.y + height - 1, MUTED)


def _key_lines(page: Page, per_line: int) -> list[str]:
    """Lines of one length, so that they stay in columns when centred."""
    helps, keys = (max((len(pair[side]) for pair in page.keys), default=0) for side in (0, 1))
    entries = [f"{help:>{helps}}  {names:<{keys}}" for help, names in page.keys]
    lines = ["  ".join(entries[first : first + per_line]) for first in range(0, len(entries), per_line)]
    return [line.ljust(len(lines[0])) for line in lines]


def _paint_rows(canvas: Canvas, page: Page, area: Rect, *, centred: bool = False) -> int:
    """Draws the rows around the selected one, makes them buttons, and returns the y below them."""
    first = max(page.selected - area.height + 1, 0)
    shown = list(enumerate(page.rows))[first : first + area.height]
    for y, (number, row) in enumerate(shown, area.y):
        line = row.label.center(area.width) if centred else f" {row.label}".ljust(area.width)
        if row.value is not None:
            line = f"{line[: area.width - VALUE - 1]}◀{row.value:^{VALUE - 2}}▶ "
            canvas.buttons.append(Button(Rect(area.x + area.width - VALUE - 2, y, 4, 1), number, -1))
        chosen = number == page.selected
        canvas.write(line, area.x, y, ACCENT if chosen else TEXT, marked=chosen, clip=area)
        canvas.buttons.append(Button(Rect(area.x, y, area.width, 1), number, 1))
    return area.y + len(shown)
