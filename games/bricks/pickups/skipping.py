"""Lets the player skip the last of a wall, so that no wall can hold a game up for ever."""

from dataclasses import dataclass

from engine import (
    Controls,
    Damaged,
    Destroyed,
    Grid,
    Lasts,
    Layer,
    LevelCleared,
    LevelStarted,
    Phase,
    Plugin,
    Position,
    Target,
    Text,
    World,
    clear_level,
    play_sound,
)
from games.bricks.pickups.effects import SECOND
from games.bricks.pickups.mason import Mason

plugin = Plugin("skipping")

PATIENCE = 60 * SECOND  # with no brick broken. More than a fifth of a wall may be sealed in


@dataclass(slots=True)
class Demolition:
    """How the work on this wall is going."""

    bricks: int = 0  # that had to be cleared at first
    idle: int = 0  # ticks since one broke
    may_skip: bool = False


@dataclass(slots=True)
class Offer:
    """Marks the words that say that the player may skip."""


plugin.resource(Demolition())


@plugin.on(LevelStarted)
def count_bricks(world: World, _: LevelStarted) -> None:
    world.set(Demolition(world.count(Target)))


def note_progress(world: World, _: object) -> None:
    world[Demolition].idle = 0


plugin.on(Destroyed, Target)(note_progress)
plugin.on(Damaged, Mason)(note_progress)


@plugin.system(Phase.JUDGE)
def offer_and_skip(world: World) -> None:
    work, left, grid = world[Demolition], world.count(Target), world[Grid]
    work.idle += 1
    is_mostly_gone = 5 * left <= work.bricks and not world.count(Mason)
    if left and not work.may_skip and (is_mostly_gone or work.idle >= PATIENCE):
        work.may_skip = True
        words = Text("Press {skip} to skip the rest", "#8fa3c8", layer=Layer.GROUND)
        world.spawn(Offer(), words, Position(grid.width / 2, grid.height - 72), Lasts.LEVEL)
        play_sound(world, "offer")
    if work.may_skip and "skip" in world[Controls].pressed:
        clear_level(world)


@plugin.on(LevelCleared)
def withdraw_offer(world: World, _: LevelCleared) -> None:
    for words, _parts in world.query(Offer):
        world.despawn(words)
