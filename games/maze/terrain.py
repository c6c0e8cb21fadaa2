"""The walls and the safe zones."""

from dataclasses import dataclass

from engine import Area, GridCell, Layer, Plugin, Sprite, Static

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
plugin.describe("wall", "Stops everyone.", group="Tiles")
plugin.describe("safe_zone", "Monsters cannot enter it.", group="Tiles")
