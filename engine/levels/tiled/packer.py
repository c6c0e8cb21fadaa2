"""Writes a map as one JSON file that holds its tilesets, templates and pictures, and so needs no other file."""

from base64 import b64encode

import msgspec

from engine.levels.tiled.maps import TiledMap
from engine.levels.tiled.schema import LayerPart, MapPart, TilePart, TilesetPart, every_layer
from engine.media.plain_png import write_plain_png

SUFFIX = ".tmj"


def packed(tiled: TiledMap) -> bytes:
    document = msgspec.json.decode(tiled.json, type=MapPart)
    parts: list[LayerPart | TilesetPart | TilePart] = [*every_layer(document.layers), *document.tilesets]
    parts += [tile for tileset in document.tilesets for tile in tileset.tiles]
    for part in parts:
        if picture := tiled.pictures.get(part.image):
            part.image = f"data:image/png;base64,{b64encode(write_plain_png(*picture)).decode()}"
    return msgspec.json.encode(document)
