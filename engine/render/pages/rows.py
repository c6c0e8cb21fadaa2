"""A page's rows, tiles and table of scores in pixels. Whatever can be chosen becomes a button."""

from math import ceil, floor

from engine.media import font
from engine.media.art import Art
from engine.render.pages.lists import ListPage, paginate, scores_in_sight
from engine.render.pages.metrics import ROW, SMALL_LINE
from engine.render.picture import ACCENT, BACKDROP, EDGE, MUTED, PANEL, TEXT, Button, Pen, Picture, Stamp
from engine.render.projection import Rect
from engine.render.view import PAGER, Page, Row

ICON = Rect(2, 1, 28, 22)  # the place of a row's picture
THUMBNAIL = 20  # the height of a tile's picture


def indent_of(row: Row) -> int:
    return ICON.x + ICON.width if row.picture else 0


def row_heights(page: Page, width: int) -> list[int]:
    def height_of(row: Row) -> int:
        text = ROW + sum(SMALL_LINE * len(font.wrap(line, width - 8 - indent_of(row))) + 1 for line in row.lines)
        return max(text, ICON.height + 3) if row.picture else text

    return [height_of(row) for row in page.rows]


def paint_art(pen: Pen, art: Art, area: Rect, whole_from: int = 1) -> None:
    """Centres the art in the area, as large as fits. From a scale of `whole_from` up, the scale is a whole number."""
    bitmap, room = art.frames[0], pen.rect(*area)
    fit = min(room.width / bitmap.width, room.height / bitmap.height)
    width, height = (max(round(side * (floor(fit) if fit >= whole_from else fit)), 1) for side in bitmap[:2])
    place = Rect(room.x + (room.width - width) // 2, room.y + (room.height - height) // 2, width, height)
    pen.stamps.append(Stamp(bitmap, place))


def paint_icon(pen: Pen, art: Art, x: int, y: int) -> None:
    """It has a dark ground of its own, so that it also shows on the selected row."""
    area = ICON._replace(x=x + ICON.x, y=y + ICON.y)
    pen.fill(*area, PANEL)
    paint_art(pen, art, Rect(area.x + 1, area.y + 1, area.width - 2, area.height - 2))


def tile_height(page: Page, thumbnail: int = THUMBNAIL) -> int:
    """The least that holds any of the page's tiles, with a picture of that height."""
    lines = SMALL_LINE * max(len(row.lines) for row in page.rows)
    return lines + ROW + (thumbnail if any(row.picture for row in page.rows) else 3)


def paint_rows(picture: Picture, pen: Pen, page: Page, area: Rect, *, centred: bool = False) -> int:
    """Returns the y below the rows."""
    (x, y, width, _), heights = area, row_heights(page, area.width)
    listed = paginate(heights, page.selected, area.height, ROW)
    for number in listed.shown:
        row, chosen = page.rows[number], number == page.selected
        if chosen:
            pen.fill(x, y, width, heights[number] - 1, ACCENT)
        if row.picture:
            paint_icon(pen, row.picture, x, y)
        text = Rect(x + indent_of(row), y, width - indent_of(row), ROW)
        if (arrow := _paint_row(pen, row, text, chosen=chosen, centred=centred)) is not None:
            picture.buttons.append(Button(pen.rect(arrow - 8, y, 24, heights[number]), number, -1))
        picture.buttons.append(Button(pen.rect(x, y, width, heights[number]), number, 1))
        y += heights[number]
    if not listed.label:
        return y
    _paint_pager(picture, pen, listed, page.selected, Rect(x, area.y + area.height - ROW, width, ROW))
    return area.y + area.height


def _paint_row(pen: Pen, row: Row, area: Rect, *, chosen: bool, centred: bool) -> int | None:
    """Returns the x of the row's left arrow, if the row has a value."""
    ink, faint = (BACKDROP, BACKDROP) if chosen else (TEXT, MUTED)
    left, right, y = area.x + 4, area.x + area.width - 4, area.y + 3
    detail = shortened(row.detail, area.width * 2 // 3)
    pen.write(detail, right, y, BACKDROP if chosen else ACCENT if row.lines else MUTED, align=1)
    end, arrow = right - font.measure(detail) - 4 * bool(detail), None
    if row.value is not None:
        arrow = right - max(min(area.width * 2 // 5, 66), font.measure(row.value) + 14)
        pen.write("◀", arrow, y, faint)
        pen.write(row.value, (arrow + right) // 2, y, ink, align=0.5)
        pen.write("▶", right, y, faint, align=1)
        end = arrow - 2
    pen.write(shortened(row.label, end - left), (left + right) // 2 if centred else left, y, ink, align=centred / 2)
    for number, line in enumerate((part for text in row.lines for part in font.wrap(text, right - left)), 1):
        pen.write(line, left, y + number * SMALL_LINE, faint)
    return arrow


def _paint_pager(picture: Picture, pen: Pen, listed: ListPage, selected: int, area: Rect) -> None:
    x, y, width, height = area
    pen.write(f"◀  {listed.label}  ▶", x + width // 2, y + 3, MUTED, align=0.5)
    for side, start in enumerate((listed.before, listed.after)):
        picture.buttons.append(Button(pen.rect(x + side * width / 2, y, width / 2, height), PAGER, start - selected))


def paint_tiles(picture: Picture, pen: Pen, page: Page, area: Rect) -> None:
    """Paints the rows as a grid of tiles. The last row leaves the page, and goes beneath the grid."""
    *tiles, last = page.rows
    columns, width = page.columns, area.width // page.columns
    lines, room = ceil(len(tiles) / columns), area.height - ROW
    height = max(tile_height(page), min(room // lines, width * 3 // 4))
    if tile_height(page, 3) <= room // lines < height:
        height = room // lines  # the pictures shrink, so that all the tiles stay on one page
    listed = paginate([height] * lines, min(page.selected, len(tiles) - 1) // columns, room, ROW)
    for number in range(listed.shown.start * columns, min(listed.shown.stop * columns, len(tiles))):
        x, y = area.x + number % columns * width, area.y + (number // columns - listed.shown.start) * height
        paint_tile(picture, pen, page, number, Rect(x, y, width, height))
    below = Rect(area.x + 1, area.y + room, width * columns - 2, ROW)
    if listed.label:
        by_tiles = listed._replace(before=listed.before * columns, after=listed.after * columns)
        _paint_pager(picture, pen, by_tiles, page.selected, below._replace(y=below.y - ROW))
    if chosen := page.selected == len(tiles):
        pen.fill(*below, ACCENT)
    _paint_row(pen, last, below, chosen=chosen, centred=True)
    picture.buttons.append(Button(pen.rect(*below), len(tiles), 1))


def paint_tile(picture: Picture, pen: Pen, page: Page, number: int, area: Rect) -> None:
    (x, y, width, height), tile, chosen = area, page.rows[number], number == page.selected
    thumbnail = min(height - ROW - SMALL_LINE * len(tile.lines), THUMBNAIL)
    top = y + max(height - tile_height(page), 0) // 2 + (2 if tile.picture else 4)
    pen.fill(x + 1, y, width - 2, height - 2, ACCENT if chosen else EDGE if tile.detail else PANEL)
    pen.write(f"{tile.label} {tile.detail}".strip(), x + width // 2, top, BACKDROP if chosen else ACCENT, align=0.5)
    if tile.picture:
        paint_art(pen, tile.picture, Rect(x + 3, top + 9, width - 6, thumbnail), whole_from=2)
        top += thumbnail + 1
    for down, line in enumerate(tile.lines, 1):
        ink = BACKDROP if chosen else TEXT if tile.detail else MUTED
        pen.write(shortened(line, width - 3), x + width // 2, top + down * SMALL_LINE, ink, align=0.5)
    picture.buttons.append(Button(pen.rect(*area), number, 1))


def paint_scores(pen: Pen, page: Page, area: Rect) -> None:
    """Paints the heading, and as many scores as fit."""
    x, y, width, height = area
    pen.write(page.scores_title, x + 4, y, MUTED)
    for number, place in enumerate(scores_in_sight(page, height // SMALL_LINE - 1), 1):
        (who, points), ink = page.scores[place], ACCENT if place == page.own_score else TEXT
        pen.write(who, x + 4, y + number * SMALL_LINE, ink)
        pen.write(points, x + width - 4, y + number * SMALL_LINE, ink, align=1)


def shortened(text: str, width: int) -> str:
    if font.measure(text) <= width:
        return text
    cuts = (f"{text[:length].rstrip()}…" for length in range(min(len(text), width // 2), 0, -1))
    return next((cut for cut in cuts if font.measure(cut) <= width), "")
