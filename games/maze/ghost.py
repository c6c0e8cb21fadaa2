"""The ghost drifts at random."""

from dataclasses import dataclass

from engine import Deadly, GridCell, Heading, Phase, Plugin, Sprite, World
from games.maze.monster import Monster
from games.maze.turn import Turn

plugin = Plugin("ghost")

WHIMS = ((), *((way,) for way in Heading))


@dataclass(slots=True)
class Ghost:
    pass


plugin.prefab("ghost", Ghost(), Monster(), Deadly("A ghost spooked you."), Sprite("ghost"), GridCell(), Heading.DOWN)
plugin.symbol("G", "ghost")
plugin.describe("ghost", "Drifts at random.")


@plugin.system(Phase.THINK)
def drift(world: World) -> None:
    if world[Turn].due:  # draw once a turn, not once a tick, so that a seed gives the same walk in both modes
        for _, (_, monster) in world.query(Ghost, Monster):
            monster.ways = world.random.choice(WHIMS)
