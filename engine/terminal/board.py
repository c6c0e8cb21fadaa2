"""A game's Frame in a terminal: as glyphs where they fit and suit it, and otherwise as pixels."""

from collections.abc import Iterable
from math import ceil
from textwrap import wrap

from engine.media.colours import WHITE
from engine.render.figures import Figure, Look
from engine.render.frame import Frame
from engine.render.picture import ACCENT, MUTED, PANEL, TEXT
from engine.render.projection import Rect
from engine.systems.cues import Effect
from engine.systems.sprites import Layer
from engine.terminal import glyphs, pixels
from engine.terminal.canvas import Canvas, Style
from engine.terminal.sampling import FAINTEST


def smallest_size(frame: Frame, style: Style) -> tuple[int, int]:
    """In columns and rows, with the border and the status line."""
    return _size_in_pixels(frame, 1) if style.unicode else size_in_glyphs(frame)


def size_in_glyphs(frame: Frame) -> tuple[int, int]:
    cols, rows = glyphs.size_of(frame)
    return cols + 2, rows + 3


def _size_in_pixels(frame: Frame, pixels_per_cell: int) -> tuple[int, int]:
    scale = pixels_per_cell / min(frame.cell)
    return ceil(frame.size[0] * scale) + 2, ceil(frame.size[1] * scale / 2) + 1


def paint_board(canvas: Canvas, room: Rect, frame: Frame, effects: Iterable[Effect], *, alone: bool = True) -> None:
    """Unless it is `alone` on the screen, it shows only the playfield."""
    cols, rows = size_in_glyphs(frame)
    as_glyphs = cols <= room.width and rows <= room.height and not (frame.smooth and canvas.style.unicode)
    if not (as_glyphs or canvas.style.unicode):
        return
    width, height = glyphs.size_of(frame) if as_glyphs else pixels.fit(frame, room.width - 2, room.height - 1)
    rim = int(as_glyphs)  # pixels need every row, and so get no border above or below
    top = room.y + (room.height - height - 2 * rim - 1) // 2
    field = Rect(room.x + (room.width - width) // 2, top + rim + (not frame.status_below), width, height)

    effects = list(effects)
    shown = [
        Figure(0, each.x, each.y, Look(each.art, int(each.progress * len(each.art.frames)), layer=Layer.TOP))
        for each in effects
        if each.art and not each.sparks
    ]
    seen = [each for each in frame.figures if each.look.tint[3] >= FAINTEST]
    (glyphs if as_glyphs else pixels).paint(canvas, field, frame, [*seen, *shown])
    (canvas.border if as_glyphs else canvas.sides)(field)
    if not alone:
        return
    canvas.board = field, frame.corner, frame.size
    for effect in effects:
        _paint_text(canvas, field, frame, effect)
    for number, line in enumerate(frame.message):
        canvas.centre(f" {line} ", room, field.y + height * 2 // 5 + number, TEXT if number else ACCENT, PANEL)
    bottom = top + height + 2 * rim
    better = "" if as_glyphs else "{}x{} shows more".format(*map(max, _better_size(frame, field), room[2:]))
    _paint_status(canvas, field, bottom if frame.status_below else top, frame, better)
    for number, line in enumerate(wrap(frame.hint, room.width - 2), 1):
        canvas.centre(line, room, bottom + number, MUTED)


def _better_size(frame: Frame, field: Rect) -> tuple[int, int]:
    if not frame.smooth:
        return size_in_glyphs(frame)
    return _size_in_pixels(frame, 2 * field.height * min(frame.cell) // frame.size[1] + 1)


def _paint_text(canvas: Canvas, field: Rect, frame: Frame, effect: Effect) -> None:
    width = canvas.measure(effect.text)
    x = round((effect.x - frame.corner[0]) * field.width / frame.size[0] - width / 2)
    y = int((effect.y - frame.corner[1]) * field.height / frame.size[1]) - 1  # above whatever caused it
    x, y = max(min(x, field.width - width), 0), max(y, 0)
    canvas.write(effect.text, field.x + x, field.y + y, WHITE, frame.background, clip=field)


def _paint_status(canvas: Canvas, field: Rect, y: int, frame: Frame, better: str) -> None:
    """Readouts on the left and notes on the right, over the playfield, or wider if they need it."""
    readouts = "  ".join(f"{each.label} {each.text}" for each in frame.status)
    room = canvas.cols - canvas.measure(readouts) - 2
    notes = next(
        each for each in (f"{frame.title}  {better}".strip(), better, "") if canvas.measure(each) <= max(room, 0)
    )
    width = max(field.width, canvas.measure(f"{readouts}  {notes}"))
    x = max((canvas.cols - width) // 2, 0)
    canvas.write(readouts, x, y)
    canvas.write(notes, x + width - canvas.measure(notes), y, MUTED)
