"""The second gun, and the heart that brings a fallen player back."""

from dataclasses import dataclass

from engine import (
    Collided,
    Destroyed,
    Grid,
    Layer,
    LifeStarted,
    MapPlaced,
    Player,
    Plugin,
    Position,
    Sprite,
    World,
    play_sound,
    show_effect,
    show_text,
    start_effect,
)
from games.centipede.crew import Shielded
from games.centipede.field import y_at
from games.centipede.power_up import LOOT, SECOND, drop_power_up, toss

plugin = Plugin("team")
opening = Plugin("second gun")

GUNS = {1: "gun", 2: "second_gun"}  # each player's sprite
APART = 4  # cells, at the start
GRACE = 3 * SECOND


@dataclass(slots=True)
class Heart:
    pass


plugin.prefab("heart", Heart(), Sprite("heart", Layer.TOP), *LOOT)
plugin.symbol("h", "heart")
plugin.describe(
    "heart", "Brings your partner back. A shot spider drops it while one of you is down.", group="Power-ups"
)


def fallen(world: World) -> list[int]:
    return sorted(GUNS.keys() - {player.number for _, (player,) in world.query(Player)})


def _place_gun(world: World, number: int, x: float, *components: object) -> None:
    at = Position(x, y_at(world[Grid], 1))
    world.spawn("player", Player(number), Sprite(GUNS[number], Layer.PLAYER), at, *components)


def place_second_gun(world: World, _: object) -> None:
    """It starts to the left of the first, as its keys lie, so any map for one player serves two."""
    grid = world[Grid]
    _place_gun(world, 2, max(world.single(Player, Position).x - APART * grid.cell_width, grid.cell_width / 2))


plugin.on(MapPlaced)(place_second_gun)
opening.on(LifeStarted)(place_second_gun)


@plugin.replace("power_up.drop_power_up")
def drop_heart(world: World, destroyed: Destroyed) -> None:
    if fallen(world) and not world.count(Heart):
        toss(world, destroyed.entity, "heart")
    else:
        drop_power_up(world, destroyed)


@plugin.on(Collided, Player, Heart)
def revive(world: World, touch: Collided) -> None:
    at = world.get(touch.second, Position)
    for number in fallen(world):
        world.despawn(touch.second)
        _place_gun(world, number, at.x, Shielded())
        start_effect(world, "grace", GRACE, player=number)
        show_effect(world, "sparkle", at)
        show_text(world, f"Player {number} is back!", Position(world[Grid].width / 2, y_at(world[Grid], 8)), 1.5)
        play_sound(world, "extra_life")
