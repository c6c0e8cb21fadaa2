"""Writes a map and its tileset in Tiled's XML, as every version of Tiled since 1.0 opens it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from engine.media.art import Bitmap
from engine.media.colours import Colour

COLUMNS = 8

Values = Mapping[str, bool | int | float | str]


class NewTile(NamedTuple):
    picture: Bitmap
    kind: str
    properties: Values


class NewLayer(NamedTuple):
    name: str
    gids: Sequence[Sequence[int]]  # in rows. The first tile is 1
    locked: bool = False


def sheet_of(tiles: Sequence[NewTile]) -> Bitmap:
    """The tiles' pictures, which are all of one size, across and then down."""
    width, height, columns = tiles[0].picture.width, tiles[0].picture.height, min(len(tiles), COLUMNS)
    bands = [tiles[at : at + columns] for at in range(0, len(tiles), columns)]
    lines = (
        b"".join(tile.picture.crop(0, y, width, 1).rgba for tile in band).ljust(4 * width * columns, b"\0")
        for band in bands
        for y in range(height)
    )
    return Bitmap(width * columns, height * len(bands), b"".join(lines))


def tileset_xml(name: str, tiles: Sequence[NewTile], image: str) -> bytes:
    first, sheet = tiles[0].picture, sheet_of(tiles)
    columns, rows = sheet.width // first.width, sheet.height // first.height
    root = _element(None, "tileset", version="1.8", name=name, tilewidth=first.width, tileheight=first.height)
    root.attrib |= {"tilecount": str(columns * rows), "columns": str(columns)}
    _element(root, "image", source=image, width=sheet.width, height=sheet.height)
    for number, tile in enumerate(tiles):
        _add_properties(_element(root, "tile", id=number, type=tile.kind), tile.properties)
    return _document(root)


def map_xml(
    layers: Sequence[NewLayer], tile: tuple[int, int], tileset: str, background: Colour, properties: Values
) -> bytes:
    """Over the tile layers it has an empty one for objects."""
    size = {"width": len(layers[0].gids[0]), "height": len(layers[0].gids)}
    root = _element(None, "map", version="1.8", orientation="orthogonal", renderorder="right-down", **size)
    root.attrib |= {"tilewidth": str(tile[0]), "tileheight": str(tile[1]), "infinite": "0"}
    root.attrib |= {"backgroundcolor": f"#{bytes(background).hex()}", "nextlayerid": str(len(layers) + 2)}
    _add_properties(root, properties)
    _element(root, "tileset", firstgid=1, source=tileset)
    for number, layer in enumerate(layers, 1):
        element = _element(root, "layer", id=number, name=layer.name, **size, locked=int(layer.locked))
        lines = ",\n".join(",".join(map(str, row)) for row in layer.gids)
        _element(element, "data", encoding="csv").text = f"\n{lines}\n"
    root.insert(len(root) - 1, _element(None, "objectgroup", id=len(layers) + 1, name="Markers"))
    return _document(root)


def _element(parent: Element | None, tag: str, /, **attributes: object) -> Element:
    texts = {key: str(value) for key, value in attributes.items()}
    return Element(tag, texts) if parent is None else SubElement(parent, tag, texts)


def _add_properties(parent: Element, values: Values) -> None:
    holder = _element(parent, "properties") if values else parent
    for name, value in values.items():
        kind = "string" if isinstance(value, str) else type(value).__name__
        _element(holder, "property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value)


def _document(root: Element) -> bytes:
    indent(root, " ")
    content: bytes = tostring(root, "utf-8", xml_declaration=True)
    return content + b"\n"
