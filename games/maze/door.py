"""Doors, and the buttons that swap them all between open and shut."""

from collections.abc import Collection
from dataclasses import dataclass

from engine import Entity, GridCell, Layer, Plugin, Position, Sprite, Static, World, play_sound, shake, show_sparks
from games.maze.player import SteppedOn, Trigger
from games.maze.terrain import Wall

plugin = Plugin("door")


@dataclass(frozen=True, slots=True)
class Door:
    """To open or shut a door, give it a new Door component with `world.add`."""

    shut: bool = True


@dataclass(slots=True)
class Button:
    pass


plugin.prefab("door", Door(), GridCell(), Static())
plugin.prefab("button", Button(), Trigger(), Sprite("button", Layer.SCENERY), GridCell(), Static())
plugin.symbol("D", "door", Door(shut=True))
plugin.symbol("d", "door", Door(shut=False))
plugin.symbol("_", "button")
plugin.describe("door", "A wall while it is shut.", sprite="shut_door", group="Tiles")
plugin.describe("button", "Opens the shut doors, and shuts the open ones.", group="Tiles")


@plugin.on_change(Door)
def swing(world: World, entity: Entity, _given: Collection[type]) -> None:
    if world.maybe(entity, Door) == Door(shut=True):
        world.add(entity, Wall(), Sprite("shut_door", Layer.SCENERY))
    else:
        world.remove(entity, Wall)
        world.add(entity, Sprite("open_door", Layer.SCENERY))


@plugin.on(SteppedOn, Button)
def swap_doors(world: World, _: SteppedOn) -> None:
    for entity, (door,) in world.query(Door):
        world.add(entity, Door(shut=not door.shut))
        show_sparks(world, "shut_door", world.get(entity, Position))  # draws the eye to what changed
    shake(world, 1)
    play_sound(world, "button")
