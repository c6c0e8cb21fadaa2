"""Reaching the flag wins the level."""

from dataclasses import dataclass

from engine import (
    Grid,
    GridCell,
    Layer,
    Phase,
    Player,
    Plugin,
    Sprite,
    Static,
    World,
    clear_level,
    found_at,
    play_sound,
    show_effect,
    show_sparks,
)

plugin = Plugin("flag")


@dataclass(slots=True)
class Flag:
    pass


plugin.prefab("flag", Flag(), Sprite("flag", Layer.SCENERY), GridCell(), Static())
plugin.symbol("F", "flag")
plugin.describe("flag", "Reach it to clear the level.", group="Tiles")


@plugin.system(Phase.INPUT)
def reach_flag(world: World) -> None:
    for _, (_, cell) in world.query(Player, GridCell):
        if found_at(world, cell, Flag):
            show_effect(world, "confetti", world[Grid].centre(cell), seconds=0.6)
            show_sparks(world, "flag", world[Grid].centre(cell), count=24, seconds=0.6)
            play_sound(world, "flag")
            clear_level(world)
