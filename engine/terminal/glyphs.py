"""A playfield as characters: a row for each row of cells, and two columns for a square cell."""

from math import floor

from wcwidth import iter_graphemes

from engine.frame.figures import PAPER, Figure, Look
from engine.frame.frame import Frame
from engine.media.art import Art
from engine.render.projection import Rect
from engine.terminal.canvas import Canvas
from engine.terminal.covers import OPAQUE, Covers
from engine.terminal.sampler import BRIGHT_ENOUGH, blended, is_shape, sample

_MIRRORED = str.maketrans("<>()[]{}/\\◀▶", "><)(][}{\\/▶◀")
_TURNED = str.maketrans(">v<^▶▼◀▲", "v<^>▼◀▲▶")
_ASCII_ARROWS = {"▶": ">", "▼": "v", "◀": "<", "▲": "^"}


def size_of(frame: Frame) -> tuple[int, int]:
    """The playfield's size in columns and rows."""
    return frame.size[0] // frame.cell[0] * _columns_per_cell(frame), frame.size[1] // frame.cell[1]


def _columns_per_cell(frame: Frame) -> int:
    return max(round(2 * frame.cell[0] / frame.cell[1]), 1)


def paint(canvas: Canvas, area: Rect, frame: Frame, figures: list[Figure]) -> Covers:
    canvas.fill(area, frame.background)
    covers: Covers = {}
    for figure in figures:
        is_flat = is_shape(figure.look) or figure.art.glyph == PAPER
        cells = (_fill_shape if is_flat else _write_sprite)(canvas, area, frame, figure)
        if figure.look.tint[3] >= OPAQUE:
            covers |= dict.fromkeys(cells, figure)
    return covers


def _write_sprite(canvas: Canvas, area: Rect, frame: Frame, figure: Figure) -> list[tuple[int, int]]:
    look, (x, y), across = figure.look, frame.in_view(figure), area.width / frame.size[0]
    tile = "" if frame.smooth else tile_of(look, canvas.style.unicode)
    text = tile or _spread(look, min(look.size[0] * frame.zoom * across, 4 * area.width), frame.smooth)
    # A thing that is narrower than its cell shows in the cell's first column, and can stand between two cells.
    col = floor(x * across - max(canvas.measure(text), 1 if frame.smooth else 2) / 2 + 0.5)
    ink = blended(look.colour, frame.background, look.tint[3])
    row = floor(y * area.height / frame.size[1])
    canvas.write(text, area.x + col, area.y + row, ink, clip=area)
    return [(col + each, row) for each in range(canvas.measure(text))]


def _fill_shape(canvas: Canvas, area: Rect, frame: Frame, figure: Figure) -> list[tuple[int, int]]:
    """Paints a shape as its cells' background, so that it shows behind characters. With no colour, uses a glyph."""
    dots, alpha = list(sample(figure, frame, area.width, area.height)), figure.look.tint[3]
    for col, row, colour in dots:
        behind = canvas.cells[area.y + row][area.x + col]
        paper = blended(colour, behind.paper, alpha)
        if alpha < OPAQUE and behind.text != " ":  # what is behind shows through
            canvas.cells[area.y + row][area.x + col] = behind._replace(
                ink=blended(colour, behind.ink, alpha), paper=paper
            )
        elif canvas.style.colour:
            canvas.write(figure.art.glyph * (not canvas.style.unicode) or " ", area.x + col, area.y + row, paper, paper)
        else:
            canvas.write(figure.art.glyph if max(paper) > BRIGHT_ENOUGH else " ", area.x + col, area.y + row)
    return [(col, row) for col, row, _ in dots]


def tile_of(look: Look, unicode: bool) -> str:
    """The sprite's tile, turned to face as the look does. Returns "" if there is no tile that can be shown."""
    tiles = look.art.tiles
    if not tiles:
        return ""
    tile = _oriented(tiles[look.frame % len(tiles)], look)
    return tile if unicode or all(map(str.isascii, tiles)) else _pointing(tile, _oriented(look.art.glyph, look))


def _pointing(tile: str, glyph: str) -> str:
    """Converts a tile of an arrow and another character to ASCII. The glyph replaces the other character."""
    if len(tile) != 2 or sum(each in _ASCII_ARROWS for each in tile) != 1:
        return ""
    return "".join(_ASCII_ARROWS.get(each, glyph or " ") for each in tile)


def _spread(look: Look, columns: float, smooth: bool) -> str:
    """The glyph once for a creature, or repeated across a sprite that is long or solid, like a wall."""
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
