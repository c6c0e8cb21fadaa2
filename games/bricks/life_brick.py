"""The brick that grants a spare ball."""

from dataclasses import dataclass

from engine import Destroyed, Plugin, Position, Progress, Static, World, play_sound, show_text
from games.bricks.brick import breakable

plugin = Plugin("life brick")


@dataclass(slots=True)
class HoldsLife:
    pass


plugin.prefab("life_brick", *breakable("life_brick", "red_shards"), Static(), HoldsLife())
plugin.symbol("+", "life_brick")


@plugin.on(Destroyed, HoldsLife)
def grant_spare_ball(world: World, destroyed: Destroyed) -> None:
    world[Progress].lives += 1
    show_text(world, "Spare ball!", world.get(destroyed.entity, Position))
    play_sound(world, "extra_life")
