"""A playfield whose cells are too small for pictures: scenery in pixels, and all else as its tile or glyph."""

from math import floor

from engine.frame.figures import Figure, Look
from engine.frame.frame import Frame
from engine.graphics.sprites import Layer
from engine.render.projection import Rect
from engine.terminal import pixels
from engine.terminal.canvas import Canvas
from engine.terminal.covers import Covers, bounds_of, hides, overlay_depth
from engine.terminal.glyphs import tile_of
from engine.terminal.sampler import blended, is_shape

BLOCKS = frozenset(map(chr, range(0x2580, 0x25A0)))  # a tile made of block characters shows no more than pixels do
TALLEST, WIDEST = 1.5, 5  # in characters. A larger sprite is drawn in pixels


def paint(canvas: Canvas, area: Rect, frame: Frame, figures: list[Figure]) -> Covers:
    emblems = [(figure, _emblem(figure.look, area, frame)) for figure in figures]
    covers = pixels.paint(canvas, area, frame, [figure for figure, text in emblems if not text])
    # Two rows of cells can share a row of characters, so the player is written last to stay visible.
    for figure, text in sorted(emblems, key=lambda each: each[0].look.layer == Layer.PLAYER):
        if text:
            _write(canvas, area, frame, figure, text, covers)
    return covers


def _write(canvas: Canvas, area: Rect, frame: Frame, figure: Figure, text: str, covers: Covers) -> None:
    """The top layer is in reverse video, which stands out with no colour too."""
    look, (x, y) = figure.look, frame.in_view(figure)
    col = floor(x * area.width / frame.size[0] - canvas.measure(text) / 2 + 0.5)
    row = floor(y * area.height / frame.size[1])
    cover = covers.get((floor(x * area.width / frame.size[0]), row))
    is_behind_a_panel = (
        cover
        and (is_shape(cover.look) or overlay_depth(cover.look))
        and hides(cover, figure, bounds_of(figure, frame), frame)
    )
    if 0 <= row < area.height and not is_behind_a_panel:
        covers |= {(col + each, row): figure for each in range(canvas.measure(text))}
        behind = canvas.cells[area.y + row][area.x + min(max(col, 0), area.width - 1)]
        paper = frame.background if behind.text == "▀" else behind.paper  # that cell has two colours
        ink = blended(look.colour, paper, look.tint[3])
        canvas.write(text, area.x + col, area.y + row, ink, paper, marked=look.layer == Layer.TOP, clip=area)


def _emblem(look: Look, area: Rect, frame: Frame) -> str:
    """The characters that stand for a look, or "" if pixels show the look better."""
    across, down = area.width / frame.size[0], area.height / frame.size[1]
    if frame.smooth or is_shape(look) or look.layer <= Layer.GROUND or frame.cell[0] * across < 1:
        return ""
    if look.size[0] * frame.zoom * across > WIDEST or look.size[1] * frame.zoom * down > TALLEST:
        return ""
    tile = tile_of(look, unicode=True)
    if look.layer <= Layer.SCENERY and BLOCKS.issuperset(tile):
        return ""
    return tile if tile and frame.cell[0] * across >= 2 else look.art.glyph
