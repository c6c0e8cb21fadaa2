"""A game's Frame in a terminal: as glyphs if they fit and things move by cells, or else as pixels."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil
from textwrap import wrap

from engine.frame.figures import Figure, Look
from engine.frame.frame import Frame, Readout
from engine.graphics.sprites import Layer
from engine.media.colours import WHITE
from engine.render.picture import ACCENT, BACKDROP, MUTED, TEXT
from engine.render.projection import Rect
from engine.render.view import View
from engine.systems.cues import Effect
from engine.terminal import emblems, glyphs, pixels
from engine.terminal.canvas import Board, Canvas, Style
from engine.terminal.sampler import FAINTEST
from engine.terminal.texts import write_texts


def smallest_size(frame: Frame, style: Style) -> tuple[int, int]:
    """The least columns and rows that show the frame, with any border and status line."""
    return _size_in_pixels(frame, 1) if style.unicode else size_in_glyphs(frame)


def size_in_glyphs(frame: Frame) -> tuple[int, int]:
    cols, rows = glyphs.size_of(frame)
    return (cols + 2, rows + 3) if frame.status_line else (cols, rows)


def _size_in_pixels(frame: Frame, pixels_per_cell: int) -> tuple[int, int]:
    scale = pixels_per_cell / min(frame.cell)
    cols, rows = ceil(frame.size[0] * scale), ceil(frame.size[1] * scale / 2)
    return (cols + 2, rows + 1) if frame.status_line else (cols, rows)


def is_in_glyphs(canvas: Canvas, room: Rect, frame: Frame) -> bool:
    cols, rows = size_in_glyphs(frame)
    return cols <= room.width and rows <= room.height and not (frame.smooth and canvas.style.unicode)


def paint_board(canvas: Canvas, room: Rect, view: View, frame: Frame, *, alone: bool = True) -> bool:
    """Returns False if the board does not fit. Unless `alone` is true, only the playfield is painted."""
    as_glyphs = is_in_glyphs(canvas, room, frame)
    inside = (room.width - 2, room.height - 1) if frame.status_line else (room.width, room.height)
    width, height = glyphs.size_of(frame) if as_glyphs else pixels.fit(frame, *inside)
    cols, rows = frame.size[0] // frame.cell[0], frame.size[1] // frame.cell[1]
    may_be_narrow = (view.overview or view.preview) and not (as_glyphs or frame.smooth)
    if may_be_narrow and cols + 2 <= room.width and rows + 3 <= room.height:
        # Use one column for each cell. Marking the frame as smooth turns off the two-column tiles.
        as_glyphs, width, height, frame = True, cols, rows, replace(frame, smooth=True)
    if not (as_glyphs or canvas.style.unicode):
        return False
    rim = int(as_glyphs)  # pixels need every row, and so get no border above or below
    top = room.y + (room.height - height) // 2
    if frame.status_line:
        top = room.y + (room.height - height - 2 * rim - 1) // 2 + rim + (not frame.status_below)
    field = Rect(room.x + (room.width - width) // 2, top, width, height)

    shown = [
        Figure(0, each.x, each.y, Look(each.art, int(each.progress * len(each.art.frames)), layer=Layer.TOP))
        for each in view.effects
        if each.art and not each.sparks
    ]
    squeeze = 0 if as_glyphs else pixels.squeeze_of(frame, field)
    seen = [each for each in frame.figures if each.look.tint[3] >= FAINTEST and each.look.menu_part != "band"]
    figures = [pixels.squeezed(each, frame, squeeze) for each in (*seen, *shown)]
    pictures = [each for each in figures if not each.look.lettering]
    covers = (glyphs if as_glyphs else emblems).paint(canvas, field, frame, pictures)
    write_texts(canvas, field, frame, figures, covers)
    if frame.status_line:
        (canvas.border if as_glyphs else canvas.sides)(field)
    if alone:
        canvas.board = Board(field, frame.corner, frame.size, squeeze)
        for effect in view.effects:
            _paint_text(canvas, field, frame, effect)
    if alone and not frame.status_line:
        _paint_banner(canvas, room, field, frame.message)
    elif alone:
        better = (
            "" if as_glyphs or view.page else "{}x{} shows more".format(*map(max, _better_size(frame, field), room[2:]))
        )
        _paint_words(canvas, room, field, rim, view, frame, better)
    return True


def _paint_banner(canvas: Canvas, room: Rect, field: Rect, message: tuple[str, ...]) -> None:
    lines = [line for text in message for line in wrap(text, room.width - 2)]
    width = max(map(canvas.measure, lines), default=0) + 2
    x, top = room.x + (room.width - width) // 2, field.y + max(field.height - len(lines), 0) * 2 // 5
    for y, line in enumerate(lines, top):
        canvas.fill(row := Rect(x, y, width, 1), BACKDROP)
        canvas.centre(line, row, y, ACCENT if y == top else TEXT)


def _paint_words(canvas: Canvas, room: Rect, field: Rect, rim: int, view: View, frame: Frame, better: str) -> None:
    """Writes the level's name, a message and the hint under the board, or in the status line if no row is free."""
    below = field.y + field.height + rim + frame.status_below
    status = room._replace(y=below - 1 if frame.status_below else field.y - rim - 1, height=1)
    if view.page:
        frame = replace(frame, title="", hint="")  # the page may show the title and the hint itself
    if below >= room.y + room.height:
        _paint_status(
            canvas, status, field.width, view, frame, [f"{frame.title}  {better}".strip(), frame.title, better]
        )
        return
    _paint_status(canvas, status, field.width, view, replace(frame, message=()), [better])
    if message := _spelled(canvas, frame.message, room.width):
        canvas.write(
            message, room.x + (room.width - canvas.measure(message)) // 2, below, ACCENT, marked=True, clip=room
        )
    else:
        canvas.centre(frame.title, room, below, ACCENT)
    for y, line in enumerate(wrap(frame.hint, room.width - 2), below + 1):
        canvas.centre(line, room, y, MUTED)


def _spelled(canvas: Canvas, message: tuple[str, ...], width: int) -> str:
    """Joins as many of the message's parts as fit in `width`, and at least the first."""
    forms = [f" {' - '.join(message[:parts])} " for parts in range(len(message), 0, -1)]
    return next((each for each in forms if canvas.measure(each) <= width), "".join(forms[-1:]))


def _better_size(frame: Frame, field: Rect) -> tuple[int, int]:
    if not frame.smooth:
        return size_in_glyphs(frame)
    return _size_in_pixels(frame, 2 * field.height * min(frame.cell) // frame.size[1] + 1)


def _paint_text(canvas: Canvas, field: Rect, frame: Frame, effect: Effect) -> None:
    width = canvas.measure(effect.text)
    x = round((effect.x - frame.corner[0]) * field.width / frame.size[0] - width / 2)
    y = int((effect.y - frame.corner[1]) * field.height / frame.size[1]) - 1  # one row above the effect's position
    x, y = max(min(x, field.width - width), 0), max(y, 0)
    canvas.write(effect.text, field.x + x, field.y + y, WHITE, frame.background, clip=field)


def _readouts(readouts: Iterable[Readout]) -> str:
    return "  ".join(f"{each.label} {each.text}" for each in readouts)


def room_for_a_message(canvas: Canvas, view: View) -> int:
    """The columns that a message can take beside the readouts."""
    return canvas.cols - canvas.measure(_readouts(view.frame.status if view.frame else ())) - 4


def _paint_status(canvas: Canvas, line: Rect, least: int, view: View, frame: Frame, notes: list[str]) -> None:
    """Readouts on the left, and a message or the first note that fits on the right. `least` is the least width."""
    left = _readouts(frame.status)
    right = _spelled(canvas, frame.message, line.width - canvas.measure(left) - 2)
    for record in view.records:
        longer = f"{left}  {_readouts([record])}".strip()
        left = longer if canvas.measure(f"{longer}  {right}".rstrip()) <= line.width else left
    right = right or next((each for each in notes if each and canvas.measure(f"{left}  {each}") <= line.width), "")
    width = min(max(least, canvas.measure(f"{left}  {right}" if right else left)), line.width)
    x, is_message = line.x + (line.width - width) // 2, bool(frame.message)
    canvas.write(left, x, line.y, clip=line)
    ink = ACCENT if is_message else MUTED
    canvas.write(right, x + width - canvas.measure(right), line.y, ink, marked=is_message, clip=line)
