"""Contacts, casts and overlaps against one measure of distance, taken in small steps."""

from dataclasses import dataclass
from math import hypot

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Collided, Collider, Plugin, Position, Static, Velocity, World, cast, clearance, overlapping

STEPS = 400


@dataclass
class Red:
    pass


@dataclass
class Blue:
    pass


def gap(at, size, there, other):
    """How far apart two shapes are: less than 0 if they overlap."""
    radius = sum(min(each.width, each.height) / 2 for each in (size, other) if each.round)
    across = abs(at.x - there.x) - (size.width + other.width) / 2 + radius
    down = abs(at.y - there.y) - (size.height + other.height) / 2 + radius
    return hypot(max(across, 0), max(down, 0)) + min(max(across, down), 0) - radius


def thing(dice):
    width = dice.uniform(0.2, 14)
    size = dice.choice([Collider(width, dice.uniform(0.2, 14), round=dice.chance(0.3)), Collider.circle(width / 2)])
    return Position(dice.uniform(20, 50), dice.uniform(20, 50)), size


def along(at, move, fraction):
    return Position(at.x + move.x * fraction, at.y + move.y * fraction)


@settings(max_examples=40)
@given(seed=st.integers(0, 10**6), count=st.sampled_from([4, 64]))
def test_two_shapes_collide_if_and_only_if_they_overlap_on_their_way(sandbox, seed, count):
    heard, plugin = set(), Plugin("listener")
    plugin.on(Collided, Red, Blue)(lambda world, touch: heard.add((touch.first, touch.second)))
    sim, dice, things = sandbox(plugin), World(seed=seed).random, {Red: {}, Blue: {}}
    for trait in [Red, Blue] * count:
        (at, size), move = thing(dice), Velocity(dice.uniform(-15, 15), dice.uniform(-15, 15))
        things[trait][sim.world.spawn(at, size, move, trait())] = at, size, move
    sim.step()
    for red, blue in zip(things[Red], things[Blue], strict=True):
        (at, size, move), (there, other, other_move) = things[Red][red], things[Blue][blue]
        times = (step / STEPS for step in range(STEPS + 1))
        nearest = min(gap(along(at, move, time), size, along(there, other_move, time), other) for time in times)
        if not 0 <= nearest < 45 / STEPS:  # or else they may have touched between two steps
            assert ((red, blue) in heard) == (nearest < 0)


@settings(max_examples=150)
@given(seed=st.integers(0, 10**6))
def test_a_cast_stops_where_it_touches_and_agrees_with_the_other_queries(sandbox, seed):
    world, dice = sandbox().world, World(seed=seed).random
    things = {world.spawn(*(each := thing(dice)), Red(), *[Static()] * dice.chance(0.5)): each for _ in range(5)}
    (at, size), move = thing(dice), Velocity(dice.uniform(-30, 30), dice.uniform(-30, 30))
    inside = [entity for entity, each in things.items() if gap(at, size, *each) < 0]
    assert overlapping(world, at, size, Red) == inside

    hit = cast(world, at, size, move.x, move.y, Red)
    fraction = hit.fraction if hit else 1
    assert clearance(world, at, size, move.x, move.y, Red) == fraction
    for entity in things.keys() - inside:
        assert min(gap(along(at, move, fraction * step / 50), size, *things[entity]) for step in range(51)) > -1e-6
    if hit:
        end = along(at, move, fraction)
        assert gap(end, size, *things[hit.entity]) == pytest.approx(0, abs=1e-6)
        assert gap(along(end, Velocity(*hit.normal), 2), size, *things[hit.entity]) == pytest.approx(2)


@pytest.mark.parametrize("side", [1e5, 1e12, float("inf")])
def test_a_vast_static_collider_works(sandbox, side):
    world = sandbox().world
    sea = world.spawn(Position(), Collider(side, side), Static(), Red())
    assert overlapping(world, Position(4e4, -4e4), Collider(1, 1), Red) == [sea]
    world.despawn(sea)
    assert overlapping(world, Position(), Collider(1, 1), Red) == []
