"""A map's layers and objects, including what they inherit from groups, tiles and templates."""

from array import array
from dataclasses import dataclass, field, replace

from engine.levels.tiled.properties import Properties, overlaid, tint_of
from engine.levels.tiled.schema import LayerPart, ObjectPart
from engine.levels.tiled.tilesets import ImageRegion, Tile
from engine.media.colours import WHITE, Tint, multiplied
from engine.space.angles import direction

Pair = tuple[float, float]


@dataclass(frozen=True, eq=False)
class MapObject:
    """An object turns about its (x, y). Its size and points count from there, before the turn."""

    part: ObjectPart
    kind: str
    properties: Properties
    tile: Tile | None

    def __str__(self) -> str:
        return f"Object {self.part.id} ({self.part.name})" if self.part.name else f"Object {self.part.id}"

    @property
    def size(self) -> Pair:
        width, height = self.tile.size if self.tile else (0, 0)
        return self.part.width or width, self.part.height or height

    @property
    def points(self) -> list[Pair]:
        """A polygon's or a polyline's points, in the layer's pixels."""
        return [self.turned(each.x, each.y) for each in self.part.polygon or self.part.polyline]

    @property
    def centre(self) -> Pair:
        """In the layer's pixels. For a polygon or a polyline, this is the first point."""
        if points := self.points:
            return points[0]
        (width, height), across, down = self.size, 0.0, 0.0
        if self.tile:
            alignment = self.tile.tileset.objectalignment.replace("unspecified", "bottomleft")
            across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
            down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
        return self.turned(width * (0.5 - across), height * (0.5 - down))

    def turned(self, dx: float, dy: float, start: Pair | None = None) -> Pair:
        """The place (dx, dy) from `start` along the object's turned axes. `start` defaults to the object's (x, y)."""
        x, y = start or (self.part.x, self.part.y)
        cosine, sine = (round(each, 9) for each in direction(self.part.rotation))  # so that 30 degrees gives a half
        return x + dx * cosine - dy * sine, y + dx * sine + dy * cosine


@dataclass(frozen=True, eq=False)
class MapLayer:
    """A layer holds one of `gids`, `objects` and `image`."""

    name: str = ""
    visible: bool = True
    tint: Tint = WHITE
    opacity: float = 1
    offset: Pair = (0, 0)  # in the map's pixels, from its top left
    parallax: Pair = (1, 1)
    properties: Properties = field(default_factory=dict)

    gids: "array[int]" = field(default_factory=lambda: array("I"))  # for each cell of the map, in reading order
    first_cell: tuple[int, int] = (0, 0)  # Tiled's column and row for the first gid. An infinite map is cropped
    objects: tuple[MapObject, ...] = ()  # from back to front
    image: ImageRegion | None = None
    repeats: tuple[bool, bool] = (False, False)

    def __str__(self) -> str:
        return f"Layer {self.name!r}"

    def tile_at(self, col: int, row: int) -> str:
        """Names a cell for a message, as Tiled's status bar does."""
        return f"Tile at {col + self.first_cell[0]}, {row + self.first_cell[1]}"

    def child(self, part: LayerPart, properties: Properties) -> "MapLayer":
        """A layer inside this group, with the group's settings applied and no contents yet."""
        is_old_image = part.type == "imagelayer" and not (part.offsetx or part.offsety)  # from before Tiled 0.15
        dx, dy = (part.x, part.y) if is_old_image else (part.offsetx, part.offsety)
        return replace(
            self,
            name=part.name,
            visible=self.visible and part.visible,
            tint=multiplied(self.tint, tint_of(part.tintcolor)),
            opacity=self.opacity * part.opacity,
            offset=(self.offset[0] + dx, self.offset[1] + dy),
            parallax=(self.parallax[0] * part.parallaxx, self.parallax[1] * part.parallaxy),
            properties=overlaid(self.properties, properties),
        )
