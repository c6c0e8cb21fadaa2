"""Fruit other than apples: how a kind is declared, comes up on the lawn, and is picked."""

from dataclasses import dataclass

from engine import (
    Entity,
    GridCell,
    Layer,
    Lifetime,
    Plugin,
    Position,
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
from games.snake.settings import this_level

plugin = Plugin("fruits")

EVERY = 3  # apples, from the first on
MOVES = 45  # of the snake, for which a mod's fruit stays
DETOUR = range(5, 17)  # a fruit's distance from the head, where there is a choice
PIXELS = """
    .......ll.....
    ......ll......
    ....++++++....
    ..++######--..
    .+##########-.
    .+##########-.
    +############-
    +############-
    +############-
    +############-
    .+##########-.
    .+##########-.
    ..--######--..
    ....------....
"""


@dataclass(slots=True)
class Fruit:
    """A head that enters its cell picks it."""


@dataclass(slots=True)
class Worth:
    points: int


@dataclass(frozen=True, slots=True)
class Picked:
    """The fruit is despawned, but handlers can still read its components."""

    fruit: Entity
    head: Entity


RIPE = Fruit(), Prop(), GridCell(), Static()


def fruit(
    name: str, *components: object, about: str = "", letter: str = "", colour: str = "orange", points: int = 30
) -> Plugin:
    """The plugin for a kind of fruit, whose prefab has these components. `@plugin.on(Picked, Kind)` hears it picked.

    Its `letter`, which is the name's first unless one is given, shows on it and stands for it on a map.
    """
    rules, letter = Plugin(name), letter or name[:1].upper()
    rules.claim(letter, name)
    rules.sprite(name, glyph=letter, colour=colour, pixels=PIXELS, inks={"l": "#8be05a"}, letter=letter)
    rules.prefab(name, *RIPE, Sprite(name, Layer.SCENERY), Worth(points), *components)
    rules.symbol(letter, name)
    rules.describe(name, about, group="Fruit")

    @rules.on(Eaten)
    def ripen(world: World, eaten: Eaten) -> None:
        if world.get(eaten.head, Head).eaten % EVERY == 1:
            grow(world, eaten.head, name, Lifetime(MOVES * this_level(world).ticks_per_move))

    return rules


def grow(world: World, head: Entity, prefab: str, *components: object) -> None:
    """Puts a fruit where that head can get to it, if there is such a place."""
    here = world.get(head, GridCell).pair
    if cells := reachable(world, here, free_cells(world)):
        cell = world.random.choice([each for each in cells if steps_between(each, here) in DETOUR] or cells)
        grown = world.spawn(prefab, GridCell(*cell), *components)
        show_effect(world, "sparkle", world.get(grown, Position), seconds=0.4)
        play_sound(world, "pear")


@plugin.on(Moved)
def pick(world: World, moved: Moved) -> None:
    for picked in found_at(world, world.get(moved.head, GridCell), Fruit):
        show_sparks(world, world.get(picked, Sprite).name, world.get(picked, Position), count=20)
        world.send(Picked(picked, moved.head))
        world.despawn(picked)


@plugin.on(Picked, Worth)
def pay_its_worth(world: World, picked: Picked) -> None:
    if points := world.get(picked.fruit, Worth).points:
        pay(world, picked.head, points)
    play_sound(world, "bonus")
