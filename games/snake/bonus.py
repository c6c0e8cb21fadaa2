"""The bonus pear. It comes with every fourth apple and is soon gone, so waiting about earns nothing."""

from dataclasses import dataclass
from math import ceil

from engine import (
    Entity,
    GridCell,
    Layer,
    Lifetime,
    Phase,
    Plugin,
    Position,
    Progress,
    Sprite,
    Static,
    World,
    found_at,
    play_sound,
    show_effect,
    show_sparks,
)
from games.snake.apple import Eaten, free_cells, pay
from games.snake.garden import Prop, reachable, steps_between
from games.snake.head import Head, Moved
from games.snake.settings import BonusSettings

plugin = Plugin("bonus")

EVERY = 4  # apples
SECOND = 60  # ticks
STEPS = 10  # its worth falls in so many steps, and its sprite has a frame for each
STEP_POINTS = 10  # multiplied by the level number
DETOUR = range(5, 17)  # its distance from the head, where there is a choice


@dataclass(slots=True)
class Bonus:
    ticks: int = 6 * SECOND  # its Lifetime when it was fresh


plugin.prefab("bonus", Bonus(), Lifetime(6 * SECOND), Prop(), Sprite("pear", Layer.SCENERY), GridCell(), Static())


@plugin.on(Eaten)
def ripen(world: World, eaten: Eaten) -> None:
    ticks, head = world[BonusSettings].bonus_seconds * SECOND, world.get(eaten.head, GridCell).pair
    if not ticks or world.get(eaten.head, Head).eaten % EVERY or world.count(Bonus):
        return
    if cells := reachable(world, head, free_cells(world)):
        cell = world.random.choice([each for each in cells if steps_between(each, head) in DETOUR] or cells)
        pear = world.spawn("bonus", GridCell(*cell), Bonus(ticks), Lifetime(ticks))
        show_effect(world, "sparkle", world.get(pear, Position), seconds=0.4)
        play_sound(world, "pear")


def _steps_left(world: World, pear: Entity) -> int:
    return ceil(STEPS * world.get(pear, Lifetime).ticks / world.get(pear, Bonus).ticks)


def _worth(world: World, pear: Entity) -> int:
    return _steps_left(world, pear) * STEP_POINTS * world[Progress].level


@plugin.on(Moved)
def pick(world: World, moved: Moved) -> None:
    for pear in found_at(world, world.get(moved.head, GridCell), Bonus):
        pay(world, moved.head, _worth(world, pear))
        show_sparks(world, "pear", world.get(pear, Position), count=20)
        play_sound(world, "bonus")
        world.despawn(pear)


@plugin.system(Phase.ANIMATE, needs=Bonus)
def count_down(world: World) -> None:
    for pear, (_, sprite) in world.query(Bonus, Sprite):
        sprite.frame = STEPS - _steps_left(world, pear)


@plugin.readout("Pear")
def worth_now(world: World) -> int | str:
    return next((_worth(world, pear) for pear, _ in world.query(Bonus)), "-")
