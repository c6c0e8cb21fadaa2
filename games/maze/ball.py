"""The ball rolls to and fro."""

from collections.abc import Collection
from dataclasses import dataclass

from engine import Deadly, Entity, GridCell, Heading, Phase, Plugin, Sprite, World
from games.maze.monster import Blocked, Monster

plugin = Plugin("ball")


@dataclass(slots=True)
class Ball:
    """A rolling monster. Its map character depends on `vertical`, which unlike its Heading survives a bounce."""

    vertical: bool = False


plugin.prefab("ball", Ball(), Monster(), Deadly("A ball bowled you over."), Sprite("ball"), GridCell(), Heading.RIGHT)
plugin.symbol("B", "ball", Ball(vertical=False))
plugin.symbol("b", "ball", Ball(vertical=True))
plugin.describe("ball", "Rolls straight, and bounces back.")


@plugin.on_change(Ball, Heading)
def align(world: World, entity: Entity, given: Collection[type]) -> None:
    """Sets a ball's `vertical` from its Heading if the caller gave a Heading, or else its Heading from `vertical`."""
    if ball := world.maybe(entity, Ball):
        if Heading in given:
            ball.vertical = world.get(entity, Heading).dx == 0
        elif ball.vertical:
            world.add(entity, Heading.DOWN)


@plugin.system(Phase.THINK)
def roll(world: World) -> None:
    for _, (_, monster, heading) in world.query(Ball, Monster, Heading):
        monster.ways = (heading, heading.back)


@plugin.on(Blocked, Ball)
def reverse_on_the_spot(world: World, blocked: Blocked) -> None:
    world.add(blocked.monster, world.get(blocked.monster, Heading).back)
