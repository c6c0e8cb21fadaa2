"""The brick that throws another ball into play."""

from dataclasses import dataclass

from engine import Destroyed, Plugin, Position, Static, World, play_sound, shake
from games.bricks.brick import breakable
from games.bricks.serving import throw_ball

plugin = Plugin("ball brick")


@dataclass(slots=True)
class HoldsBall:
    pass


plugin.prefab("ball_brick", *breakable("ball_brick", "blue_shards"), Static(), HoldsBall())
plugin.symbol("o", "ball_brick")
plugin.describe("ball_brick", "Throws another ball into play.", group="Bricks")


@plugin.on(Destroyed, HoldsBall)
def release_ball(world: World, destroyed: Destroyed) -> None:
    throw_ball(world, world.get(destroyed.entity, Position))
    play_sound(world, "extra_ball")
    shake(world, 1)
