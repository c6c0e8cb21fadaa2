"""A page's rows, tiles and table of scores in a terminal. Whatever can be chosen becomes a button."""

from collections.abc import Sequence
from itertools import product
from math import ceil
from textwrap import wrap

from engine.frame.figures import Look
from engine.media.art import Bitmap
from engine.media.colours import Colour
from engine.render.pages.lists import ListPage, paginate, scores_in_sight
from engine.render.picture import ACCENT, BACKDROP, EDGE, MUTED, PANEL, TEXT, Button
from engine.render.projection import Rect
from engine.render.view import PAGER, Keycap, Page, Row
from engine.terminal.canvas import Canvas
from engine.terminal.glyphs import tile_of

VALUE = 12  # the columns that a row's value takes, with its arrows
THUMBNAIL = 5  # the fewest rows in which the selected tile's picture is shown
ICON = 4  # the columns that a row's picture takes


def row_heights(page: Page, width: int) -> list[int]:
    return [1 + len(_lines_of(row, width)) for row in page.rows]


def _lines_of(row: Row, width: int) -> list[str]:
    return [part for line in row.lines for part in wrap(line, width - 4 - (ICON if row.picture else 0))]


def paint_rows(canvas: Canvas, page: Page, area: Rect, *, centred: bool = False) -> int:
    """Returns the y below the rows."""
    (x, y, width, _), heights = area, row_heights(page, area.width)
    listed = paginate(heights, page.selected, area.height, 1)
    for number in listed.shown:
        row, chosen = page.rows[number], number == page.selected
        end = f"{row.detail[: width * 2 // 3]} " if row.value is None else f"◀{row.value:^{VALUE - 2}}▶ "
        indent = ICON if row.picture else 0
        if row.picture:
            look = Look(row.picture)
            canvas.write(tile_of(look, canvas.style.unicode) or look.art.glyph * 2, x + 1, y, look.colour)
        _paint_label(canvas, row.label, Rect(x + indent, y, width - indent, 1), chosen=chosen, centred=centred)
        start = x + width - canvas.measure(end)
        canvas.write(f" {end}" * bool(end.strip()), start - 1, y, ACCENT if chosen else TEXT, marked=chosen, clip=area)
        for down, line in enumerate(_lines_of(row, width), 1):
            canvas.write(line, x + max(indent + 1, 3), y + down, TEXT if chosen else MUTED, clip=area)
        if row.value is not None:
            canvas.buttons.append(Button(Rect(start - 1, y, 4, 1), number, -1))
        canvas.buttons.append(Button(Rect(x, y, width, heights[number]), number, 1))
        y += heights[number]
    if not listed.label:
        return y
    _paint_pager(canvas, listed, page.selected, Rect(x, area.y + area.height - 1, width, 1))
    return area.y + area.height


def _paint_label(canvas: Canvas, label: str, area: Rect, *, chosen: bool, centred: bool) -> None:
    indent = max(area.width - canvas.measure(label), 0) // 2 if centred else 1
    line = " " * indent + label + " " * area.width
    canvas.write(line, area.x, area.y, ACCENT if chosen else TEXT, marked=chosen, clip=area)


def _paint_pager(canvas: Canvas, listed: ListPage, selected: int, area: Rect) -> None:
    canvas.centre(f"◀  {listed.label}  ▶", area, area.y, MUTED)
    half = area.width // 2
    for side, start in enumerate((listed.before, listed.after)):
        canvas.buttons.append(Button(Rect(area.x + side * half, area.y, half, 1), PAGER, start - selected))


def paint_tiles(canvas: Canvas, page: Page, area: Rect) -> None:
    """Paints the rows as a grid of tiles. The last row leaves the page, and goes beneath the grid."""
    *tiles, last = page.rows
    columns, width = page.columns, area.width // page.columns
    lines, room = ceil(len(tiles) / columns), area.height - 1
    height = 1 + max(len(tile.lines) for tile in tiles)
    picture = page.rows[page.selected].picture if canvas.style.unicode and canvas.style.colour else None
    step = height + (lines * (height + 1) + (THUMBNAIL if tiles[0].picture else 0) <= room)
    if picture and (spare := room - lines * step) >= THUMBNAIL:
        _paint_thumbnail(canvas, picture.frames[0], Rect(area.x, area.y + lines * step, area.width, spare))
    listed = paginate([step] * lines, min(page.selected, len(tiles) - 1) // columns, room, 1)
    for number in range(listed.shown.start * columns, min(listed.shown.stop * columns, len(tiles))):
        x, y = area.x + number % columns * width, area.y + (number // columns - listed.shown.start) * step
        tile, chosen, box = tiles[number], number == page.selected, Rect(x, y, width - 1, height)
        canvas.fill(box, EDGE if tile.detail else PANEL)
        for down, line in enumerate((f"{tile.label} {tile.detail}".strip(), *tile.lines, *[""] * height)[:height]):
            ink = ACCENT if chosen or not down else TEXT if tile.detail else MUTED
            whole = line if len(line) <= box.width else ""  # a cut number would mislead, and the note shows it whole
            canvas.write(whole.center(box.width), x, y + down, ink, marked=chosen, clip=box)
        canvas.buttons.append(Button(box, number, 1))
    below = Rect(area.x, area.y + room, width * columns - 1, 1)
    if listed.label:
        by_tiles = listed._replace(before=listed.before * columns, after=listed.after * columns)
        _paint_pager(canvas, by_tiles, page.selected, below._replace(y=below.y - 1))
    _paint_label(canvas, last.label, below, chosen=page.selected == len(tiles), centred=True)
    canvas.buttons.append(Button(below, len(tiles), 1))


def _paint_thumbnail(canvas: Canvas, bitmap: Bitmap, area: Rect) -> None:
    """A tile is too small for its picture, so the selected tile's goes under the grid, two pixels to a character."""
    scale = min(area.width / bitmap.width, 2 * area.height / bitmap.height, 1)
    cols, rows = max(int(bitmap.width * scale), 1), max(int(bitmap.height * scale), 1)

    def colour_at(col: int, row: int) -> Colour:
        at = 4 * (row * bitmap.height // rows * bitmap.width + col * bitmap.width // cols)
        return (bitmap.rgba[at], bitmap.rgba[at + 1], bitmap.rgba[at + 2]) if row < rows else BACKDROP[:3]

    left, top = area.x + (area.width - cols) // 2, area.y + (area.height - ceil(rows / 2)) // 2
    for row, col in product(range(0, rows, 2), range(cols)):
        canvas.write("▀", left + col, top + row // 2, colour_at(col, row), colour_at(col, row + 1))


def paint_scores(canvas: Canvas, page: Page, area: Rect) -> None:
    """Paints the heading, and as many scores as fit. The player's own score is marked without colour."""
    canvas.write(page.scores_title, area.x + 1, area.y, MUTED, clip=area)
    for y, place in enumerate(scores_in_sight(page, area.height - 1), area.y + 1):
        (who, points), is_own = page.scores[place], place == page.own_score
        line = f"{'▶' if is_own else ' '}{who:<10}{points:>{area.width - 12}}"
        canvas.write(line, area.x, y, ACCENT if is_own else TEXT, clip=area)


def paint_keycaps(canvas: Canvas, caps: Sequence[Keycap], area: Rect) -> None:
    """Paints a centred line of buttons. Brackets mark one without colour."""
    labels = [f"[{cap.label}]" if cap.is_marked else f" {cap.label} " for cap in caps]
    x = area.x + (area.width - canvas.measure(" ".join(labels))) // 2
    for cap, label in zip(caps, labels, strict=True):
        canvas.write(label, x, area.y, ACCENT if cap.is_marked else TEXT, EDGE)
        canvas.buttons.append(Button(Rect(x, area.y, canvas.measure(label), 1), key=cap.key))
        x += canvas.measure(label) + 1
