"""The parts of Tiled's JSON format that we use, under Tiled's own names. Older files lack many, hence the defaults."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Gid = Annotated[int, Meta(ge=0, lt=1 << 32)]  # a tile's number in its map, with its flips in the top bits
Unsigned = Annotated[int, Meta(ge=0, le=1 << 28)]
Whole = Annotated[int, Meta(ge=-(1 << 28), le=1 << 28)]
Side = Annotated[int, Meta(ge=1, le=1 << 14)]
Number = Annotated[float, Meta(ge=-1e7, le=1e7)]
Breadth = Annotated[float, Meta(ge=0, le=1e7)]
HexColour = Annotated[str, Meta(pattern=r"^(#?([0-9a-fA-F]{2}){3,4})?$")]  # RRGGBB or AARRGGBB
Alignment = Literal[
    "unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"
]


class Part(Struct, kw_only=True, omit_defaults=True):
    pass


class PropertyPart(Part):
    name: str
    type: str = "string"
    value: Any = ""


class Described(Part, kw_only=True):
    properties: list[PropertyPart] | dict[str, Any] = []  # a dict before Tiled 1.2


class Classed(Described, kw_only=True):
    type: str = ""
    class_: str = field(default="", name="class")  # what Tiled 1.9 called the type

    @property
    def kind(self) -> str:
        return (self.class_ or self.type).strip()


class PointPart(Part):
    x: Number = 0
    y: Number = 0


class FramePart(Part):
    tileid: Unsigned
    duration: Unsigned = 0


class TilePart(Classed):
    id: Unsigned = 0
    image: str = ""
    x: Unsigned = 0  # these four cut a part out of the image
    y: Unsigned = 0
    width: Unsigned = 0
    height: Unsigned = 0
    animation: list[FramePart] = []
    objectgroup: ShapesPart | None = None


class TilesetPart(Part):
    firstgid: Annotated[int, Meta(ge=1, lt=1 << 28)] = 1
    source: str = ""
    name: str = ""
    tilewidth: Unsigned = 0
    tileheight: Unsigned = 0
    margin: Unsigned = 0
    spacing: Unsigned = 0
    image: str = ""
    transparentcolor: HexColour = ""
    tileoffset: PointPart = field(default_factory=PointPart)
    objectalignment: Alignment = "unspecified"
    tilerendersize: Literal["tile", "grid"] = "tile"
    fillmode: Literal["stretch", "preserve-aspect-fit"] = "stretch"
    tiles: list[TilePart] = []


class TextPart(Part):
    text: str = ""
    pixelsize: Side = 16
    color: HexColour = "#000000"
    wrap: bool = False
    halign: Literal["left", "center", "right", "justify"] = "left"
    valign: Literal["top", "center", "bottom"] = "top"


class ObjectPart(Classed):
    id: int = 0
    name: str = ""
    x: Number = 0
    y: Number = 0
    width: Breadth = 0
    height: Breadth = 0
    rotation: Number = 0
    opacity: Number = 1
    visible: bool = True
    gid: Gid = 0
    ellipse: bool = False
    capsule: bool = False
    polygon: list[PointPart] = []
    polyline: list[PointPart] = []
    text: TextPart | None = None


class ShapesPart(Part):
    """What the collision editor has drawn on a tile."""

    objects: list[ObjectPart] = []


class ChunkPart(Part):
    x: Whole = 0
    y: Whole = 0
    width: Unsigned = 0
    height: Unsigned = 0
    data: list[Gid] | str = ""


class LayerPart(Described):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"]
    name: str = ""
    visible: bool = True
    opacity: Number = 1
    tintcolor: HexColour = ""
    x: Number = 0
    y: Number = 0
    offsetx: Number = 0
    offsety: Number = 0
    parallaxx: Number = 1
    parallaxy: Number = 1

    width: Unsigned = 0
    height: Unsigned = 0
    data: list[Gid] | str = ""
    chunks: list[ChunkPart] = []
    compression: str = ""

    objects: list[ObjectPart] = []
    draworder: Literal["topdown", "index"] = "topdown"

    image: str = ""
    transparentcolor: HexColour = ""
    repeatx: bool = False
    repeaty: bool = False

    layers: list[LayerPart] = []


class MapPart(Described):
    width: Unsigned
    height: Unsigned
    tilewidth: Side
    tileheight: Side
    layers: list[LayerPart] = []
    tilesets: list[TilesetPart] = []
    infinite: bool = False
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    backgroundcolor: HexColour = ""
    parallaxoriginx: Number = 0
    parallaxoriginy: Number = 0


def every_layer(layers: list[LayerPart]) -> Iterator[LayerPart]:
    """The layers, and all the layers inside groups."""
    for layer in layers:
        yield layer
        yield from every_layer(layer.layers)
