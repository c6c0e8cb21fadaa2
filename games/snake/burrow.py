"""Burrows: the two that share a number on a map are the ends of one tunnel."""

from dataclasses import dataclass

from engine import (
    GridCell,
    Layer,
    MapPlaced,
    Plugin,
    Position,
    Sprite,
    Static,
    World,
    found_at,
    map_error,
    play_sound,
    show_effect,
)
from games.snake.garden import Prop, join_by_portal
from games.snake.head import Moved

plugin = Plugin("burrow")

NUMBERS = (1, 2, 3)


@dataclass(frozen=True, slots=True)
class Burrow:
    number: int = 1


plugin.prefab("burrow", Burrow(), Prop(), Sprite("burrow_1", Layer.SCENERY), GridCell(), Static())
for _number in NUMBERS:
    plugin.symbol(str(_number), "burrow", Burrow(_number), Sprite(f"burrow_{_number}", Layer.SCENERY))
plugin.describe("burrow", "Leads to the other burrow with the same number.", group="Tiles")


@plugin.on(MapPlaced)
def dig_tunnels(world: World, _: MapPlaced) -> None:
    for number in NUMBERS:
        ends = [entity for entity, (burrow,) in world.query(Burrow) if burrow.number == number]
        if len(ends) == 2:
            join_by_portal(world, *ends)
        elif ends:
            cause = f"A tunnel has two ends, and the map has {len(ends)} of '{number}'."
            raise map_error(world.get(ends[-1], GridCell), cause)


@plugin.on(Moved)
def pop_out(world: World, moved: Moved) -> None:
    for burrow in found_at(world, world.get(moved.head, GridCell), Burrow):
        show_effect(world, "dust", world.get(burrow, Position))
        play_sound(world, "portal")
