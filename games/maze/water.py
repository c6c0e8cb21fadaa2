"""Water drowns the player and keeps monsters out, until a crate fills it."""

from dataclasses import dataclass

from engine import (
    Collided,
    Deadly,
    GridCell,
    Layer,
    Player,
    Plugin,
    Position,
    Sprite,
    Static,
    World,
    found_at,
    play_sound,
    show_effect,
    show_sparks,
)
from games.maze.crate import Pushed
from games.maze.terrain import SafeZone

plugin = Plugin("water")


@dataclass(slots=True)
class Water:
    pass


plugin.prefab("water", Water(), Sprite("water", Layer.SCENERY), GridCell(), Static())
plugin.amend("water", SafeZone(), Deadly("You fell in the water."))
plugin.symbol("~", "water")
plugin.describe("water", "Drowns you, and keeps monsters out, until a crate fills it.", group="Tiles")


@plugin.on(Pushed)
def fill(world: World, push: Pushed) -> None:
    for water in found_at(world, world.get(push.crate, GridCell), Water):
        _splash(world, world.get(water, Position))
        world.despawn(water)
        world.despawn(push.crate)


@plugin.on(Collided, Player, Water)
def sink(world: World, fall: Collided) -> None:
    world.add(fall.first, Sprite("floating_hat", Layer.PLAYER))
    _splash(world, world.get(fall.second, Position))


def _splash(world: World, at: Position) -> None:
    show_effect(world, "splash", at, seconds=0.35)
    show_sparks(world, "splash", at, count=12)
    play_sound(world, "splash")
