"""The bonus pear. It comes with every fourth apple and is soon gone, so waiting about earns nothing."""

from dataclasses import dataclass
from math import ceil

from engine import Entity, Layer, Lifetime, Phase, Plugin, Progress, Sprite, World, play_sound
from games.snake.apple import Eaten, pay
from games.snake.fruits import RIPE, Picked, grow
from games.snake.head import Head
from games.snake.settings import BonusSettings

plugin = Plugin("bonus")

EVERY = 4  # apples
SECOND = 60  # ticks
STEPS = 10  # its worth falls in so many steps, and its sprite has a frame for each
STEP_POINTS = 10  # multiplied by the level number


@dataclass(slots=True)
class Bonus:
    ticks: int = 6 * SECOND  # its Lifetime when it was fresh


plugin.prefab("bonus", Bonus(), Lifetime(6 * SECOND), Sprite("pear", Layer.SCENERY), *RIPE)
plugin.describe("pear", "Comes with every fourth apple, and is worth more the sooner you eat it.", group="Fruit")


@plugin.on(Eaten)
def ripen(world: World, eaten: Eaten) -> None:
    ticks = world[BonusSettings].bonus_seconds * SECOND
    if ticks and world.get(eaten.head, Head).eaten % EVERY == 0 and not world.count(Bonus):
        grow(world, eaten.head, "bonus", Bonus(ticks), Lifetime(ticks))


def _steps_left(world: World, pear: Entity) -> int:
    return ceil(STEPS * world.get(pear, Lifetime).ticks / world.get(pear, Bonus).ticks)


def _worth(world: World, pear: Entity) -> int:
    return _steps_left(world, pear) * STEP_POINTS * world[Progress].level


@plugin.on(Picked, Bonus)
def pick(world: World, picked: Picked) -> None:
    pay(world, picked.head, _worth(world, picked.fruit))
    play_sound(world, "bonus")


@plugin.system(Phase.ANIMATE, needs=Bonus)
def count_down(world: World) -> None:
    for pear, (_, sprite) in world.query(Bonus, Sprite):
        sprite.frame = STEPS - _steps_left(world, pear)


@plugin.readout("Pear")
def worth_now(world: World) -> int | str:
    return next(
        (_worth(world, pear) for pear, _ in world.query(Bonus)), "-" if world[BonusSettings].bonus_seconds else ""
    )
