"""Buttons that stand for keys: a page's keypad, a toolbar, and the button that pauses a game."""

from collections.abc import Sequence
from math import ceil

from engine.media import font
from engine.render.pages.metrics import ROW, finger_height, text_scale
from engine.render.picture import ACCENT, BACKDROP, CARD, TEXT, Button, Pen, Picture
from engine.render.projection import Rect
from engine.render.view import Keycap, Page

WIDEST_TOOLBAR = 300


def paint_keycaps(picture: Picture, pen: Pen, caps: Sequence[Keycap], area: Rect, size: int = 1) -> None:
    """Paints one line of buttons, which share the area's width equally."""
    width = area.width // len(caps)
    for number, cap in enumerate(caps):
        x, y = area.x + (area.width - width * len(caps)) // 2 + number * width, area.y
        pen.fill(x + 1, y + 1, width - 2, area.height - 2, ACCENT if cap.is_marked else CARD)
        top, ink = y + (area.height - font.CAP_HEIGHT * size) // 2, BACKDROP if cap.is_marked else TEXT
        pen.write(cap.label, x + width // 2, top, ink, align=0.5, size=size)
        picture.buttons.append(Button(pen.rect(x, y, width, area.height), key=cap.key))


def _keypad_lines(page: Page, width: int, side: int) -> list[tuple[Keycap, ...]]:
    """The keypad in lines of about equal length. `side` is the least width of a key."""
    count = ceil(len(page.keypad) / ceil(len(page.keypad) / (width // side))) if page.keypad else 1
    return [page.keypad[start : start + count] for start in range(0, len(page.keypad), count)]


def entry_height(page: Page, width: int, side: int) -> int:
    return len(_keypad_lines(page, width, side)) * side + max(side, 20) + 6 if page.entry else 0


def paint_entry(picture: Picture, pen: Pen, page: Page, area: Rect, side: int) -> None:
    """Paints the letters that are being entered, and beneath them the keypad."""
    lines, large, middle = _keypad_lines(page, area.width, side), max(side, 20), area.x + area.width // 2
    wide = min((large + 4) * len(page.entry), area.width)
    paint_keycaps(picture, pen, page.entry, Rect(middle - wide // 2, area.y, wide, large), size=2)
    for number, line in enumerate(lines):
        wide = area.width // len(lines[0]) * len(line)
        paint_keycaps(picture, pen, line, Rect(middle - wide // 2, area.y + large + 3 + number * side, wide, side))


def toolbar_height(picture: Picture, toolbar: Sequence[Keycap]) -> int:
    return ceil(finger_height(picture) * text_scale(picture)) if toolbar else 0


def paint_toolbar(picture: Picture, toolbar: Sequence[Keycap], area: Rect) -> None:
    scale, height = text_scale(picture), finger_height(picture)
    width = min(int(area.width / scale), WIDEST_TOOLBAR, 80 * len(toolbar))
    paint_keycaps(picture, picture.pen(area, width, height, scale), toolbar, Rect(0, 0, width, height))


def paint_pause_button(picture: Picture) -> None:
    """It goes in the top right corner, or in the bottom right if the board reaches into that corner."""
    scale, field = text_scale(picture), picture.projection and picture.projection.field
    side = ceil(ROW * scale)
    area = Rect(picture.width - side, 0, side, side)
    if field and field.x + field.width > area.x and field.y < 2 * side:
        area = area._replace(y=picture.height - side)
    pen = picture.pen(area, ROW, ROW, scale)
    pen.fill(1, 1, ROW - 2, ROW - 2, CARD)
    for x in (4, 8):
        pen.fill(x, 4, 2, 6, TEXT)
    picture.buttons.append(Button(area, key="escape"))
