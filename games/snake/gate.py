"""The `gardens` mode: a garden's quota of apples opens its gate, and leaving by the gate clears it."""

from dataclasses import dataclass

from engine import (
    Area,
    Deadly,
    GridCell,
    Lasts,
    Layer,
    MapPlaced,
    Plugin,
    Position,
    Progress,
    Sprite,
    Static,
    World,
    clear_level,
    found_at,
    play_animation,
    play_sound,
    show_effect,
)
from games.snake.apple import Apple, Eaten, free_cells, pay
from games.snake.garden import Prop, Wall, reachable
from games.snake.head import Head, Moved
from games.snake.settings import GardenSettings

plugin = Plugin("gate")

POINTS = 50  # for leaving, multiplied by the garden's number


@dataclass(slots=True)
class Gate:
    """It is a Wall until it opens."""


plugin.prefab(
    "gate", Gate(), Wall(), Prop(), Sprite("gate", Layer.SCENERY), GridCell(), Static(), Deadly("The gate was shut.")
)
plugin.symbol("G", "gate")
for _character, _name, _cause in [("%", "hedge", "You ran into the hedge."), ("~", "pond", "You fell in the water.")]:
    plugin.prefab(
        _name, Wall(), Sprite(_name, Layer.SCENERY), GridCell(), Area(), Static(), Deadly(_cause), Lasts.LEVEL
    )
    plugin.symbol(_character, _name)
plugin.describe("gate", "Opens once you have eaten enough. Leave by it to clear the garden.", group="Tiles")
plugin.describe("hedge", "Deadly to run into.", group="Tiles")
plugin.describe("pond", "Deadly to fall into.", group="Tiles")


def _still_to_eat(world: World) -> int:
    return max(world[GardenSettings].quota - world.single(Head, Head).eaten, 0)


def _top_up(world: World) -> None:
    """Apples come only where the snake can get to, and never more than the quota calls for."""
    if (missing := min(world[GardenSettings].apples, _still_to_eat(world)) - world.count(Apple)) > 0:
        cells = reachable(world, world.single(Head, GridCell).pair, free_cells(world))
        for cell in world.random.sample(cells, missing):
            world.spawn("apple", GridCell(*cell))


@plugin.on(MapPlaced)
def sow(world: World, _: MapPlaced) -> None:
    if world.count(Gate):
        _top_up(world)


@plugin.on(Eaten)
def count_toward_quota(world: World, _: Eaten) -> None:
    _top_up(world)
    if not _still_to_eat(world) or not world.count(Apple):  # with no room for another apple, the snake is let off
        for gate, (_gate, _wall, at) in world.query(Gate, Wall, Position):
            world.remove(gate, Wall)
            world.remove(gate, Deadly)
            play_animation(world, gate, "open_gate", every=8)
            show_effect(world, "sparkle", at, seconds=0.8)
            play_sound(world, "gate")


@plugin.on(Moved)
def leave(world: World, moved: Moved) -> None:
    if found_at(world, world.get(moved.head, GridCell), Gate):
        pay(world, moved.head, POINTS * world[Progress].level)
        clear_level(world)


@plugin.readout("Gate")
def progress(world: World) -> str:
    if not world.count(Gate):
        return ""
    is_open = world.count(Gate) > world.count(Gate, Wall)
    return "open" if is_open else f"{world.single(Head, Head).eaten}/{world[GardenSettings].quota}"
