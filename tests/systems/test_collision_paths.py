"""Each way of finding contacts, against trying every pair."""

import tracemalloc
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import inf, nan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Collided, Collider, Plugin, Position, Static, Velocity, World, lose_life, overlapping


@dataclass
class Red:
    pass


@dataclass
class Blue:
    pass


HAIR = 1e-9


def when(one, other):
    """The part of the tick after which two boxes first overlap, if they do."""
    enter, leave, touch = -inf, inf, 0
    for axis in (0, 1):
        (start, half, move), (other_start, other_half, other_move) = one[axis], other[axis]
        low, high = (other_start - other_half) - (start + half), (other_start + other_half) - (start - half)
        if low + HAIR >= high - HAIR:
            return None
        if move != other_move:
            early, late = sorted(each / (move - other_move) for each in (low + HAIR, high - HAIR))
            enter, leave = max(enter, early), min(leave, late)
            touch = max(touch, min(low / (move - other_move), high / (move - other_move)))
        elif not low + HAIR < 0 < high - HAIR:
            return None
    return touch if enter < leave and enter < 1 and leave > 0 else None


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
        if not static and dice.chance(0.03):
            width = dice.choice([0, inf])
        dx, dy = (0, 0) if static or dice.chance(0.2) else (number(-reach, reach), number(-reach, reach))
        parts = [each() for each in traits] + [Static() if static else Velocity(dx, dy)]
        path = (x, width / 2, (x + dx) - x), (y, height / 2, (y + dy) - y)
        things[sim.world.spawn(Position(x, y), Collider(width, height), *parts)] = traits, static, path
    sim.step()
    assert list(heard) == brute_force(things, pairs)


@dataclass
class Echoed:
    about: int


def scatter(sim, count, seed, *parts):
    """Boxes of four pixels that stand still, with three contacts or so each."""
    dice, side, things = World(seed=seed).random, round(4.6 * count**0.5), {}
    for _ in range(count):
        x, y = dice.between(0, side), dice.between(0, side)
        things[sim.world.spawn(Position(x, y), Collider(4, 4), *parts)] = (x, 2, 0), (y, 2, 0)
    return things


@pytest.mark.parametrize("count", [12, 150], ids=["few", "a crowd"])
@pytest.mark.parametrize("pairs", [[(Red, Red)], [(Red, Red), (Blue, Red), (Red, Red)]], ids=["one", "several"])
@pytest.mark.parametrize("blues", [0, 5])
@settings(max_examples=10)
@given(seed=st.integers(0, 10**6), deed=st.sampled_from(["despawn", "add", "remove", "send", "die"]))
def test_each_contact_goes_to_the_handlers_that_it_concerns_by_then(sandbox, count, pairs, blues, seed, deed):
    heard, plugin, turning_point = [], Plugin("listener"), count // 4

    def hear(world, touch, number):
        heard.append((number, touch.first, touch.second))
        if number == 0 and len(heard) > turning_point:
            {
                "despawn": lambda: world.despawn(touch.second),
                "add": lambda: world.add(touch.second, Blue()),
                "remove": lambda: world.remove(touch.second, Red),
                "send": lambda: world.send(Echoed(touch.first)),
                "die": lambda: lose_life(world),
            }[deed]()

    for number, pair in enumerate(pairs):
        plugin.on(Collided, *pair)(partial(hear, number=number))
    plugin.on(Echoed)(lambda world, echo: heard.append(echo))
    sim = sandbox(plugin)
    things = scatter(sim, count, seed, Red())
    traits, expected = {entity: {Red} for entity in things}, []
    for entity in list(things)[:blues]:
        sim.world.add(entity, Blue())
        traits[entity] = {Red, Blue}
    sim.step()

    things = {each: (traits[each], False, things[each]) for each in things}
    found = [set(brute_force(things, [pair])) for pair in pairs]  # each handler's own, whatever the others ask for
    for a, b in brute_force(things, pairs):
        if a not in traits or b not in traits:
            continue
        concerned = [
            n for n, pair in enumerate(pairs) if (a, b) in found[n] and pair[0] in traits[a] and pair[1] in traits[b]
        ]
        acts = 0 in concerned and len(expected) >= turning_point
        expected += [(number, a, b) for number in concerned]
        if acts and deed == "die":
            break
        if acts and deed == "send":
            expected.append(Echoed(a))
        elif acts and deed == "despawn":
            del traits[b]
        elif acts:
            traits[b] = traits[b] | {Blue} if deed == "add" else traits[b] - {Red}
    assert heard == expected


@pytest.mark.parametrize("count", [12, 150], ids=["few", "a crowd"])
def test_a_restore_in_a_handler_ends_the_contacts_of_what_it_removed(sandbox, count):
    heard, plugin = [], Plugin("listener")
    plugin.on(Collided, Red, Red)(lambda world, touch: heard.append(world.restore(empty)))
    sim = sandbox(plugin)
    empty = sim.snapshot()
    scatter(sim, count, 0, Red())
    sim.step()
    assert len(heard) == 1


@pytest.mark.parametrize("listeners", [1, 2])
def test_a_crowds_handlers_roll_their_own_plugins_dice(sandbox, listeners):
    rolls = {f"listener {number}": [] for number in range(listeners)}
    plugins = [Plugin(name) for name in rolls]
    for plugin, kept in zip(plugins, rolls.values(), strict=True):
        plugin.on(Collided, Red, Red)(lambda world, _, kept=kept: kept.append(world.random.between(0, 999)))
    sim = sandbox(*plugins)
    scatter(sim, 150, 0, Red())
    sim.step()
    for name, kept in rolls.items():
        alone, expected = Plugin(name), []
        alone.on(Echoed)(lambda world, _, expected=expected: expected.append(world.random.between(0, 999)))
        world = World([alone], seed=0)
        for _ in range(100):
            world.send(Echoed(0))
        assert kept[:100] == expected


@pytest.mark.parametrize("count", [12, 150], ids=["few", "a crowd"])
@pytest.mark.parametrize("nowhere", [nan, inf])
@pytest.mark.parametrize("share", [0.25, 1])
def test_what_is_nowhere_meets_nothing(sandbox, count, nowhere, share):
    heard, plugin = [], Plugin("listener")
    plugin.on(Collided, Red, Red)(lambda world, touch: heard.append((touch.first, touch.second)))
    sim = sandbox(plugin)
    things = scatter(sim, count, 0, Red())
    for entity in list(things)[: round(count * share)]:
        sim.world.get(entity, Position).x = nowhere
        del things[entity]
    sim.step()
    assert heard == brute_force({entity: ({Red}, False, path) for entity, path in things.items()}, [(Red, Red)])


@settings(max_examples=15)
@given(seed=st.integers(0, 10**6))
def test_a_box_of_any_size_finds_the_scenery_that_it_overlaps(sandbox, seed):
    world, dice = sandbox().world, World(seed=seed).random

    def box():
        width, height = (dice.choice([1, 8, 15, 16, 17, 33, 70, 500]) for _ in range(2))
        return Position(dice.between(-160, 160) / 2, dice.between(-160, 160) / 2), Collider(width, height)

    scenery = {world.spawn(*(each := box()), Static(), Red()): each for _ in range(80)}
    assert len(overlapping(world, Position(), Collider(1e9, 1e9), Red)) == 80
    for entity in dice.sample(list(scenery), 20):
        world.despawn(entity)
        del scenery[entity]
    for at, size in (box() for _ in range(30)):
        assert overlapping(world, at, size, Red) == [
            entity
            for entity, (there, other) in scenery.items()
            if 2 * abs(at.x - there.x) < size.width + other.width
            and 2 * abs(at.y - there.y) < size.height + other.height
        ]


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
