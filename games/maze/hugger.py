"""The hugger follows the wall on its left."""

from dataclasses import dataclass

from engine import Deadly, GridCell, Heading, Phase, Plugin, Sprite, World
from games.maze.monster import Monster

plugin = Plugin("hugger")


@dataclass(slots=True)
class Hugger:
    pass


plugin.prefab("hugger", Hugger(), Monster(), Deadly("A hugger squeezed you."), Sprite("hugger"), GridCell(), Heading.UP)
plugin.symbol("H", "hugger")
plugin.describe("hugger", "Follows the wall on its left.")


@plugin.system(Phase.THINK)
def follow_wall(world: World) -> None:
    for _, (_, monster, heading) in world.query(Hugger, Monster, Heading):
        monster.ways = (heading.turned_left, heading, heading.turned_right, heading.back)
