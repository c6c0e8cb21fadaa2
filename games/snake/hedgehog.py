"""The hedgehog walks to and fro at half the snake's speed. It harms only a snake that bites it."""

from dataclasses import dataclass

from engine import Animated, Deadly, GridCell, Heading, Phase, Plugin, Sprite, World, is_open
from games.snake.garden import Prop, next_cell
from games.snake.head import Head, Waiting
from games.snake.settings import this_level

plugin = Plugin("hedgehog")

MOVES_PER_STEP = 2


@dataclass(slots=True)
class Hedgehog:
    waited: int = 0  # ticks toward its next step


plugin.prefab(
    "hedgehog", Hedgehog(), Heading.RIGHT, Sprite("hedgehog"), Animated(10), GridCell(), Deadly("You bit a hedgehog.")
)
plugin.symbol("h", "hedgehog", Heading.RIGHT)
plugin.symbol("H", "hedgehog", Heading.DOWN)
plugin.describe("hedgehog", "Walks to and fro. It harms only a snake that bites it.")


@plugin.system(Phase.JUDGE, needs=Hedgehog)
def trundle(world: World) -> None:
    """It steps after the snake has moved, so the snake meets it where the player last saw it."""
    if world.count(Waiting):
        return
    for entity, (hedgehog, cell, heading, sprite) in world.query(Hedgehog, GridCell, Heading, Sprite):
        hedgehog.waited = (hedgehog.waited + 1) % (MOVES_PER_STEP * this_level(world).ticks_per_move)
        if hedgehog.waited:
            continue
        if is_open(world, ahead := next_cell(world, cell, heading), Deadly, Head, Prop):
            world.add(entity, ahead)
        else:
            world.add(entity, heading.back)
            sprite.mirrored = not sprite.mirrored
