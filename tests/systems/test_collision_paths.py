"""Each way of finding contacts, against trying every pair."""

import tracemalloc
from dataclasses import dataclass
from itertools import product
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Collided, Collider, Plugin, Position, Static, Velocity, World


@dataclass
class Red:
    pass


@dataclass
class Blue:
    pass


def when(one, other):
    """The part of the tick after which two boxes first overlap, if they do."""
    enter, leave = -inf, inf
    for axis in (0, 1):
        (start, half, move), (other_start, other_half, other_move) = one[axis], other[axis]
        low, high = (other_start - other_half) - (start + half), (other_start + other_half) - (start - half)
        if move != other_move:
            early, late = sorted(each / (move - other_move) for each in (low, high))
            enter, leave = max(enter, early), min(leave, late)
        elif not low < 0 < high:
            return None
    return max(enter, 0) if enter < leave and enter < 1 and leave > 0 else None


def brute_force(things, pairs):
    contacts = set()
    for (first, second), (a, b) in product(pairs, product(things, things)):
        (traits, static, path), (other_traits, other_static, other_path) = things[a], things[b]
        if a == b or first not in traits or second not in other_traits or (static and other_static):
            continue
        if first is second and (static or (not other_static and b < a)):
            continue  # of one trait: once, with the moving or else the older first
        if (time := when(path, other_path)) is not None:
            contacts.add((time, static or other_static, a, b))
    return [contact[2:] for contact in sorted(contacts)]


@pytest.mark.parametrize("count", [12, 220], ids=["few", "a crowd"])
@pytest.mark.parametrize(
    "pairs",
    [[(Red, Blue)], [(Red, Red)], [(Red, Blue), (Blue, Blue), (Blue, Red)]],
    ids=["two traits", "one", "several"],
)
@settings(max_examples=8)
@given(seed=st.integers(0, 10**6), grain=st.sampled_from([1, 4, 1000]))
def test_contacts_and_their_order_are_those_of_brute_force(sandbox, count, pairs, seed, grain):
    heard, plugin = {}, Plugin("listener")
    for pair in pairs:
        plugin.on(Collided, *pair)(lambda world, touch: heard.setdefault((touch.first, touch.second)))
    sim, dice, things = sandbox(plugin), World(seed=seed).random, {}

    def number(low, high):
        return dice.between(low * grain, high * grain) / grain  # a coarse grain makes ties and shared edges

    for _ in range(count):
        traits, static = dice.choice([(Red,), (Blue,), (Red, Blue)]), dice.chance(0.2)
        extent, reach = 20 + count // 3, 60 if dice.chance(0.05) else 4
        x, y, width, height = number(-10, extent), number(-10, extent), number(1, reach), number(1, reach)
        dx, dy = (0, 0) if static or dice.chance(0.2) else (number(-reach, reach), number(-reach, reach))
        parts = [each() for each in traits] + [Static() if static else Velocity(dx, dy)]
        path = (x, width / 2, (x + dx) - x), (y, height / 2, (y + dy) - y)
        things[sim.world.spawn(Position(x, y), Collider(width, height), *parts)] = traits, static, path
    sim.step()
    assert list(heard) == brute_force(things, pairs)


def test_a_crowd_of_mixed_sizes_is_not_tried_pair_by_pair(sandbox):
    plugin = Plugin("listener")
    plugin.on(Collided, Red, Red)(lambda world, touch: None)
    sim, dice = sandbox(plugin), World().random
    for size in [2] * 2100 + [16] * 900:
        sim.world.spawn(Red(), Position(dice.between(0, 4000), dice.between(0, 3000)), Collider(size, size))
    sim.step()
    tracemalloc.start()
    sim.step()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * 2100 * 900 / 4  # a quarter of one number for each pair
