"""Gathers a map and the files that it names into one document, with its pictures beside it."""

from base64 import b64decode
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import msgspec

from engine.errors import PlayfieldError, blame
from engine.files import read_file
from engine.levels.tiled import limits, tmx
from engine.levels.tiled.maps import TiledMap, build_map
from engine.levels.tiled.paths import beside, move_file_properties
from engine.levels.tiled.schema import LayerPart, MapPart, TilePart, TilesetPart, every_layer
from engine.levels.tiled.tilesets import FLIPS
from engine.levels.tiled.tmx import RawPart
from engine.media.art import Bitmap, read_picture

T = TypeVar("T")

SUFFIXES = (".tmx", ".tmj", ".json")

_GIDS_PER_TILESET = 1 << 20  # reserved for a tileset that only a template names
_ALTERNATIVES = ({"type", "class"}, {"ellipse", "capsule", "point", "polygon", "polyline"})  # an object has one of each


def read_map(file: Path) -> TiledMap:
    table = _read_table(file, "map")
    if (orientation := table.get("orientation", "orthogonal")) != "orthogonal":
        named = "isometric (staggered)" if orientation == "staggered" else orientation
        raise PlayfieldError(f"This map is {named}, and Playfield reads only orthogonal maps.")
    gatherer = _Gatherer(file.parent)
    return build_map(gatherer.document(table), gatherer.pictures, gatherer.unreadable)


def is_a_map(file: Path) -> bool:
    """A `.json` file beside the maps may be a tileset, a template, or none of Tiled's."""
    return file.suffix.lower() != ".json" or _kind_of(_parse(file)) == "map"


def _parse(file: Path) -> RawPart:
    content = read_file(file, limits.MOST_MEGABYTES)
    text = content.removeprefix(BOM_UTF8).lstrip()
    if not text:
        raise PlayfieldError("The file is empty.")
    try:
        table = msgspec.json.decode(text) if text.startswith((b"{", b"[")) else tmx.table_of(text)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise PlayfieldError(f"The file is cut or damaged: {error}.") from None
    except RecursionError:
        raise PlayfieldError("The file's parts are nested too deeply.") from None
    return table if isinstance(table, dict) else {}


def _kind_of(table: RawPart) -> object:
    """Whether a file is a map, a tileset or a template. Files from before Tiled 1.0 have no `type`."""
    return table.get("type", "map" if "layers" in table else "tileset" if "tilewidth" in table else None)


def _read_table(file: Path, kind: str) -> RawPart:
    table = _parse(file)
    if (found := _kind_of(table)) != kind:
        instead = f", but a {found}" if found in ("map", "tileset", "template") else ""
        raise PlayfieldError(f"This is not a Tiled {kind}{instead}.")
    return table


def _convert(table: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(table, kind, strict=False)
    except msgspec.ValidationError as error:
        raise PlayfieldError(f"The file is damaged: {str(error).replace('$.', '')}.") from None


def _tables(table: RawPart, key: str) -> list[RawPart]:
    """The tables in a list, not copied. Any other item is left for `_convert` to report."""
    listed = table.get(key)
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _objects(table: RawPart) -> Iterator[RawPart]:
    yield from _tables(table, "objects")
    for layer in _tables(table, "layers"):
        yield from _objects(layer)


def _upgraded(tileset: RawPart) -> RawPart:
    """Before Tiled 1.2, JSON kept tiles and their properties in two tables, by id."""
    tiles, properties = tileset.get("tiles", {}), tileset.get("tileproperties", {})
    if not isinstance(tiles, dict):
        return tileset
    tiles, properties = _convert((tiles, properties), tuple[dict[str, RawPart], dict[str, RawPart]])
    listed = [tiles.get(key, {}) | {"id": key, "properties": properties.get(key, {})} for key in tiles | properties]
    return tileset | {"tiles": listed}


def _instance(template: RawPart, thing: RawPart) -> RawPart:
    """The template's object, with whatever the instance overrides."""
    own = {key: value for key, value in thing.items() if value != ""}
    replaced = {key for keys in _ALTERNATIVES if any(map(own.get, keys)) for key in keys}
    inherited = {key: value for key, value in template.items() if key not in replaced}
    return inherited | own | {"properties": [*_tables(template, "properties"), *_tables(thing, "properties")]}


class _Gatherer:
    """Each file is read once. A path in a file counts from that file's folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.pictures: dict[str, Bitmap] = {}
        self.unreadable: dict[str, str] = {}  # the error for each picture of a collection that failed
        self._numbers: dict[Path | str, str] = {}  # each picture's key in `pictures` or `unreadable`
        self._tilesets: list[TilesetPart] = []
        self._first_gids: dict[Path, int] = {}
        self._templates: dict[Path, RawPart] = {}

    def document(self, table: RawPart) -> MapPart:
        for each in _convert(table.pop("tilesets", []), list[RawPart]):
            self._add_tileset(each, self._folder)
        objects = list(_objects(table))
        limits.check_count(len(objects), limits.MOST_OBJECTS, "objects")
        for each in objects:
            if each.get("template"):
                each.update(_instance(self._template(beside(self._folder, each["template"])), each))
        document = _convert(table, MapPart)
        document.tilesets = self._tilesets
        for layer in every_layer(document.layers):
            self._read_image(layer, self._folder)
        return document

    def _add_tileset(self, table: RawPart, folder: Path) -> None:
        tileset, file = _convert(_upgraded(table), TilesetPart), None
        if tileset.source:
            file, first_gid = beside(folder, tileset.source), tileset.firstgid
            with blame(file):
                tileset = _convert(_upgraded(self._read_linked(file, "tileset")), TilesetPart)
            tileset.firstgid = self._first_gids[file] = first_gid
        with blame(file):
            self._read_image(tileset, folder := file.parent if file else folder)
            for tile in tileset.tiles:
                self._read_image(tile, folder)
        self._tilesets.append(tileset)

    def _read_linked(self, file: Path, kind: str) -> RawPart:
        """Reads a tileset or a template. Its `file` properties then count from the map's folder."""
        table = _read_table(file, kind)
        move_file_properties(table, file.parent, self._folder)
        return table

    def _template(self, file: Path) -> RawPart:
        """The template's object, with its gid renumbered for this map."""
        if file not in self._templates:
            with blame(file):
                table = self._read_linked(file, "template")
                thing = self._templates[file] = _convert(table.get("object"), RawPart)
                if gid := _convert(thing.get("gid", 0), int):
                    tileset = _convert(table.get("tileset"), TilesetPart)
                    number = (gid & ~FLIPS) - tileset.firstgid + self._first_gid(beside(file.parent, tileset.source))
                    thing["gid"] = gid & FLIPS | number
        return self._templates[file]

    def _first_gid(self, tileset: Path) -> int:
        if tileset not in self._first_gids:
            first_gid = max((each.firstgid for each in self._tilesets), default=0) + _GIDS_PER_TILESET
            self._add_tileset({"firstgid": first_gid, "source": str(tileset)}, Path())
        return self._first_gids[tileset]

    def _read_image(self, part: TilesetPart | TilePart | LayerPart, folder: Path) -> None:
        """Puts a number in place of the picture's path, so that the document tells nothing of a user's folders."""
        if part.image:
            source = part.image if part.image.startswith("data:") else beside(folder, part.image)
            if source not in self._numbers:
                self._load(source)
            part.image = self._numbers[source]
            if part.image in self.unreadable and not isinstance(part, TilePart):
                raise PlayfieldError(self.unreadable[part.image])

    def _load(self, source: Path | str) -> None:
        self._numbers[source] = key = str(len(self._numbers))
        try:
            self.pictures[key] = read_picture(source) if isinstance(source, Path) else _embedded(source)
        except PlayfieldError as error:
            self.unreadable[key] = str(error)
        pixels = sum(each.width * each.height for each in self.pictures.values())
        limits.check_count(pixels, limits.MOST_PIXELS, "pixels in its pictures")


def _embedded(address: str) -> Bitmap:
    with TemporaryDirectory() as folder:
        file = Path(folder, "picture")
        try:
            file.write_bytes(b64decode(address.partition(",")[2]))
            return read_picture(file)
        except (ValueError, PlayfieldError):
            raise PlayfieldError("A picture that is embedded in the file is damaged.") from None
