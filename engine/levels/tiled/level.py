"""What a Tiled map means to one game: the things to spawn, and the pictures to draw."""

from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from engine.graphics.sprites import Layer
from engine.levels.maps import Piece
from engine.levels.tiled.layers import MapLayer, MapObject, Pair
from engine.levels.tiled.maps import TiledMap
from engine.space.grid import Grid


@dataclass(frozen=True, slots=True)
class MapPicture:
    """A component that shows one of a level's drawings. It holds no pixels, so snapshots stay small."""

    name: str
    level: int
    drawing: int


class MapDrawing(NamedTuple):
    """A layer's scenery, or the one tile or object that shows a prefab which has no Sprite."""

    layer: MapLayer
    depth: Layer
    gid: int = 0
    thing: MapObject | None = None
    anchor: Pair = (0, 0)  # the Position at which the object's entity starts


@dataclass
class TiledLevel:
    tiled: TiledMap
    grid: Grid
    pieces: list[Piece] = field(default_factory=list)
    drawings: list[MapDrawing] = field(default_factory=list)
    spawning: set[str] = field(default_factory=set)  # the classes that name prefabs, as the map spells them

    @property
    def scale(self) -> Pair:
        """The playfield pixels in one pixel of the map, across and down."""
        return self.grid.cell_width / self.tiled.tile_size[0], self.grid.cell_height / self.tiled.tile_size[1]

    def near_misses(self, prefabs: Collection[str]) -> dict[str, str]:
        """Maps each class that looks like a misspelt prefab to that prefab's name."""
        layers, tiles = self.tiled.layers, self.tiled.tiles
        kinds = {tiles[gid].kind for layer in layers for gid in set(layer.gids) if gid}
        kinds |= {each.kind for layer in layers for each in layer.objects}
        near = {kind: get_close_matches(kind.lower(), prefabs, 1, 0.75) for kind in sorted(kinds - self.spawning)}
        return {kind: names[0] for kind, names in near.items() if names}

    def on_playfield(self, layer: MapLayer, x: float, y: float) -> Pair:
        (width, height), (dx, dy) = self.tiled.tile_size, layer.offset
        return (x + dx) * self.grid.cell_width / width, (y + dy) * self.grid.cell_height / height
