"""The alien goes straight, and turns left when it must."""

from dataclasses import dataclass

from engine import Deadly, GridCell, Heading, Phase, Plugin, Sprite, World
from games.maze.monster import Monster

plugin = Plugin("alien")


@dataclass(slots=True)
class Alien:
    pass


plugin.prefab("alien", Alien(), Monster(), Deadly("An alien abducted you."), Sprite("alien"), GridCell(), Heading.LEFT)
plugin.symbol("A", "alien")
plugin.describe("alien", "Goes straight, and turns to its left when blocked.")


@plugin.system(Phase.THINK)
def patrol(world: World) -> None:
    for _, (_, monster, heading) in world.query(Alien, Monster, Heading):
        monster.ways = (heading, heading.turned_left, heading.back, heading.turned_right)
