"""The player who steps onto a teleporter lands on its twin, unless a crate stands there."""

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
    is_open,
    map_error,
    play_sound,
    show_effect,
)
from games.maze.player import SteppedOn, Trigger
from games.maze.terrain import Wall

plugin = Plugin("teleporter")


@dataclass(slots=True)
class Teleporter:
    """Twins share a digit. Maps never use the default, 0, so two teleporters spawned without a digit are twins."""

    digit: int = 0


plugin.prefab("teleporter", Teleporter(), Trigger(), Sprite("teleporter", Layer.SCENERY), GridCell(), Static())
for digit in range(1, 10):
    plugin.symbol(str(digit), "teleporter", Teleporter(digit), Sprite(f"teleporter_{digit}", Layer.SCENERY))
plugin.describe("teleporter", "Takes you to its twin, which has the same digit.", sprite="teleporter_1", group="Tiles")


@plugin.on(MapPlaced)
def check_twins(world: World, _: MapPlaced) -> None:
    places: dict[int, list[GridCell]] = {}
    for _entity, (teleporter, cell) in world.query(Teleporter, GridCell):
        places.setdefault(teleporter.digit, []).append(cell)
    for digit, cells in places.items():
        if len(cells) == 1:
            raise map_error(cells[0], f"Teleporter {digit} has no twin. Each digit must appear exactly twice.")
        if len(cells) > 2:
            raise map_error(cells[2], f"This is a third teleporter {digit}. Each digit must appear exactly twice.")


@plugin.on(SteppedOn, Teleporter)
def teleport(world: World, step: SteppedOn) -> None:
    entrance = world.get(step.tile, Teleporter)
    for twin, (teleporter, cell) in world.query(Teleporter, GridCell):
        if teleporter == entrance and twin != step.tile and is_open(world, cell, Wall):
            world.add(step.player, cell)
            for end in (step.tile, twin):
                show_effect(world, "warp", world.get(end, Position), seconds=0.4)
            play_sound(world, "teleport")
            return
