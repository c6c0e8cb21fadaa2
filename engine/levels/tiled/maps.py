"""A whole map, built from its document."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor

import msgspec

from engine.errors import PlayfieldError, blame
from engine.levels.tiled import cells, limits
from engine.levels.tiled.layers import MapLayer, MapObject, Pair
from engine.levels.tiled.properties import Properties, overlaid, properties_of, tint_of
from engine.levels.tiled.schema import LayerPart, MapPart, ObjectPart, every_layer
from engine.levels.tiled.tilesets import ImageRegion, Tilesets
from engine.media.art import Bitmap
from engine.media.colours import Colour


@dataclass(frozen=True, eq=False)
class TiledMap:
    cols: int
    rows: int
    layers: tuple[MapLayer, ...]  # from back to front, with no groups
    tiles: Tilesets
    properties: Properties
    parallax_origin: Pair
    document: MapPart
    pictures: Mapping[str, Bitmap]

    @property
    def picture_sizes(self) -> dict[str, tuple[int, int]]:
        return {key: (each.width, each.height) for key, each in self.pictures.items()}

    @property
    def tile_size(self) -> tuple[int, int]:
        return self.document.tilewidth, self.document.tileheight

    @property
    def background(self) -> Colour | None:
        red, green, blue, alpha = tint_of(self.document.backgroundcolor or "#00000000")
        return (red * alpha // 255, green * alpha // 255, blue * alpha // 255) if alpha else None

    @cached_property
    def json(self) -> str:
        """The map as one file in Tiled's format. A game's rules depend only on this and `picture_sizes`."""
        return msgspec.json.encode(self.document).decode()


def rebuild_map(json: str, picture_sizes: Mapping[str, tuple[int, int]], pixels: Mapping[str, bytes]) -> TiledMap:
    """Rebuilds a map from its `json`, without reading a file. A picture with no `pixels` is transparent."""
    total = sum(width * height for width, height in picture_sizes.values())
    limits.check_count(total, limits.MOST_PIXELS, "pixels in its pictures")
    try:
        document = msgspec.json.decode(json, type=MapPart)
    except (msgspec.DecodeError, RecursionError) as error:
        raise PlayfieldError(f"Its Tiled map is damaged: {error}.") from None
    pictures = {
        key: Bitmap(width, height, pixels.get(key, b"")[: 4 * width * height].ljust(4 * width * height, b"\0"))
        for key, (width, height) in picture_sizes.items()
    }
    return build_map(document, pictures, {})


def build_map(document: MapPart, pictures: Mapping[str, Bitmap], unreadable: Mapping[str, str]) -> TiledMap:
    """`unreadable` has the error for each picture of a collection that failed. Only a tile in use raises it."""
    parts = list(every_layer(document.layers))
    limits.check_count(len(parts), limits.MOST_LAYERS, "layers")
    if not document.infinite:
        limits.check_size(document.width, document.height)
    stored = sum(chunk.width * chunk.height for part in parts for chunk in cells.chunks_of(part, document.infinite))
    limits.check_count(stored, limits.MOST_LAYER_CELLS, "cells in its layers")

    letters = sum(len(each.text.text) for part in parts for each in part.objects if each.text)
    limits.check_count(letters, limits.MOST_LETTERS, "characters of text")

    names = {each.id: each.name or f"object {each.id}" for part in parts for each in part.objects if each.id}
    tiles = Tilesets(document.tilesets, pictures, unreadable, names)
    drafts: list[tuple[MapLayer, list[cells.Run]]] = []
    for part, layer in _flattened(document.layers, MapLayer(), names):
        with blame(layer):
            drafts.append((_filled(layer, part, tiles, pictures, names), list(cells.runs_of(part, document.infinite))))

    cols, rows = _extent(document, drafts)
    limits.check_size(len(cols), len(rows))
    spread = len(cols) * len(rows) * sum(bool(runs) for _, runs in drafts)
    limits.check_count(spread, limits.MOST_LAYER_CELLS, "cells in its layers")
    left, top = cols.start * document.tilewidth, rows.start * document.tileheight
    layers = [
        replace(layer, gids=cells.gathered(runs, cols, rows), first_cell=(cols.start, rows.start))
        if runs
        else replace(layer, offset=(layer.offset[0] - left, layer.offset[1] - top))
        for layer, runs in drafts
    ]
    for layer in layers:
        _check_tiles(layer, tiles, len(cols))
    origin = document.parallaxoriginx - left, document.parallaxoriginy - top
    properties = properties_of(document, names)
    return TiledMap(len(cols), len(rows), tuple(layers), tiles, properties, origin, document, pictures)


def _flattened(
    parts: list[LayerPart], group: MapLayer, names: Mapping[int, str]
) -> Iterator[tuple[LayerPart, MapLayer]]:
    for part in parts:
        layer = group.child(part, properties_of(part, names))
        yield from _flattened(part.layers, layer, names) if part.type == "group" else [(part, layer)]


def _filled(
    layer: MapLayer, part: LayerPart, tiles: Tilesets, pictures: Mapping[str, Bitmap], names: Mapping[int, str]
) -> MapLayer:
    """The layer with its objects or its image added."""
    if picture := pictures.get(part.image):
        image = ImageRegion(picture, (0, 0, picture.width, picture.height), part.transparentcolor)
        return replace(layer, image=image, repeats=(part.repeatx, part.repeaty))
    ordered = sorted(part.objects, key=lambda each: each.y) if part.draworder == "topdown" else part.objects
    return replace(layer, objects=tuple(_object(each, tiles, names) for each in ordered))


def _object(part: ObjectPart, tiles: Tilesets, names: Mapping[int, str]) -> MapObject:
    with blame(f"Object {part.id}"):
        tile = tiles[part.gid] if part.gid else None
    kind, properties = (tile.kind, tile.properties) if tile else ("", {})
    return MapObject(part, part.kind or kind, overlaid(properties, properties_of(part, names)), tile)


def _extent(document: MapPart, drafts: list[tuple[MapLayer, list[cells.Run]]]) -> tuple[range, range]:
    """An infinite map is the smallest rectangle that holds its tiles, and the centres of its objects."""
    places: list[tuple[int, int]] = []
    for layer, runs in drafts if document.infinite else ():
        places += [(run.col + reach, run.row) for run in runs for reach in (0, len(run.gids) - 1)]
        for x, y in (each.centre for each in layer.objects):
            x, y = x + layer.offset[0], y + layer.offset[1]
            places.append((floor(x / document.tilewidth), floor(y / document.tileheight)))
    if not (places or (document.width and document.height)):
        raise PlayfieldError("The map is empty.")
    cols, rows = zip(*places or [(0, 0), (document.width - 1, document.height - 1)], strict=True)
    return range(min(cols), max(cols) + 1), range(min(rows), max(rows) + 1)


def _check_tiles(layer: MapLayer, tiles: Tilesets, cols: int) -> None:
    for gid in filter(None, dict.fromkeys(layer.gids)):
        try:
            tiles[gid]
        except PlayfieldError as error:
            raise PlayfieldError(f"{layer}: {where(layer, gid, cols)}: {error}") from None


def where(layer: MapLayer, gid: int, cols: int) -> str:
    """Names the first cell that holds a gid."""
    row, col = divmod(layer.gids.index(gid), cols)
    return layer.tile_at(col, row)
