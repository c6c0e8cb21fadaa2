"""How a mod declares a tile, and how that gets into the shipped levels."""

from dataclasses import dataclass, field
from math import ceil

from engine import (
    Deadly,
    GameStarted,
    GridCell,
    Layer,
    MapPlaced,
    Player,
    PlayfieldError,
    Plugin,
    Sprite,
    Static,
    World,
    open_cells,
)
from games.maze.door import Door
from games.maze.flag import Flag
from games.maze.player import Trigger
from games.maze.terrain import SafeZone, Wall

plugin = Plugin("tiles")
scatter = Plugin("scattered tiles")

PIXELS = "\n".join(["." + "+" * 14 + ".", *["+" + "#" * 14 + "-"] * 14, "." + "-" * 14 + "."])


@dataclass(slots=True)
class NewTiles:
    shares: dict[str, float] = field(default_factory=dict)  # of the bare floor, for each prefab


plugin.resource(NewTiles())


def tile(
    name: str, *components: object, about: str = "", letter: str = "", colour: str = "tan", share: float = 0.1
) -> Plugin:
    """The plugin for a kind of tile, whose prefab has these components. `@plugin.on(SteppedOn, Kind)` hears a step.

    Its `letter`, which is the name's first unless one is given, shows on it and stands for it on a map.
    It covers that `share` of the bare floor of each shipped level.
    """
    if not (isinstance(share, int | float) and 0 <= share <= 1):
        raise PlayfieldError(f"The tile {name!r} must cover a share of the floor from 0 to 1, not {share!r}.")
    rules, letter = Plugin(name), letter or name[:1].upper()
    rules.claim(letter, name)
    rules.sprite(name, glyph=letter, colour=colour, pixels=PIXELS, letter=letter)
    rules.prefab(name, Trigger(), Sprite(name, Layer.SCENERY), GridCell(), Static(), *components)
    rules.symbol(letter, name)
    rules.describe(name, about, group="Tiles")

    @rules.on(GameStarted)
    def offer(world: World, _: GameStarted) -> None:
        world[NewTiles].shares[name] = share

    return rules


@scatter.on(MapPlaced)
def lay_new_tiles(world: World, _: MapPlaced) -> None:
    for name, share in world[NewTiles].shares.items():
        floor = open_cells(world, Wall, SafeZone, Trigger, Deadly, Player, Flag, Door)
        for cell in world.random.sample(floor, ceil(len(floor) * share)):
            world.spawn(name, cell)
