"""Makes the looks and positions of a Tiled map's layers, tiles and text."""

from array import array
from collections.abc import Iterator
from itertools import accumulate, product
from math import ceil, cos, radians, sin

from engine.cache import cached
from engine.frame.figures import PAPER, Look
from engine.frame.tiles import TileImage, TileLayer
from engine.graphics.sprites import Layer
from engine.levels.tiled.layers import MapLayer, MapObject, Pair
from engine.levels.tiled.level import MapDrawing, TiledLevel
from engine.levels.tiled.properties import is_set, lookup, overlaid, tint_of
from engine.levels.tiled.schema import TextPart
from engine.levels.tiled.tilesets import Tile, orientation_of
from engine.media import font
from engine.media.art import Art, Bitmap
from engine.media.colours import Colour, Tint, multiplied
from engine.space.arithmetic import clamp

LARGEST_PART = 512  # larger images are cut into squares of this side, to fit an atlas and to draw only what shows
SMALLEST_REPEAT = 64  # a repeating image is widened to this many pixels, so that a view needs few copies
COLOUR_SAMPLES = 500

_NOTHING = Bitmap(1, 1, bytes(4))


class SceneryPainter:
    def __init__(self, plan: TiledLevel, zoom: int, *, scrolls: bool) -> None:
        self._plan, self._zoom, self._scrolls = plan, zoom, scrolls
        self._art: dict[tuple[Tile, str], Art] = {}
        self._images: dict[int, TileImage[Look]] = {}

    def image(self, number: int) -> TileImage[Look]:
        """The image of one of the level's drawings, placed relative to its entity's Position."""
        if number not in self._images:
            self._images[number] = self._paint(self._plan.drawings[number])
        return self._images[number]

    def _paint(self, drawing: MapDrawing) -> TileImage[Look]:
        if drawing.thing:
            image = self._tile_object(drawing, drawing.thing)
            (left, top), (x, y) = self._plan.on_playfield(drawing.layer, 0, 0), drawing.anchor
            return image._replace(x=image.x + left - x, y=image.y + top - y)
        if drawing.gid:
            image, grid = self._tile(drawing, drawing.gid), self._plan.grid
            return image._replace(x=image.x - grid.cell_width / 2, y=image.y - grid.cell_height / 2)
        return self._layer(drawing)

    # Layers

    def _layer(self, drawing: MapDrawing) -> TileImage[Look]:
        plan, layer, tiled = self._plan, drawing.layer, self._plan.tiled
        drift = (1 - layer.parallax[0], 1 - layer.parallax[1]) if self._scrolls else (0, 0)
        if layer.gids:
            gids = [gid for gid in sorted(set(layer.gids)) if gid and tiled.tiles[gid].kind not in plan.spawning]
            images = {gid: (self._tile(drawing, gid),) for gid in gids}
            order, step = tiled.document.renderorder, (plan.grid.cell_width, plan.grid.cell_height)
            tiles = TileLayer(tiled.cols, layer.gids, images, step, ("left" in order, "up" in order), drift=drift)
        elif layer.image:
            image = _repeated(layer.image.bitmap, layer.repeats)
            size = image.width * plan.scale[0], image.height * plan.scale[1]
            parts = tuple(self._image(drawing, image))
            tiles = TileLayer(1, array("I", [1]), {1: parts}, size, repeats=layer.repeats, drift=drift)
        else:
            tiles = TileLayer(1, array("I", [1]), {1: tuple(self._objects(drawing))}, (1, 1), drift=drift)
        origin_x, origin_y = tiled.parallax_origin
        x, y = plan.on_playfield(layer, -origin_x * drift[0], -origin_y * drift[1])
        art = Art(layer.name, "", (), (0, 0, 0), (_NOTHING,))
        return TileImage(x, y, (0, 0), (Look(art, layer=drawing.depth, tiling=tiles),))

    def _image(self, drawing: MapDrawing, image: Bitmap) -> Iterator[TileImage[Look]]:
        for y, x in product(range(0, image.height, LARGEST_PART), range(0, image.width, LARGEST_PART)):
            part = image.crop(x, y, min(LARGEST_PART, image.width - x), min(LARGEST_PART, image.height - y))
            art = Art(f"image {drawing.layer.name}", PAPER, (), _mean_colour(part), (part,))
            look = Look(art, layer=drawing.depth, tint=_tint(drawing.layer), seamless=True)
            yield self._placed([look], (x + part.width / 2, y + part.height / 2), (part.width, part.height))

    def _objects(self, drawing: MapDrawing) -> Iterator[TileImage[Look]]:
        for thing in drawing.layer.objects:
            if thing.part.visible and thing.kind not in self._plan.spawning:
                if thing.tile:
                    yield self._tile_object(drawing, thing)
                elif thing.part.text:
                    yield from self._text(drawing, thing, thing.part.text)

    # Tiles

    def _tile(self, drawing: MapDrawing, gid: int) -> TileImage[Look]:
        tile = self._plan.tiled.tiles[gid]
        looks = self._looks(drawing, tile, gid, _tint(drawing.layer))
        return self._placed(looks, *tile.in_cell(gid, self._plan.tiled.tile_size), tile=tile)

    def _tile_object(self, drawing: MapDrawing, thing: MapObject) -> TileImage[Look]:
        assert thing.tile
        size, offset = thing.tile.fitted(thing.size)
        looks = self._looks(drawing, thing.tile, thing.part.gid, _tint(drawing.layer, thing.part.opacity))
        return self._placed(looks, thing.turned(*offset, thing.centre), size, thing.part.rotation, thing.tile)

    def _looks(self, drawing: MapDrawing, tile: Tile, gid: int, tint: Tint) -> list[Look]:
        properties = overlaid(drawing.layer.properties, tile.properties)
        usual = "=" if is_set(properties, "platform") else "#" if is_set(properties, "solid") else PAPER
        if is_a_thing := tile.kind in self._plan.spawning:
            usual = tile.kind[0]
        glyph = str(lookup(properties, "glyph", usual))[:1]
        glyph = glyph if glyph.isascii() and glyph.isprintable() else usual
        if (tile, glyph) not in self._art:
            frames = tuple(region.bitmap for region, _ in tile.frames)
            self._art[tile, glyph] = Art(tile.name, glyph, (), _mean_colour(frames[0]), frames)
        # A tilted board flattens its ground layer, so solids and prefabs are kept above that.
        depth = max(drawing.depth, Layer.SCENERY) if usual != PAPER else drawing.depth
        first = Look(self._art[tile, glyph], 0, *orientation_of(gid), depth, tint=tint, seamless=not is_a_thing)
        return [first._replace(frame=frame) for frame in range(len(tile.frames))]

    def _placed(
        self, looks: list[Look], centre: Pair, size: Pair, angle: float = 0, tile: Tile | None = None
    ) -> TileImage[Look]:
        """Stretches each look to `size` around `centre`. Both are in the map's pixels."""
        (across, down), zoom = self._plan.scale, self._zoom
        width, height = size[0] * across, size[1] * down
        cosine, sine = abs(cos(radians(angle))), abs(sin(radians(angle)))
        reach = (width * cosine + height * sine) / 2, (width * sine + height * cosine) / 2
        scaled = tuple(
            each._replace(scale=(width / each.size[0] / zoom, height / each.size[1] / zoom), angle=angle % 360)
            for each in looks
        )
        ends = tuple(accumulate(duration for _, duration in tile.frames)) if tile else (0,)
        return TileImage(centre[0] * across, centre[1] * down, reach, scaled, ends if ends[-1] else ())

    # Text

    def _text(self, drawing: MapDrawing, thing: MapObject, text: TextPart) -> Iterator[TileImage[Look]]:
        """Spells the text in the engine's font, at the whole scale that is nearest to its size in Tiled."""
        size, (width, height) = max(round(text.pixelsize / font.LINE), 1), thing.size
        lines = text.text.splitlines()
        if text.wrap:
            lines = [each for line in lines for each in font.wrap(line, int(width // size)) or [""]]
        tint = multiplied(tint_of(text.color), _tint(drawing.layer))
        top = (height - len(lines) * font.LINE * size) * {"center": 0.5, "bottom": 1}.get(text.valign, 0) // 1
        for row, line in enumerate(lines):
            x = (width - font.measure(line) * size) * {"center": 0.5, "right": 1}.get(text.halign, 0) // 1
            for bitmap, rise in font.spell(line):
                wide, high = bitmap.width * size, bitmap.height * size
                look = Look(_letter(bitmap), layer=drawing.depth, tint=tint, seamless=True)
                centre = thing.turned(x + wide / 2, top + (row * font.LINE + 2 - rise) * size + high / 2)
                yield self._placed([look], centre, (wide, high), thing.part.rotation)
                x += wide + size


@cached()
def _letter(bitmap: Bitmap) -> Art:
    return Art("text", "", (), (255, 255, 255), (bitmap,))


def _tint(layer: MapLayer, opacity: float = 1) -> Tint:
    return *layer.tint[:3], round(layer.tint[3] * clamp(layer.opacity * opacity, 0, 1))


def _repeated(image: Bitmap, repeats: tuple[bool, bool]) -> Bitmap:
    across, down = (
        ceil(SMALLEST_REPEAT / side) if each else 1
        for side, each in zip((image.width, image.height), repeats, strict=True)
    )
    rows = (image.rgba[at : at + 4 * image.width] * across for at in range(0, len(image.rgba), 4 * image.width))
    return Bitmap(image.width * across, image.height * down, b"".join(rows) * down)


def _mean_colour(bitmap: Bitmap) -> Colour:
    """The colour that a terminal shows for a bitmap. An odd stride spreads the samples over the columns."""
    stride = 4 * (bitmap.width * bitmap.height // COLOUR_SAMPLES | 1)
    seen = [bitmap.rgba[at : at + 3] for at in range(0, len(bitmap.rgba), stride) if bitmap.rgba[at + 3] > 127]
    red, green, blue = (sum(channel) // len(channel) for channel in zip(*seen or [bytes(3)], strict=True))
    return red, green, blue
