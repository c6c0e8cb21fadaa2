import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import (
    Bouncy,
    Bounty,
    Box,
    ChildOf,
    Collided,
    Collider,
    Health,
    PlayfieldError,
    Plugin,
    Position,
    Solid,
    Static,
    Target,
    Velocity,
    World,
    award,
    cast,
    overlapping,
)
from engine.testing import empty_world
from tests.geometry import any_collider, depth

seeds = st.integers(0, 10**6)


@settings(max_examples=150)
@given(seeds)
def test_a_cast_stops_at_the_first_touch_and_agrees_with_overlapping(seed):
    dice = (world := empty_world(seed=seed)).random
    size, other, there = any_collider(dice), any_collider(dice), Position(dice.uniform(-9, 9), dice.uniform(-9, 9))
    world.spawn(there, other, Target(), *dice.choice([[], [Static()]]))
    x, y = dice.uniform(-30, 30), dice.uniform(-30, 30)
    dx, dy = -2 * x + dice.uniform(-20, 20), -2 * y + dice.uniform(-20, 20)

    def depth_at(part):
        return depth(Position(x + dx * part, y + dy * part), size, there, other)

    hit = cast(world, Position(x, y), size, dx, dy, Target)
    assert bool(overlapping(world, Position(x, y), size, Target)) == (depth_at(0) > 0)
    if depth_at(0) < 0:
        end = hit.fraction if hit else 1
        assert max(depth_at(end * step / 25) for step in range(26)) < 1e-6
    if hit:
        assert depth_at(hit.fraction) == pytest.approx(0, abs=1e-6)
        away = Position(x + dx * hit.fraction + hit.normal[0], y + dy * hit.fraction + hit.normal[1])
        assert depth(away, size, there, other) == pytest.approx(-1, abs=1e-6)


@pytest.mark.parametrize("crowd", [1, 70])
def test_nothing_fast_skips_a_thin_turned_or_offset_collider(sandbox, crowd):
    plugin = Plugin("hits")
    plugin.on(Collided, Bounty, Health)(lambda world, _: award(world, 1))
    sim = sandbox(plugin)
    for number in range(crowd):
        sim.world.spawn(Position(0, number * 100), Velocity(900, 0), Collider(1, 1, y=20), Bounty(0))
        sim.world.spawn(Position(400, number * 100), Collider(60, 0.1, angle=80), Health(1))
        sim.world.spawn(Position(500, number * 100), Collider(60, 0.1, angle=10), Health(1))
    sim.step()
    assert sim.score == crowd


@pytest.mark.parametrize("ball", [Collider(2, 2), Collider.circle(2)])
def test_a_ball_leaves_a_slope_at_the_angle_that_it_came(sandbox, ball):
    sim = sandbox()
    sim.world.spawn(Position(50, 50), Collider.polygon([(-20, 20), (20, -20), (20, 20)]), Solid(), Static())
    flier = sim.world.spawn(Position(10, 50), Velocity(50, 0), ball, Bouncy())
    sim.step()
    assert tuple(vars_of(sim.world.get(flier, Velocity))) == pytest.approx((0, -50), abs=1e-9)


def vars_of(pair):
    return pair.x, pair.y


@settings(max_examples=30)
@given(seeds)
def test_no_ball_ends_inside_a_polygon_or_loses_speed(sandbox, seed):
    dice, world = World(seed=seed).random, (sim := sandbox()).world
    solids = [(Position(25 * col, 25 * row), any_collider(dice, most=12)) for col in (1, 2, 3) for row in (1, 2, 3)]
    for parts in solids:
        world.spawn(*parts, Solid(), Static())
    ball = world.spawn(Position(6, 6), size := any_collider(dice, 1, 3), Velocity(24, 7), Bouncy())
    for _ in range(12):
        sim.step()
        assert max(depth(world.get(ball, Position), size, *parts) for parts in solids) < 1e-6
    x, y = vars_of(world.get(ball, Velocity))
    assert x * x + y * y == pytest.approx(625)


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ([(0, 0), (9, 0), (3, 3), (0, 9)], "concave"),
        ([(0, 0), (9, 9), (9, 0), (0, 9)], "crosses itself"),
        ([(0, 0), (1, 1), (2, 2)], "degenerate"),
        ([(0, 0), (1, 1)], "degenerate"),
        ([1, 2, 3], "list of 3 to"),
    ],
)
def test_a_bad_polygon_is_refused_by_name(points, words):
    with pytest.raises(PlayfieldError, match=words):
        Collider.polygon(points)


def test_a_childs_collider_turns_and_mirrors_with_its_parent(sandbox):
    sim = sandbox()
    arm = sim.world.spawn(Position(50, 50), Box(2, 2, angle=45))
    sword = sim.world.spawn(ChildOf(arm, 10, 0), Collider(20, 1), Target())
    found = [overlapping(sim.world, Position(*at), Collider(1, 1), Target) for at in ((63, 63), (65, 57))]
    assert found == [[sword], []]


@settings(max_examples=15)
@given(seeds)
def test_a_crowd_is_found_where_it_is_now_however_it_was_moved(seed):
    dice = (world := empty_world(seed=seed)).random
    crowd = [world.spawn(Position(dice.uniform(0, 60), 0), Collider(3, 3), Target()) for _ in range(30)]
    saved = world.snapshot()
    changes = [
        lambda it: setattr(world.get(it, Position), "x", dice.uniform(0, 60)),
        lambda it: world.has(it, Static) or setattr(world.get(it, Collider), "width", dice.uniform(1, 20)),
        lambda it: world.add(it, Position(dice.uniform(0, 60), 0)),
        lambda it: (world.add(it, Static()), world.remove(it, Static)),
        lambda it: dice.chance(0.2) and world.restore(saved),
    ]
    for change, entity, x in [(dice.choice(changes), dice.choice(crowd), dice.uniform(0, 60)) for _ in range(60)]:
        change(entity)
        near = [it for it, (at, size) in world.query(Position, Collider) if abs(at.x - x) < size.width / 2 + 1]
        assert overlapping(world, Position(x, 0), Collider(2, 2), Target) == near
