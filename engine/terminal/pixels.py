"""A playfield as half-block pixels, two to a character."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import floor

from engine.cache import cached
from engine.frame.figures import PAPER, Figure
from engine.frame.frame import Frame
from engine.graphics.sprites import Layer
from engine.media.art import Bitmap
from engine.media.colours import Colour, shades_of, tinted
from engine.render.projection import Rect
from engine.terminal.canvas import Canvas, Character, printable
from engine.terminal.covers import OPAQUE, Covers
from engine.terminal.glyphs import tile_of
from engine.terminal.sampler import BRIGHT_ENOUGH, blended, is_shape, sample

MOST_STRETCH = 1.4  # how much the board may be widened, to give each cell a whole number of columns
SOLID_ENOUGH = 0.3  # the fraction of a pixel that a sprite must cover to show there
LARGEST_TILE = 64  # pixels along a side. Larger scenery is sampled, which is quicker than shrinking it
TILE_COLUMNS = 3  # a sprite needs this many columns to have its tile printed on it
MOST_SQUEEZE = 0.8  # with fewer terminal rows than this for each row of cells, the playfield is squeezed evenly
DOT_BYTES = 140

Dot = tuple[int, int, Colour]  # a column, a row of pixels and a colour
Labels = dict[tuple[int, int], tuple[str, Colour]]  # a character and its colour, by column and row


def fit(frame: Frame, cols: int, rows: int) -> tuple[int, int]:
    """The playfield's size when it is fitted into `cols` and `rows`."""
    (width, height), cells = frame.size, frame.size[0] // frame.cell[0]
    scale = min(cols / width, 2 * rows / height)
    if _has_tile_sized_cells(frame, width * scale) and 2 < frame.cell[1] * scale < 3:
        scale = 2 / frame.cell[1]  # or some cells would lie across two characters, and fill neither
    whole = min(cols, floor(width * scale * MOST_STRETCH)) // cells * cells
    return max(whole if whole >= width * scale else round(width * scale), 1), max(round(height * scale / 2), 1)


def _has_tile_sized_cells(frame: Frame, cols: float) -> bool:
    return frame.smooth and cols * frame.cell[0] / frame.size[0] >= TILE_COLUMNS


def paint(canvas: Canvas, area: Rect, frame: Frame, figures: list[Figure]) -> Covers:
    width, height = area.width, area.height * 2
    pixels = [[frame.background] * width for _ in range(height)]
    labels: Labels = {}
    covers: Covers = {}
    for figure in figures:
        look, alpha = figure.look, figure.look.tint[3]
        if look.art.glyph == PAPER and not canvas.style.colour:
            continue  # with no colour, a backdrop would hide everything in front of it
        dots, tile = _dots_and_tile(canvas, area, frame, figure)
        for col, row, colour in dots:
            pixels[row][col] = colour if alpha == 255 else blended(colour, pixels[row][col], alpha)
            if alpha > 127 and look.layer > Layer.GROUND:  # a label must not hide a figure in front, such as a ball
                labels.pop((col, row // 2), None)
                if alpha >= OPAQUE:
                    covers[col, row // 2] = figure
        labels |= tile
    for row in range(area.height):
        pairs = zip(pixels[2 * row], pixels[2 * row + 1], strict=True)
        canvas.cells[area.y + row][area.x : area.x + width] = [_cell(*pair, canvas.style.colour) for pair in pairs]
    for (col, row), (character, colour) in labels.items():
        canvas.write(character, area.x + col, area.y + row, colour, (0, 0, 0), marked=True, clip=area)
    return covers


def squeeze_of(frame: Frame, area: Rect) -> float:
    """Where the terminal is a few rows short, the upper half of the playfield is stretched by this share.

    The lower half is squeezed as much. An even squeeze would put two rows of cells in one row of characters, which has
    room for the tiles of only one.
    """
    share = area.height * frame.cell[1] / frame.size[1]
    is_short = MOST_SQUEEZE <= share < 1 and _has_tile_sized_cells(frame, area.width)
    is_tiled = any(look.seamless for look in frame.figures.looks)  # squeezing would open gaps between a map's tiles
    return 1 / share - 1 if is_short and not is_tiled else 0


def squeezed(figure: Figure, frame: Frame, squeeze: float) -> Figure:
    y, middle = frame.in_view(figure)[1], frame.size[1] / 2
    if not squeeze or figure.look.size[1] * frame.zoom > middle:  # a backdrop must still reach both edges
        return figure
    return figure._replace(y=figure.y + (middle - abs(y - middle)) * squeeze)


def _dots_and_tile(canvas: Canvas, area: Rect, frame: Frame, figure: Figure) -> tuple[Iterable[Dot], Labels]:
    look = figure.look
    is_plain = not (look.angle or is_shape(look)) and max(look.size) * frame.zoom <= max(frame.size)
    if not is_plain or (look.seamless and max(figure.bitmap.width, figure.bitmap.height) > LARGEST_TILE):
        return sample(figure, frame, area.width, 2 * area.height), {}
    return (_seamless(area, frame, figure), {}) if look.seamless else _upright(canvas, area, frame, figure)


def _upright(canvas: Canvas, area: Rect, frame: Frame, figure: Figure) -> tuple[list[Dot], Labels]:
    """The pixels of a sprite that is not turned, and its tile if there is room for that."""
    look, (x, y), main = figure.look, frame.in_view(figure), figure.art.colour
    across, down = area.width / frame.size[0], 2 * area.height / frame.size[1]
    wide, high = look.size[0] * frame.zoom * across, look.size[1] * frame.zoom * down
    if look.layer <= Layer.SCENERY and 1 <= wide < 3 and high < 1.75:
        # At a size where each thing is a dot, scenery is dimmed so that what moves stands out.
        high, main = 1, shades_of(main)[2]
        if not canvas.style.colour:
            wide = 1
    cols, rows, middle = _span(x * across, wide), _span(y * down, high), floor(y * down / 2)
    labels: Labels = {}
    # A few pixels cannot carry an emblem, so a tile is printed on what is wide enough for it.
    if frame.smooth and len(cols) >= TILE_COLUMNS and (tile := tile_of(look, unicode=True)):
        if len(rows) <= 2 or high < 2.5:  # fill the whole character, or the tile would stick out of the sprite
            rows = range(2 * middle, 2 * middle + 2)
        place = cols.start + (len(cols) - canvas.measure(tile)) // 2
        for character, columns in printable(tile, True):
            labels[place, middle] = character, look.colour
            place += columns
    seam = len(cols) - 1 if len(cols) >= 4 and look.layer <= Layer.SCENERY and not canvas.style.colour else None
    dots = [
        (cols[col], rows[row], frame.background if col == seam else tinted(colour, look.tint))
        for col, row, colour in _shrunk(figure.bitmap, len(cols), len(rows), main)
        if 0 <= cols[col] < area.width and 0 <= rows[row] < 2 * area.height
    ]
    return dots, labels


def _seamless(area: Rect, frame: Frame, figure: Figure) -> Iterator[Dot]:
    """The pixels of a map's tile, which meets its neighbours at any size."""
    look, (x, y) = figure.look, frame.in_view(figure)
    across, down = area.width / frame.size[0], 2 * area.height / frame.size[1]
    cols = _covered(x * across, look.size[0] * frame.zoom * across)
    rows = _covered(y * down, look.size[1] * frame.zoom * down)
    for col, row, colour in _shrunk(figure.bitmap, len(cols), len(rows), None):
        if 0 <= cols[col] < area.width and 0 <= rows[row] < 2 * area.height:
            yield cols[col], rows[row], tinted(colour, look.tint)


def _span(centre: float, size: float) -> range:
    """The pixels along one axis. A small sprite keeps one size as it moves, and a large one meets its neighbours."""
    if size < 1.75:
        start = floor(centre - max(round(size), 1) / 2 + 0.5)
        return range(start, start + max(round(size), 1))
    return _covered(centre, size)


def _covered(centre: float, size: float) -> range:
    """The pixels whose centres lie in the span. The extra millionth keeps rounding from parting neighbours."""
    return range(floor(centre - size / 2 + 0.500001), floor(centre + size / 2 + 0.500001))


@cached(lambda dots, bitmap, *_: DOT_BYTES * len(dots) + len(bitmap.rgba))
def _shrunk(bitmap: Bitmap, width: int, height: int, main: Colour | None) -> list[Dot]:
    """Shrinks a bitmap. Each pixel takes the commonest colour under it, since a blend looks muddy.

    A sprite keeps at least one pixel. At four rows or fewer it is all in its `main` colour, and a wide one gets a dark
    right end to part it from its neighbour. Scenery has no `main` colour, so it keeps its colours and may vanish.
    """
    shrunk = []
    for row in range(height):
        for col in range(width):
            rows, cols = _under(row, height, bitmap.height), _under(col, width, bitmap.width)
            places = [4 * (y * bitmap.width + x) for y in rows for x in cols]
            colours = Counter(bitmap.rgba[at : at + 3] for at in places if bitmap.rgba[at + 3] > 127)
            if main and height <= 4 and width >= 4 and colours:
                shrunk.append((col, row, shades_of(main)[2] if col == width - 1 else main))
            elif colours.total() >= SOLID_ENOUGH * len(places):
                red, green, blue = colours.most_common(1)[0][0]
                shrunk.append((col, row, main if main and height <= 4 else (red, green, blue)))
    return [(width // 2, height // 2, main)] if main and not shrunk else shrunk


def _under(place: int, count: int, source: int) -> range:
    start = place * source // count
    return range(start, max((place + 1) * source // count, start + 1))


@cached()
def _cell(top: Colour, bottom: Colour, colour: bool) -> Character:
    if not colour:
        return Character(" ▄▀█"[2 * (max(top) > BRIGHT_ENOUGH) + (max(bottom) > BRIGHT_ENOUGH)], (0, 0, 0), (0, 0, 0))
    return Character(" " if top == bottom else "▀", top, bottom)
