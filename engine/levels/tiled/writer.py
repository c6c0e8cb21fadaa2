"""Writes a map and its tileset in Tiled's XML."""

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


def sheet_of(tiles: Sequence[NewTile]) -> Bitmap:
    """One picture of all the tiles, across and then down. The tiles must be of one size."""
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
    return xml_file(root)


def map_xml(
    gids: Sequence[Sequence[int]], tile: tuple[int, int], tileset: str, background: Colour | None, properties: Values
) -> bytes:
    """A map with one tile layer and an empty object layer. The tileset's first tile has the gid 1."""
    size = {"width": len(gids[0]), "height": len(gids)}
    root = _element(None, "map", version="1.8", orientation="orthogonal", renderorder="right-down", **size)
    root.attrib |= {"tilewidth": str(tile[0]), "tileheight": str(tile[1]), "infinite": "0", "nextlayerid": "3"}
    if background:
        root.set("backgroundcolor", f"#{bytes(background).hex()}")
    _add_properties(root, properties)
    _element(root, "tileset", firstgid=1, source=tileset)
    lines = ",\n".join(",".join(map(str, row)) for row in gids)
    _element(_element(root, "layer", id=1, name="Pieces", **size), "data", encoding="csv").text = f"\n{lines}\n"
    _element(root, "objectgroup", id=2, name="Objects")
    return xml_file(root)


def _element(parent: Element | None, tag: str, /, **attributes: object) -> Element:
    texts = {key: str(value) for key, value in attributes.items()}
    return Element(tag, texts) if parent is None else SubElement(parent, tag, texts)


def _add_properties(parent: Element, values: Values) -> None:
    holder = _element(parent, "properties") if values else parent
    for name, value in values.items():
        kind = "string" if isinstance(value, str) else type(value).__name__
        _element(holder, "property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value)


def xml_file(root: Element) -> bytes:
    indent(root, " ")
    content: bytes = tostring(root, "utf-8", xml_declaration=True)
    return content + b"\n"
