"""A fruit for Snake, so sour that the snake shrinks.

playfield play snake --mode endless --mod examples/lemon.py
"""

from dataclasses import dataclass

from engine import World
from games.snake import Picked, fruit, shorten


@dataclass(slots=True)
class Sour:
    cells: int = 3


plugin = fruit("lemon", Sour(), colour="#fff04d", about="Takes three cells off your tail.")


@plugin.on(Picked, Sour)
def pucker(world: World, picked: Picked) -> None:
    shorten(world, picked.head, world.get(picked.fruit, Sour).cells)
