"""What is written under the board, where it covers nothing: the level's name, records, messages and notices."""

from engine.frame.frame import Frame
from engine.media import font
from engine.media.colours import Tint
from engine.render.pages.metrics import text_scale
from engine.render.pages.rows import shortened
from engine.render.picture import ACCENT, BACKDROP, MUTED, PANEL, TEXT, Picture
from engine.render.projection import Rect
from engine.render.view import View

PADDING = 3
MOST_HINT_LINES, MOST_NOTICE_LINES = 5, 9

Phrases = list[tuple[str, Tint]]


def height_of(picture: Picture, lines: int) -> int:
    return round((lines * font.LINE + PADDING) * text_scale(picture)) if lines else 0


def _width_of(picture: Picture) -> int:
    return int(picture.width / text_scale(picture))


def caption_lines(picture: Picture, view: View, frame: Frame) -> list[Phrases]:
    """The lines under the board. There is always at least one, so that a message does not resize the board."""
    width = _width_of(picture) - 8
    records = [part for each in view.records for part in ((f"   {each.label} ", MUTED), (each.text, TEXT))]
    first = [(shortened(frame.title, width - _measure(records)), ACCENT), *records]
    return [first, *([(line, MUTED)] for line in font.wrap(frame.hint, width)[:MOST_HINT_LINES])]


def _measure(line: Phrases) -> int:
    return sum(font.measure(text) + 1 for text, _ in line)


def paint_caption(picture: Picture, y: int, lines: list[Phrases], message: tuple[str, ...]) -> None:
    """A message replaces the first line, and shows as many of its parts as fit."""
    width, height = _width_of(picture), len(lines) * font.LINE + PADDING
    pen = picture.pen(Rect(0, y, picture.width, height_of(picture, len(lines))), width, height, text_scale(picture))
    if message:
        forms = (" · ".join(message[:parts]) for parts in range(len(message), 0, -1))
        text = next((each for each in forms if font.measure(each) < width - 24), shortened(message[0], width - 24))
        pen.fill((width - font.measure(text)) // 2 - 12, 1, font.measure(text) + 24, font.LINE + 1, ACCENT)
        lines = [[(text, BACKDROP)], *lines[1:]]
    for number, line in enumerate(lines):
        x = (width - _measure(line)) // 2
        for text, tint in line:
            pen.write(text, x, PADDING + number * font.LINE + bool(number), tint)
            x += font.measure(text) + 1


def notice_lines(picture: Picture, notice: str) -> tuple[str, ...]:
    return font.wrap(notice, _width_of(picture) - 8)[:MOST_NOTICE_LINES]


def paint_notice(picture: Picture, lines: tuple[str, ...], progress: float | None, y: int) -> None:
    """Paints a notice across the picture, at the scale of a page's text."""
    width, height, high = _width_of(picture), len(lines) * font.LINE + PADDING, height_of(picture, len(lines))
    pen = picture.pen(Rect(0, y, picture.width, high), width, height, text_scale(picture))
    pen.fill(-1, 0, width + 2, height, PANEL)
    pen.fill(-1, 0, (width + 2) * (1 if progress is None else progress), 1, ACCENT)
    for number, line in enumerate(lines):
        pen.write(line, width // 2, PADDING + 1 + number * font.LINE, align=0.5)
