"""Bricks: keep the ball in play, and break the wall."""

from engine import Binding, Flow, Game, Mode, read_levels
from games.bricks import (
    art,
    ball,
    ball_brick,
    bot,
    brick,
    duplicate_brick,
    fanfare,
    fast_brick,
    field,
    levels,
    life_brick,
    moving_brick,
    nudging,
    pace,
    paddle,
    pickups,
    serving,
)
from games.bricks.ball import Ball, BallLost, lose_ball
from games.bricks.brick import Breakable, Brick, breakable
from games.bricks.fast_brick import RushEnded, Rushing
from games.bricks.moving_brick import Sliding
from games.bricks.paddle import Paddle
from games.bricks.pickups import BAD, GOLD, GOOD, ODD, Began, Ended, Pickup, declare, drop, smash
from games.bricks.serving import Thrown, Waiting, throw_ball
from games.bricks.settings import ClassicSettings, PickupsSettings, Settings

__all__ = [
    "BAD",
    "GOLD",
    "GOOD",
    "ODD",
    "Ball",
    "BallLost",
    "Began",
    "Breakable",
    "Brick",
    "Ended",
    "Paddle",
    "Pickup",
    "RushEnded",
    "Rushing",
    "Sliding",
    "Thrown",
    "Waiting",
    "breakable",
    "declare",
    "drop",
    "game",
    "lose_ball",
    "smash",
    "throw_ball",
]

CAST = [
    art.plugin,
    paddle.plugin,
    ball.plugin,
    pace.plugin,
    brick.plugin,
    ball_brick.plugin,
    life_brick.plugin,
    fast_brick.plugin,
    duplicate_brick.plugin,
    moving_brick.plugin,
    fanfare.plugin,
]
MOVES = [Binding("left", "left a", "Move"), Binding("right", "right d", "Move")]
SPEEDS = [Binding(action, str(number), "Ball speed") for action, number in pace.SPEED_ACTIONS.items()]
NIGHT = "#0a0c1c"

ARCADE = Mode(
    "arcade",
    summary="Three balls, twelve walls, and bricks with surprises in them.",
    instructions="Break every brick but the steel ones. The ends of the paddle aim the ball, and high rows pay most. "
    "A heart is a spare ball, a ring is another ball in play, and lightning is speed.",
    plugins=[
        *CAST,
        paddle.aiming,
        brick.pricing,
        pace.quickening,
        serving.plugin,
        serving.waiting,
        nudging.plugin,
        nudging.steepening,
    ],
    opening=[levels.titles],
    settings=Settings,
    grid=field.GRID,
    fit=field.fit,
    flow=Flow(lives=3, cleared=60),
    levels=levels.ARCADE_WALLS,
    bindings=[*MOVES, Binding("serve", "space click", "Serve"), *SPEEDS],
    axes=[("left", "right"), ("serve",)],
    pointer="Move",
    bot=bot.play_arcade,
    zoom=2,
    background=NIGHT,
    life_sprite="ball",
)

CLASSIC = Mode(
    "classic",
    summary="One wall, one ball.",
    instructions="Break all sixty bricks, for a point each. You have one ball, and it moves as soon as you start.",
    plugins=[*CAST, serving.plugin, nudging.plugin],
    settings=ClassicSettings,
    grid=field.GRID,
    fit=field.fit,
    levels=[levels.CLASSIC_WALL],
    # No ball waits for a serve here. The "serve" action has no key, and exists so that one program can play both modes.
    bindings=[*MOVES, Binding("serve", "", "Move"), *SPEEDS],
    axes=[("left", "right")],
    pointer="Move",
    bot=bot.play_classic,
    zoom=2,
    background=NIGHT,
)

PICKUPS = Mode(
    "pickups",
    summary="Twenty walls, and 29 things that fall from them.",
    instructions="Catch what falls: green (+) helps, gold ($) pays, and spikes (-) harm. Each brick pays more than "
    "the last, until the ball is back on the paddle. You may skip the last fifth of a wall.",
    plugins=[
        art.plugin,
        paddle.plugin,
        ball.plugin,
        pace.plugin,
        paddle.aiming,
        pace.quickening,
        *pickups.PLUGINS,
        serving.waiting,
        nudging.plugin,
        nudging.steepening,
        fanfare.plugin,
    ],
    opening=[pickups.newcomers],
    settings=PickupsSettings,
    grid=pickups.GRID,
    fit=pickups.fit,
    flow=Flow(lives=3, dying=45, cleared=75),
    levels=pickups.WALLS,
    bindings=[
        *MOVES,
        Binding("serve", "space click", "Serve, shoot"),
        Binding("skip", "s rightclick", "Skip"),
        *SPEEDS,
    ],
    axes=[("left", "right"), ("serve", "skip")],
    pointer="Move",
    bot=pickups.play,
    zoom=2,
    background=NIGHT,
    music="mortar",
    level_noun="Wall",
    life_sprite="ball",
)

game = Game(
    "bricks",
    summary="Keep the ball in play, and break the wall.",
    modes=[ARCADE, CLASSIC, PICKUPS],
    music="mortar",
    level_readers=[pickups.read_set],
    first_mode="pickups",
    challenges=read_levels(art.ASSETS / "challenges"),
    creature_template=art.ASSETS / "new_creature",
    mod_templates={"pickup": art.ASSETS / "new_pickup"},
)
