"""The brick that grants a spare ball."""

from dataclasses import dataclass

from engine import Destroyed, Plugin, Progress, Static, World, play_sound
from games.bricks.brick import breakable
from games.bricks.field import announce

plugin = Plugin("life brick")


@dataclass(slots=True)
class HoldsLife:
    pass


plugin.prefab("life_brick", *breakable("life_brick", "red_shards"), Static(), HoldsLife())
plugin.symbol("+", "life_brick")
plugin.describe("life_brick", "Gives you a spare ball.", group="Bricks")


@plugin.on(Destroyed, HoldsLife)
def grant_spare_ball(world: World, _: Destroyed) -> None:
    world[Progress].lives += 1
    announce(world, "Spare ball!")
    play_sound(world, "extra_life")
