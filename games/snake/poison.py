"""The `poison` mode: a toadstool comes beside each apple, and eating one swaps left and right."""

from dataclasses import dataclass
from math import ceil

from engine import (
    Controls,
    Entity,
    GridCell,
    Layer,
    Multiplier,
    Phase,
    Plugin,
    Sprite,
    TimedEffect,
    World,
    active_effect,
    occupants,
    play_sound,
    shake,
    start_effect,
)
from games.snake.apple import Apple, Eaten, Ripened, free_cells
from games.snake.bonus import SECOND
from games.snake.fruits import RIPE, Picked
from games.snake.garden import neighbours
from games.snake.head import Head, cell_ahead, steer
from games.snake.settings import PoisonSettings

plugin = Plugin("poison")

DIZZY_TICKS = 5 * SECOND
DARING = 3  # an apple is worth so many times as much to a dizzy snake
SWAPPED = {"left": "right", "right": "left", "turn_left": "turn_right", "turn_right": "turn_left"}


@dataclass(slots=True)
class Toadstool:
    pass


@dataclass(slots=True)
class Dizzy:
    """A head with this has left and right swapped. The effect "dizzy" times it."""


plugin.prefab("toadstool", Toadstool(), Sprite("toadstool", Layer.SCENERY), *RIPE)
plugin.symbol("t", "toadstool")
plugin.describe("toadstool", "Swaps left and right for five seconds, while apples count three times.", group="Fruit")


@plugin.on(Ripened)
def sprout(world: World, ripened: Ripened) -> None:
    free, ahead = free_cells(world), [cell_ahead(world, head).pair for head, _ in world.query(Head)]
    cells = [cell for cell in neighbours(world, world.get(ripened.apple, GridCell).pair) if cell in free]
    if cells:
        cell = world.random.choice([cell for cell in cells if cell not in ahead] or cells)
        world.spawn("toadstool", GridCell(*cell))


@plugin.on(Eaten)
def wilt(world: World, _: Eaten) -> None:
    """Makes room for the next apple's toadstool. One that is beside an apple stays."""
    excess = world.count(Toadstool) + 1 - world[PoisonSettings].toadstools
    apples = occupants(world, Apple)
    for toadstool, (_toadstool, cell) in world.query(Toadstool, GridCell):
        if excess > 0 and apples.keys().isdisjoint(neighbours(world, cell.pair)):
            world.despawn(toadstool)
            excess -= 1


@plugin.on(Picked, Toadstool)
def swallow(world: World, picked: Picked) -> None:
    world.add(picked.head, Dizzy())
    start_effect(world, "dizzy", DIZZY_TICKS, Multiplier(DARING))
    shake(world, 2)
    play_sound(world, "dizzy")


def as_felt(world: World, head: Entity, action: str) -> str:
    """The action that a key has for this snake. Swapping twice undoes it, so it is also the key for an action."""
    return SWAPPED.get(action, action) if world.has(head, Dizzy) else action


@plugin.replace("head.queue_turns")
def queue_dizzy_turns(world: World) -> None:
    for head, _ in world.query(Head):
        steer(world, head, [as_felt(world, head, action) for action in world[Controls].pressed])


@plugin.system(Phase.THINK, needs=Dizzy)
def sober_up(world: World) -> None:
    """Runs after the tick's keys are read, since the player pressed those while the snake was still dizzy."""
    if not _ticks_left(world):
        for head, _ in world.query(Dizzy):
            world.remove(head, Dizzy)
            play_sound(world, "sober")


def _ticks_left(world: World) -> int:
    effect = active_effect(world, "dizzy")
    return world.get(effect, TimedEffect).ticks if effect else 0


@plugin.system(Phase.ANIMATE, needs=Dizzy)
def roll_eyes(world: World) -> None:
    """In its last second the dizzy face flickers, to warn that the keys are about to swap back."""
    ticks = _ticks_left(world)
    for _, (_, sprite) in world.query(Dizzy, Sprite):
        if ticks > SECOND or ticks // 10 % 2:
            sprite.name, sprite.frame = "dizzy_head", ticks // 8


@plugin.readout("Dizzy")
def seconds_left(world: World) -> int | str:
    return ceil(_ticks_left(world) / SECOND) or "-"
