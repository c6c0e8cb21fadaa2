"""The mole comes up out of its hill, and goes down again. The hill is safe to cross while it is down."""

from dataclasses import dataclass

from engine import Deadly, GridCell, Layer, Phase, Plugin, Sprite, World, is_open, play_animation
from games.snake.body import Body
from games.snake.garden import Prop
from games.snake.head import Head, Waiting
from games.snake.settings import this_level

plugin = Plugin("mole")

STIRS, RISES, ROUND = 11, 16, 24  # the moves of the snake from when it goes down until it stirs, is up and is down
BITE = Deadly("You bit a mole.")


@dataclass(slots=True)
class Mole:
    moves: int = 0  # of the snake, since it went down
    waited: int = 0  # ticks toward the next of those


plugin.prefab("mole", Mole(), Prop(), Sprite("molehill", Layer.SCENERY), GridCell())
plugin.symbol("m", "mole")
plugin.symbol("M", "mole", Mole(STIRS))
plugin.describe("mole", "Its hill is safe until it stirs, and deadly while the mole is up.", sprite="mole")


@plugin.system(Phase.JUDGE, needs=Mole)
def dig(world: World) -> None:
    if world.count(Waiting):
        return
    for entity, (mole, cell) in world.query(Mole, GridCell):
        mole.waited = (mole.waited + 1) % this_level(world).ticks_per_move
        if mole.waited:
            continue
        mole.moves = (mole.moves + 1) % ROUND
        if mole.moves == RISES and not is_open(world, cell, Head, Body):
            mole.moves = 0  # with the snake on its hill, it gives up
        if mole.moves >= RISES:
            world.add(entity, BITE)
        elif world.has(entity, Deadly):
            world.remove(entity, Deadly)
        look = "mole" if mole.moves >= RISES else "stirring_molehill" if mole.moves >= STIRS else "molehill"
        play_animation(world, entity, look, every=6)
