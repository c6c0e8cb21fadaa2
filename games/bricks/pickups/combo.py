"""The multiplier, which rises with each brick that breaks before a ball is back on the paddle."""

from dataclasses import dataclass

from engine import Bounced, Bounty, Destroyed, LifeStarted, Plugin, Position, World, award, show_text
from games.bricks.ball import Ball
from games.bricks.brick import Brick
from games.bricks.paddle import Paddle

plugin = Plugin("combo")

HIGHEST = 20
SHOWN_EVERY = 5


@dataclass(slots=True)
class Combo:
    multiplier: int = 1  # for the next brick


plugin.resource(Combo())


@plugin.on(Destroyed, Brick)
def multiply(world: World, destroyed: Destroyed) -> None:
    combo = world[Combo]
    if (bounty := world.maybe(destroyed.entity, Bounty)) and combo.multiplier > 1:
        award(world, bounty.points * (combo.multiplier - 1))  # the engine has paid it once
    if combo.multiplier < HIGHEST:
        combo.multiplier += 1
        if combo.multiplier % SHOWN_EVERY == 0:
            show_text(world, f"x{combo.multiplier}", world.get(destroyed.entity, Position), seconds=0.6)


def start_over(world: World, _: object) -> None:
    world[Combo].multiplier = 1


plugin.on(LifeStarted)(start_over)
plugin.on(Bounced, Ball, Paddle)(start_over)


@plugin.readout("Combo")
def multiplier(world: World) -> str:
    return f"x{world[Combo].multiplier}"
