"""The quick picture that agents get is the one that a full repaint gives."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import (
    Area,
    Box,
    Camera,
    Disc,
    Game,
    Grid,
    Layer,
    Line,
    Mode,
    OnScreen,
    Phase,
    Plugin,
    Polygon,
    Position,
    Sprite,
    Static,
    Text,
    Velocity,
    Wraps,
)
from engine.gym import PlayfieldEnv
from engine.loader.discovery import installed_games
from tests.pictures import render_field

plugin = Plugin("jumble")
plugin.sprite("arrow", colour="orange", pixels="..#.. .+...\n#+-#w -####\n..k.. .#...")


def any_look(dice):
    layer, alpha, colour = (
        dice.choice(Layer),
        dice.choice([1, 1, dice.uniform(0, 1)]),
        dice.choice(["red", "teal", "white"]),
    )
    angle, scale = dice.choice([0, 0, 90, dice.uniform(0, 360)]), dice.choice([1, 1, dice.uniform(0, 5), 40])
    sprite = Sprite("arrow", layer, dice.between(0, 1), dice.chance(0.5), 0, angle, scale, colour, alpha)
    more = {"layer": layer, "alpha": alpha}
    shapes = Box(dice.uniform(0, 50), 7, colour, angle=angle, **more), Disc(dice.uniform(0, 9), colour, **more)
    shapes += (Polygon([(0, 0), (dice.uniform(5, 30), 2), (4, 5), (-3, 20)], colour, angle=angle, **more),)
    return dice.choice([sprite, sprite, sprite, *shapes, Line(9, dice.uniform(-20, 20), **more), Text("Hi", **more)])


@plugin.system(Phase.THINK)
def jumble(world):
    dice = world.random
    ways = [Static(), Static(), Velocity(dice.uniform(-3, 3), 1), OnScreen(), Area(2, 3), Wraps()]
    for _ in range(2):
        world.spawn(Position(dice.uniform(-5, 85), dice.uniform(-5, 65)), any_look(dice), dice.choice(ways))
    for entity, (sprite,) in world.query(Sprite):
        sprite.frame += dice.chance(0.05)
        if dice.chance(0.02):
            world.despawn(entity)
    if dice.chance(0.2):
        world[Camera].x = dice.choice([dice.uniform(0, 80), dice.between(0, 160) / 2])


def assert_quick_is_full(env, actions):
    env.reset(seed=actions[0])
    for action in actions:
        quick, _, over, *_ = env.step(action % env.action_space.n)
        assert np.array_equal(quick, render_field(env.sim.frame(), quick.shape[1], quick.shape[0]))
        if over:
            env.reset()


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.integers(1, 3))
def test_for_any_things(seed, zoom):
    mode = Mode("only", plugins=[plugin], grid=Grid(16, 12, 5, 5), view=(11, 12), zoom=zoom, background="navy")
    assert_quick_is_full(PlayfieldEnv(Game("jumble", modes=[mode]), obs_type="rgb"), [seed] * 20)


@pytest.mark.parametrize("game", installed_games(), ids=lambda game: game.name)
def test_for_each_shipped_game(game):
    env = PlayfieldEnv(game, obs_type="rgb", frameskip=1 if game.mode().turn_based else 12)
    assert_quick_is_full(env, np.random.default_rng(0).integers(100, size=40).tolist())
