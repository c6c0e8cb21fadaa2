"""The walls and the safe zones, and who may walk where."""

from dataclasses import dataclass

from engine import Area, Grid, GridCell, Layer, Plugin, Sprite, Static, World, found_at

plugin = Plugin("terrain")


@dataclass(slots=True)
class Wall:
    """Stops everyone."""


@dataclass(slots=True)
class SafeZone:
    """Stops monsters."""


plugin.prefab("wall", Wall(), Sprite("wall", Layer.SCENERY), GridCell(), Area(), Static())
plugin.prefab("safe_zone", SafeZone(), Sprite("safe_zone", Layer.SCENERY), GridCell(), Area(), Static())
plugin.symbol("#", "wall")
plugin.symbol(":", "safe_zone")


def is_open(world: World, cell: GridCell) -> bool:
    return world[Grid].contains(cell) and not found_at(world, cell, Wall)
