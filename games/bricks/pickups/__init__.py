"""The `pickups` mode: a wider wall, with things that fall from it."""

from games.bricks.pickups import (
    art,
    backdrop,
    ball_pickups,
    combo,
    countdowns,
    darkness,
    effects,
    launching,
    luck,
    mason,
    paddle_pickups,
    pickup,
    prizes,
    skipping,
    wall,
)
from games.bricks.pickups.badges import BAD, GOLD, GOOD, ODD
from games.bricks.pickups.bot import play
from games.bricks.pickups.effects import Began, Ended
from games.bricks.pickups.field import GRID, WALLS, fit
from games.bricks.pickups.pickup import Pickup, declare, drop, newcomers
from games.bricks.pickups.sets import read_set
from games.bricks.pickups.wall import smash

__all__ = [
    "BAD",
    "GOLD",
    "GOOD",
    "GRID",
    "ODD",
    "PLUGINS",
    "WALLS",
    "Began",
    "Ended",
    "Pickup",
    "declare",
    "drop",
    "fit",
    "newcomers",
    "play",
    "read_set",
    "smash",
]

PLUGINS = [
    art.plugin,
    backdrop.plugin,
    launching.plugin,
    wall.plugin,
    combo.plugin,
    skipping.plugin,
    pickup.plugin,
    effects.plugin,
    countdowns.plugin,
    prizes.plugin,
    paddle_pickups.plugin,
    ball_pickups.plugin,
    darkness.plugin,
    luck.plugin,
    mason.plugin,
    wall.harming,
]
