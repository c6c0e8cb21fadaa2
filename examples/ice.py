"""A tile for Maze: you slide on until you are off the ice, or something stops you.

playfield play maze --mod examples/ice.py
"""

from dataclasses import dataclass

from engine import Deadly, GridCell, World, is_open
from games.maze import SteppedOn, move_player, tile


@dataclass(slots=True)
class Ice:
    pass


plugin = tile("ice", Ice(), colour="#bfeaff", share=0.2, about="You slide on, the way that you stepped.")


@plugin.on(SteppedOn, Ice)
def slide(world: World, step: SteppedOn) -> None:
    if is_open(world, world.get(step.player, GridCell), Deadly):  # nobody slides through a monster
        move_player(world, step.player, step.heading)
