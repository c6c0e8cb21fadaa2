"""A map's layers and objects, with all that they take from their groups, tiles and templates worked in."""

from array import array
from dataclasses import dataclass, field, replace
from math import cos, radians, sin

from engine.levels.tiled.properties import Properties, overlaid, tint_of
from engine.levels.tiled.schema import LayerPart, ObjectPart
from engine.levels.tiled.tilesets import ImageRegion, Tile
from engine.media.colours import WHITE, Tint, multiplied

Pair = tuple[float, float]


@dataclass(frozen=True, eq=False)
class MapObject:
    """It turns about (x, y), and its other lengths count from there before it is turned."""

    part: ObjectPart
    kind: str
    properties: Properties
    tile: Tile | None

    def __str__(self) -> str:
        return f"Object {self.part.id}" + f" ({self.part.name})" * bool(self.part.name)

    @property
    def size(self) -> Pair:
        width, height = self.tile.size if self.tile else (0, 0)
        return self.part.width or width, self.part.height or height

    @property
    def points(self) -> list[Pair]:
        """Of a polygon or a polyline, on its layer."""
        return [self.turned(each.x, each.y) for each in self.part.polygon or self.part.polyline]

    @property
    def centre(self) -> Pair:
        """On its layer. A polygon or a polyline stands at its first point."""
        if points := self.points:
            return points[0]
        (width, height), across, down = self.size, 0.0, 0.0
        if self.tile:
            alignment = self.tile.tileset.objectalignment.replace("unspecified", "bottomleft")
            across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
            down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
        return self.turned(width * (0.5 - across), height * (0.5 - down))

    def turned(self, dx: float, dy: float, start: Pair | None = None) -> Pair:
        """The place that is so far from `start`, or from (x, y), along the object's own axes."""
        x, y = start or (self.part.x, self.part.y)
        # Rounded, since the last digit of a sine differs between machines.
        cosine, sine = (round(each(radians(self.part.rotation)), 9) for each in (cos, sin))
        return x + dx * cosine - dy * sine, y + dx * sine + dy * cosine


@dataclass(frozen=True, eq=False)
class MapLayer:
    """It has `gids`, `objects` or an `image`."""

    name: str = ""
    visible: bool = True
    tint: Tint = WHITE
    opacity: float = 1
    offset: Pair = (0, 0)  # in the map's pixels, from its top left
    parallax: Pair = (1, 1)
    properties: Properties = field(default_factory=dict)

    gids: "array[int]" = field(default_factory=lambda: array("I"))  # for each cell of the map, in reading order
    objects: tuple[MapObject, ...] = ()  # from back to front
    image: ImageRegion | None = None
    repeats: tuple[bool, bool] = (False, False)

    def __str__(self) -> str:
        return f"Layer {self.name!r}"

    def child(self, part: LayerPart, properties: Properties) -> "MapLayer":
        """The layer that a part is within this group, as yet without its contents."""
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
