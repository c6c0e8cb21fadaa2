"""Apples: where they appear, what they are worth, and what happens when the last apple is eaten."""

from dataclasses import dataclass

from engine import (
    Cell,
    Deadly,
    Entity,
    Grid,
    GridCell,
    Layer,
    LifeStarted,
    Player,
    Plugin,
    Position,
    Progress,
    Sprite,
    Static,
    Target,
    World,
    award,
    clear_level,
    found_at,
    multiplier,
    open_cells,
    play_sound,
    show_effect,
    show_sparks,
    show_text,
)
from games.snake.garden import Prop
from games.snake.head import Head, Moved
from games.snake.settings import this_level

plugin = Plugin("apple")
windfall = Plugin("windfall")
harvest = Plugin("harvest")  # the last apple clears the level
regrowth = Plugin("regrowth")  # another apple follows, until there is no room


@dataclass(slots=True)
class Apple:
    points: int = 10  # multiplied by the level number, and by any Multiplier


@dataclass(frozen=True, slots=True)
class Eaten:
    """The apple is despawned, but handlers can still read its components."""

    apple: Entity
    head: Entity


@dataclass(frozen=True, slots=True)
class Ripened:
    """An apple has appeared that no map shows."""

    apple: Entity


plugin.prefab("apple", Apple(), Sprite("apple", Layer.SCENERY), GridCell(), Static())
plugin.symbol("a", "apple")
plugin.describe("apple", "Scores, and makes the snake longer.", group="Fruit")
harvest.amend("apple", Target())


def free_cells(world: World) -> list[Cell]:
    return [cell.pair for cell in open_cells(world, Player, Deadly, Apple, Prop)]


def top_up(world: World) -> None:
    """Brings the apples up to the level's number, as far as there is room."""
    if (missing := this_level(world).apples - world.count(Apple)) > 0:
        for cell in world.random.sample(free_cells(world), missing):
            world.send(Ripened(world.spawn("apple", GridCell(*cell))))


@windfall.on(LifeStarted)
def scatter_apples(world: World, _: LifeStarted) -> None:
    top_up(world)


@plugin.on(Moved)
def bite(world: World, moved: Moved) -> None:
    for apple in found_at(world, world.get(moved.head, GridCell), Apple):
        world.send(Eaten(apple, moved.head))
        world.despawn(apple)


@plugin.on(Eaten)
def digest(world: World, eaten: Eaten) -> None:
    points, at = world.get(eaten.apple, Apple).points * world[Progress].level, world.get(eaten.apple, Position)
    head = world.get(eaten.head, Head)
    head.owed += this_level(world).growth
    head.eaten += 1
    pay(world, eaten.head, round(points * multiplier(world, world.get(eaten.head, Player).number)))
    play_sound(world, "bite")
    show_effect(world, "crumbs", at)
    show_sparks(world, "apple", at, count=10)


def pay(world: World, head: Entity, points: int) -> None:
    """Awards the points to the head's player, and shows them above it."""
    at = world.get(head, Position)
    award(world, points, world.get(head, Player).number)
    show_text(world, str(points), Position(at.x, at.y - world[Grid].cell_height), seconds=0.6)


@regrowth.on(Eaten)
def regrow(world: World, _: Eaten) -> None:
    top_up(world)
    if not world.count(Apple):
        clear_level(world)


@harvest.readout("Apples")
def apples_left(world: World) -> int:
    return world.count(Apple)
