"""Finds the tile of a gid, with its class, properties, pictures and collision shapes."""

from array import array
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from engine.errors import PlayfieldError
from engine.levels.tiled.properties import Properties, properties_of, tint_of
from engine.levels.tiled.schema import ObjectPart, TilePart, TilesetPart
from engine.media.art import LONGEST_SIDE, Bitmap
from engine.space.position import Point

FLIPS = 0xF000_0000  # across, down, diagonally, and one that only hexagonal maps use

# For each value of a gid's top three bits: whether to mirror it, and then how many quarters to turn it clockwise.
_ORIENTATIONS = ((False, 0), (True, 3), (True, 2), (False, 3), (True, 0), (False, 1), (False, 2), (True, 1))


def orientation_of(gid: int) -> tuple[bool, int]:
    return _ORIENTATIONS[gid >> 29]


@dataclass(frozen=True)
class ImageRegion:
    """A rectangle of a picture. It is cut out only if it is drawn."""

    picture: Bitmap
    box: tuple[int, int, int, int]  # x, y, width and height
    transparent: str = ""

    @cached_property
    def bitmap(self) -> Bitmap:
        bitmap = self.picture.crop(*self.box)
        if not self.transparent:
            return bitmap
        (key,) = array("I", bytes((*tint_of(self.transparent)[:3], 255)))
        pixels = array("I", [0 if pixel == key else pixel for pixel in array("I", bitmap.rgba)])
        return Bitmap(bitmap.width, bitmap.height, pixels.tobytes())


@dataclass(frozen=True, eq=False)
class Tile:
    name: str  # the tileset's name and the tile's id
    kind: str  # the class in Tiled
    properties: Properties
    size: tuple[int, int]
    frames: tuple[tuple[ImageRegion, int], ...]  # each with its milliseconds
    tileset: TilesetPart
    shapes: tuple[tuple[ObjectPart, Properties], ...]  # from the collision editor

    def fitted(self, room: Point) -> tuple[Point, Point]:
        """The tile's size when fitted into `room`, and its tileset's offset at that scale."""
        across, down = room[0] / self.size[0], room[1] / self.size[1]
        if self.tileset.fillmode == "preserve-aspect-fit":
            across = down = min(across, down)
        offset = self.tileset.tileoffset
        return (self.size[0] * across, self.size[1] * down), (offset.x * across, offset.y * down)

    def in_cell(self, gid: int, cell: tuple[int, int]) -> tuple[Point, Point]:
        """The picture's centre, from the cell's top left, and its size. Tiled aligns a tile with the bottom left."""
        room = cell if self.tileset.tilerendersize == "grid" else self.size
        (width, height), (dx, dy) = self.fitted(room)
        if orientation_of(gid)[1] % 2:
            room, width, height = room[::-1], height, width
        return (room[0] / 2 + dx, cell[1] - room[1] / 2 + dy), (width, height)


class Tilesets:
    def __init__(
        self,
        tilesets: list[TilesetPart],
        pictures: Mapping[str, Bitmap],
        unreadable: Mapping[str, str],
        names: Mapping[int, str],
    ) -> None:
        self._tilesets = sorted(tilesets, key=lambda each: each.firstgid)
        self._parts = {(each.firstgid, tile.id): tile for each in tilesets for tile in each.tiles}
        self._pictures, self._unreadable, self._names = pictures, unreadable, names
        self._tiles: dict[int, Tile] = {}

    def __getitem__(self, gid: int) -> Tile:
        number = gid & ~FLIPS
        if number not in self._tiles:
            place = bisect_right(self._tilesets, number, key=lambda each: each.firstgid)
            if not place:
                raise PlayfieldError(f"The tile {number} is in none of the map's tilesets.")
            tileset = self._tilesets[place - 1]
            self._tiles[number] = self._tile(tileset, number - tileset.firstgid)
        return self._tiles[number]

    def _tile(self, tileset: TilesetPart, number: int) -> Tile:
        part, still = self._part(tileset, number), self._region(tileset, number)
        frames = tuple((self._region(tileset, each.tileid), each.duration) for each in part.animation)
        name, properties = f"{tileset.name} {number}", properties_of(part, self._names)
        drawn = part.objectgroup.objects if part.objectgroup else []
        shapes = tuple((each, properties_of(each, {})) for each in drawn)
        return Tile(name, part.kind, properties, still.box[2:], frames or ((still, 0),), tileset, shapes)

    def _part(self, tileset: TilesetPart, number: int) -> TilePart:
        return self._parts.get((tileset.firstgid, number)) or TilePart()

    def _region(self, tileset: TilesetPart, number: int) -> ImageRegion:
        part, margin, spacing = self._part(tileset, number), tileset.margin, tileset.spacing
        if part.image in self._unreadable:
            raise PlayfieldError(self._unreadable[part.image])
        if picture := self._pictures.get(part.image):
            x, y, width, height = part.x, part.y, part.width or picture.width, part.height or picture.height
        elif picture := self._pictures.get(tileset.image):
            width, height = tileset.tilewidth, tileset.tileheight
            if not (width and height):
                raise PlayfieldError(f"The tileset {tileset.name!r} does not give the size of its tiles.")
            row, col = divmod(number, max((picture.width - margin + spacing) // (width + spacing), 1))
            x, y = margin + col * (width + spacing), margin + row * (height + spacing)
        else:
            raise PlayfieldError(f"The tileset {tileset.name!r} has no tile {number}.")
        if x + width > picture.width or y + height > picture.height:
            size = f"{picture.width} x {picture.height}"
            raise PlayfieldError(f"The tileset {tileset.name!r} has no tile {number}: its picture is only {size}.")
        if max(width, height) > LONGEST_SIDE:
            raise PlayfieldError(f"The tile is {width} x {height}, and a side can be {LONGEST_SIDE} at most.")
        return ImageRegion(picture, (x, y, width, height), tileset.transparentcolor)
