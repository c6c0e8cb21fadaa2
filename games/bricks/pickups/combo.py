"""The multiplier, which rises with each brick that breaks before a ball is back on the paddle."""

from dataclasses import dataclass

from engine import (
    Bounced,
    Destroyed,
    GameStarted,
    Lasts,
    LifeStarted,
    Multiplier,
    Plugin,
    Position,
    World,
    multiplier,
    show_text,
)
from games.bricks.ball import Ball
from games.bricks.brick import Brick
from games.bricks.paddle import Paddle

plugin = Plugin("combo")

HIGHEST = 20
SHOWN_EVERY = 5


@dataclass(slots=True)
class Combo:
    """Its entity holds the Multiplier for the next brick."""


@plugin.on(GameStarted)
def start_combo(world: World, _: GameStarted) -> None:
    world.spawn(Combo(), Multiplier(1), Lasts.GAME)


@plugin.on(Destroyed, Brick)
def raise_combo(world: World, destroyed: Destroyed) -> None:
    if (combo := world.single(Combo, Multiplier)).factor < HIGHEST:
        combo.factor += 1
        if combo.factor % SHOWN_EVERY == 0:
            show_text(world, f"x{combo.factor}", world.get(destroyed.entity, Position), seconds=0.6)


def start_over(world: World, _: object) -> None:
    world.single(Combo, Multiplier).factor = 1


plugin.on(LifeStarted)(start_over)
plugin.on(Bounced, Ball, Paddle)(start_over)


@plugin.readout("Combo")
def show_multiplier(world: World) -> str:
    return f"x{multiplier(world):g}"
