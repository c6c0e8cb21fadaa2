"""What all bricks share, and the three kinds with no special effect: plain, tough and steel."""

from collections.abc import Collection
from dataclasses import dataclass

from engine import (
    Bounced,
    Bounty,
    Collider,
    Damaged,
    Destroyed,
    Entity,
    Grid,
    GridCell,
    Health,
    Lasts,
    Layer,
    Plugin,
    Position,
    Solid,
    Sprite,
    Static,
    Target,
    World,
    damage,
    play_sound,
    shake,
    show_effect,
    show_sparks,
    show_text,
)
from games.bricks.art import RAINBOW
from games.bricks.ball import Ball
from games.bricks.field import GRID

plugin = Plugin("brick")
pricing = Plugin("brick prices")

PLAIN_PRICE = Bounty(1)  # price_by_row replaces only this Bounty, so a prefab with a different one keeps it
POINTS_A_ROW = 5
RED_ROW = 3  # the top of the classic wall
NOTES = ("break_6", "break_5", "break_4", "break_3", "break_2", "break_1")  # one for each colour of the rainbow


@dataclass(slots=True)
class Brick:
    """A brick of any kind."""


@dataclass(slots=True)
class Breakable:
    """Marks a brick that balls damage. `shards` names the sprite that is shown when the brick breaks."""

    shards: str = "shards"


@dataclass(slots=True)
class Rainbow:
    """Marks a brick that takes the colour of its row."""


BLOCK = (Brick(), GridCell(), Collider(GRID.cell_width, GRID.cell_height), Solid(), Lasts.LEVEL)


def breakable(sprite: str, shards: str = "shards") -> tuple[object, ...]:
    """The base components for the prefab of a brick that must be cleared. Add Static, unless the brick moves."""
    return *BLOCK, Sprite(sprite, Layer.SCENERY), Breakable(shards), Target(), PLAIN_PRICE


plugin.prefab("brick", *breakable("brick"), Static(), Rainbow())
plugin.prefab("tough_brick", *breakable("tough_brick"), Static(), Health(2))
plugin.prefab("steel_brick", *BLOCK, Sprite("steel_brick", Layer.SCENERY), Static())
plugin.symbol("#", "brick")
plugin.symbol("2", "tough_brick", Health(2))
plugin.symbol("3", "tough_brick", Health(3), Sprite("tougher_brick", Layer.SCENERY))
plugin.symbol("X", "steel_brick")
plugin.describe("brick", "Breaks at one hit.", sprite="red_brick", group="Bricks")
plugin.describe("tough_brick", "Takes a hit for each of its studs.", group="Bricks")
plugin.describe("steel_brick", "Never breaks, and need not be cleared.", group="Bricks")


@plugin.on_change(Rainbow)
def paint_by_row(world: World, brick: Entity, given: Collection[type]) -> None:
    if world.has(brick, Rainbow) and Sprite not in given:
        colour = RAINBOW[(world.get(brick, GridCell).row - RED_ROW) % len(RAINBOW)]
        world.get(brick, Sprite).name = f"{colour}_brick"
        world.get(brick, Breakable).shards = f"{colour}_shards"


@pricing.on_change(Breakable)
def price_by_row(world: World, brick: Entity, given: Collection[type]) -> None:
    if world.has(brick, Breakable) and Bounty not in given and world.maybe(brick, Bounty) == PLAIN_PRICE:
        world.get(brick, Bounty).points = POINTS_A_ROW * (world[Grid].rows - world.get(brick, GridCell).row)


@plugin.on(Bounced, Ball, Brick)
def strike(world: World, bounced: Bounced) -> None:
    assert bounced.off is not None
    if world.has(bounced.off, Breakable):
        damage(world, bounced.off)
    else:
        show_effect(world, "spark", world.get(bounced.entity, Position), seconds=0.15)
        play_sound(world, "steel")


@plugin.on(Damaged, Brick)
def crack(world: World, damaged: Damaged) -> None:
    world.get(damaged.entity, Sprite).frame += 1
    show_sparks(world, "spark", world.get(damaged.entity, Position), count=4, seconds=0.3)
    play_sound(world, "crack")


@plugin.on(Destroyed, Breakable)
def shatter(world: World, destroyed: Destroyed) -> None:
    shards, at = world.get(destroyed.entity, Breakable).shards, world.get(destroyed.entity, Position)
    show_effect(world, shards, at, seconds=0.35)
    show_sparks(world, shards, at)
    play_sound(world, NOTES[(world[Grid].cell_at(at).row - RED_ROW) % len(NOTES)])


@plugin.on(Destroyed, Health)
def reward_patience(world: World, destroyed: Destroyed) -> None:
    """Shows the points for a brick that took several hits. Showing them for every plain brick would hide the ball."""
    if (bounty := world.maybe(destroyed.entity, Bounty)) and not bounty.shown:
        show_text(world, str(bounty.points), world.get(destroyed.entity, Position), seconds=0.6)
    shake(world, 1)
