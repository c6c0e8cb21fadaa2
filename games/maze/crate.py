"""The player pushes a crate, one at a time. To everyone else it is a wall."""

from dataclasses import dataclass

from engine import Entity, GridCell, Layer, Plugin, Solid, Sprite, Static, World, is_open, play_sound
from games.maze.monster import Monster
from games.maze.player import WalkedInto
from games.maze.terrain import Wall

plugin = Plugin("crate")


@dataclass(slots=True)
class Crate:
    pass


@dataclass(frozen=True, slots=True)
class Pushed:
    """A crate has moved one tile."""

    crate: Entity


plugin.prefab("crate", Crate(), Wall(), Sprite("crate", Layer.PLAYER), GridCell(), Static())
plugin.symbol("X", "crate")
plugin.describe("crate", "Push it to block a monster, or to fill water.", group="Tiles")


@plugin.on(WalkedInto, Crate)
def push(world: World, walk: WalkedInto) -> None:
    beyond = world.get(walk.wall, GridCell).ahead(walk.way)
    if is_open(world, beyond, Wall, Solid, Monster):
        world.add(walk.wall, beyond)
        play_sound(world, "push")
        world.send(Pushed(walk.wall))
