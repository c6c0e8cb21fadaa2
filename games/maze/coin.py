"""Coins are worth points, and no level needs them."""

from dataclasses import dataclass

from engine import (
    Bounty,
    GridCell,
    Layer,
    LifeStarted,
    Plugin,
    Position,
    Sprite,
    Static,
    World,
    damage,
    play_sound,
    show_sparks,
)
from games.maze.player import SteppedOn, Trigger

plugin = Plugin("coin")


@dataclass(slots=True)
class Coin:
    pass


@dataclass(slots=True)
class Purse:
    """The coins taken on this level."""

    coins: int = 0


plugin.resource(Purse())
plugin.prefab("coin", Coin(), Trigger(), Bounty(10, shown=True), Sprite("coin", Layer.SCENERY), GridCell(), Static())
plugin.symbol("$", "coin")
plugin.describe("coin", "Worth 10 points. No level needs it.", group="Tiles")


@plugin.on(LifeStarted)
def empty_purse(world: World, _: LifeStarted) -> None:
    world.set(Purse())


@plugin.on(SteppedOn, Coin)
def collect(world: World, step: SteppedOn) -> None:
    world[Purse].coins += 1
    damage(world, step.tile)  # destroys the coin, which awards its Bounty
    show_sparks(world, "coin", world.get(step.tile, Position))
    play_sound(world, "coin")


@plugin.readout("Coins", result=True)
def coins_collected(world: World) -> tuple[int, int]:
    taken = world[Purse].coins
    return taken, taken + world.count(Coin)
