"""A playfield as characters: a row for each row of cells, and two columns for a square cell."""

from wcwidth import iter_graphemes

from engine.media.art import Art
from engine.render.figures import Figure, Look
from engine.render.frame import Frame
from engine.render.projection import Rect
from engine.terminal.canvas import Canvas

_MIRRORED = str.maketrans("<>()[]{}/\\◀▶", "><)(][}{\\/▶◀")
_TURNED = str.maketrans(">v<^▶▼◀▲", "v<^>▼◀▲▶")


def size_of(frame: Frame) -> tuple[int, int]:
    """In columns and rows."""
    return frame.size[0] // frame.cell[0] * _columns_per_cell(frame), frame.size[1] // frame.cell[1]


def _columns_per_cell(frame: Frame) -> int:
    return max(round(2 * frame.cell[0] / frame.cell[1]), 1)


def paint(canvas: Canvas, area: Rect, frame: Frame, figures: list[Figure]) -> None:
    canvas.fill(area, frame.background)
    across, down = area.width / frame.size[0], area.height / frame.size[1]
    for figure in figures:
        tile = "" if frame.smooth else tile_of(figure.look, canvas.style.unicode)
        text = tile or _spread(figure.look, figure.look.size[0] * frame.zoom * across, frame.smooth)
        width = canvas.measure(text)
        # A thing that is narrower than its cell shows in the cell's first column, and can stand between two cells.
        x = (figure.x - frame.corner[0]) * across - max(width, 1 if frame.smooth else 2) / 2
        y = (figure.y - frame.corner[1]) * down
        canvas.write(text, area.x + int((x + 0.5) // 1), area.y + int(y // 1), figure.art.colour, clip=area)


def tile_of(look: Look, unicode: bool) -> str:
    """The sprite's tile, facing the way that the look does, if it has one that can be shown."""
    tiles = look.art.tiles
    usable = tiles and (unicode or all(map(str.isascii, tiles)))
    return _oriented(tiles[look.frame % len(tiles)], look) if usable else ""


def _spread(look: Look, columns: float, smooth: bool) -> str:
    """The glyph: once for a creature, and from edge to edge for what is long or fills its cell, like a wall."""
    glyph, width = _oriented(look.art.glyph, look), round(columns)
    if glyph and smooth and width >= 4:
        return f"[{glyph * (width - 2)}]"
    return glyph * max(width, 1) if _is_solid(look.art) else glyph


def _is_solid(art: Art) -> bool:
    return 0 not in art.frames[0].rgba[3::4]


def _oriented(text: str, look: Look) -> str:
    if look.mirrored:
        text = "".join(reversed(list(iter_graphemes(text)))).translate(_MIRRORED)
    for _ in range((look.turns + round(look.angle / 90)) % 4):
        text = text.translate(_TURNED)
    return text
