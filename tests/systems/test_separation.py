from itertools import combinations
from math import dist
from random import Random

import pytest

from engine import Body, Collider, Crowded, Held, PlayfieldError, Position, Solid, Static, Velocity, Walker
from engine.testing import empty_world


def after(ticks, circles):
    """Where each circle, given as (x, y, radius), ends."""
    world = empty_world()
    entities = [world.spawn(Position(x, y), Crowded(radius)) for x, y, radius in circles]
    for _ in range(ticks):
        world.tick()
    return [(world.get(each, Position).x, world.get(each, Position).y) for each in entities]


def test_the_smaller_of_two_gives_way_more():
    assert after(1, [(0, 0, 6), (4, 0, 2)]) == [(-1, 0), (7, 0)]


def test_a_pair_is_parted_once_wherever_it_lies_and_only_if_it_overlaps():
    dice = Random(1)
    for _ in range(300):
        x, y = dice.uniform(-99, 99), dice.uniform(-99, 99)
        one, other = (x, y, dice.choice((2, 5, 40))), (x + dice.uniform(-12, 12), y + dice.uniform(-12, 12), 3)
        bystanders = [(1000 + 9 * each, 0, 1) for each in range(3)]  # they make the bands low
        ends = after(1, [one, other, *bystanders])
        assert dist(*ends[:2]) == pytest.approx(max(dist(one[:2], other[:2]), one[2] + other[2]))


def test_the_order_of_spawning_changes_no_digit():
    dice = Random(2)
    circles = [(dice.uniform(0, 60), dice.uniform(0, 60), dice.choice((3, 4, 12))) for _ in range(60)]
    assert after(10, circles) == after(10, circles[::-1])[::-1]


def test_a_pile_on_one_spot_spreads_into_a_patch():
    ends = after(60, [(50, 50, 4)] * 30)
    assert min(dist(*pair) for pair in combinations(ends, 2)) > 7.5
    assert max(dist(each, (50, 50)) for each in ends) < 45


def test_what_is_held_takes_no_part():
    world = empty_world()
    world.spawn(Position(0, 0), Crowded(4), Held())
    world.spawn(Position(1, 0), Crowded(4))
    world.tick()
    assert [at.x for _, (at,) in world.query(Position)] == [0, 1]


def test_a_body_is_not_pushed_into_a_wall():
    world = empty_world()
    world.spawn(Position(100, 50), Collider(8, 80), Solid(), Static())
    for x in (91, 89, 87):
        world.spawn(Position(x, 50), Velocity(1, 0), Collider(8, 8), Body(), Crowded(4))
    for _ in range(20):
        world.tick()
        assert max(at.x for _, (at, _) in world.query(Position, Body)) <= 92 + 1e-6


@pytest.mark.parametrize("parts", [(Crowded(0),), (Crowded(4), Static()), (Crowded(4), Walker())])
def test_what_cannot_jostle_is_refused(parts):
    with pytest.raises(PlayfieldError, match="Crowded"):
        empty_world().spawn(Position(), *parts)
