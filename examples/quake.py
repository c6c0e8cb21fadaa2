"""A pickup for Bricks: the lowest brick of every column breaks.

playfield play bricks --mod examples/quake.py
"""

from dataclasses import dataclass

from engine import GridCell, Plugin, Static, World, shake
from games.bricks import GOOD, Began, Breakable, declare, smash


@dataclass(slots=True)
class Quake:
    pass


plugin = Plugin("quake")
declare(plugin, "Q", "quake", GOOD, Quake(), about="Breaks the lowest brick of every column.")


@plugin.on(Began, Quake)
def shake_the_wall(world: World, _: Began) -> None:
    bricks = sorted((cell.pair, brick) for brick, (_kind, cell, _static) in world.query(Breakable, GridCell, Static))
    lowest = {col: brick for (col, _row), brick in bricks}
    for brick in lowest.values():
        smash(world, brick)
    shake(world, 3)
