"""Going from room to room. An exit names its room, and that room has a marker such as "from village"."""

from dataclasses import dataclass
from math import sqrt

import engine as pf

GRID = pf.Grid(19, 12, 16, 16)
MIDDLE = pf.Position(GRID.width / 2, GRID.height / 2)
BLOCK = pf.GridCell(0, 0), pf.Solid()  # the components of a thing that fills its cell


@dataclass
class Exit:
    to: str = ""


@dataclass
class Gate:
    """It bars the way until its room's task is done."""


plugin = pf.Plugin("places")
plugin.prefab("exit", Exit(), pf.Collider(16, 16), pf.Static())
plugin.prefab("gate", Gate(), *BLOCK, pf.Sprite("gate", pf.Layer.SCENERY), pf.Lasts.LEVEL)
plugin.prefab("brazier", *BLOCK, pf.Sprite("brazier", pf.Layer.SCENERY), pf.Animated(10))


@plugin.on(pf.Collided, pf.Player, Exit)
def leave(world: pf.World, touch: pf.Collided) -> None:
    pf.enter_room(world, world.get(touch.second, Exit).to, at=f"from {world[pf.Rooms].name}")


@plugin.on(pf.RoomEntered)
def arrive(world: pf.World, _: pf.RoomEntered) -> None:
    dark = pf.Box(GRID.width, GRID.height, "black", layer=pf.Layer.TOP, alpha=0.8)
    if not world[pf.Clock].overlay:  # the fade would stand still beneath a page
        pf.tween(world, world.spawn(dark, MIDDLE, pf.Lifetime(14)), pf.Box, alpha=0, ticks=14)
    pf.play_music(world, str(world[pf.Extras].table["tune"]))
    pf.save_game(world)


def open_gates(world: pf.World) -> None:
    for gate, (_, at) in world.query(Gate, pf.Position):
        pf.show_burst(world, "puff", at, sparks="gate", sound="solved")
        world.despawn(gate)


def distance(first: pf.Position, second: pf.Position) -> float:
    dx, dy = second.x - first.x, second.y - first.y
    return sqrt(dx * dx + dy * dy)


def towards(start: pf.Position, goal: pf.Position, speed: float, turn: float = 0) -> pf.Velocity:
    """A velocity from one place to another, turned aside by so many degrees."""
    dx, dy = pf.direction(pf.bearing(goal.x - start.x, goal.y - start.y) + turn)
    return pf.Velocity(dx * speed, dy * speed)
