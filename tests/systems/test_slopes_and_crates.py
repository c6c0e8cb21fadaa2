from itertools import pairwise
from math import radians, tan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import (
    Body,
    Bouncy,
    Collider,
    Crushed,
    Grid,
    GridCell,
    Heading,
    Held,
    Plugin,
    Position,
    Pushable,
    Solid,
    Static,
    Velocity,
    Walker,
    World,
    Wraps,
    overlapping,
)
from tests.geometry import depth

WIDE = Grid(40, 20, 10, 10)


def block(world, x, y, width, height, *more):
    return world.spawn(Position(x, y), Collider(width, height), Solid(), *(more or [Static()]))


def body(world, x, y, *more, size=(8, 8), gravity=0.5):
    return world.spawn(Position(x, y), Collider(*size), Body(gravity), *more)


def hill(world, degrees):
    """Flat ground at y = 100, and from x = 100 three tiles up, one flat, and three down, each with a block beneath."""
    rise, heights = 10 * tan(radians(degrees)), [0, 1, 2, 3, 3, 2, 1, 0]
    block(world, 200, 105, 400, 10)
    for col, (left, right) in enumerate(pairwise(heights)):
        low, x = 100 - rise * min(left, right), 105 + 10 * col
        if left != right:
            world.spawn(
                Position(x, low), Collider.polygon([(-5, 0), (5, 0), (5 * (right - left), -rise)]), Solid(), Static()
            )
        block(world, x, (low + 100) / 2, 10, 100 - low)


def events(sim, kind):
    return [each for each in sim.world.events if isinstance(each, kind)]


@pytest.mark.parametrize(
    "size", [Collider(6, 8), Collider.circle(4), Collider(6, 8, round=True)], ids=["box", "ball", "pill"]
)
@pytest.mark.parametrize("speed", [0.7, 3, -3, 25])
@pytest.mark.parametrize("degrees", [10, 45, 50])
def test_it_walks_over_a_hill_of_tiles_at_its_own_speed_and_stays_grounded(sandbox, degrees, speed, size):
    hill((sim := sandbox(grid=WIDE)).world, degrees)
    begin = 90 if speed > 0 else 180
    walker = body(sim.world, begin, 96, size)
    sim.step()
    sim.world.add(walker, Velocity(speed, 0))
    for tick in range(1, int(92 / abs(speed)) + 2):
        sim.step()
        at = sim.world.get(walker, Position)
        assert (at.x, sim.world.get(walker, Body).grounded) == (pytest.approx(begin + speed * tick), True)
    assert (at.y, sim.world.get(walker, Velocity)) == (pytest.approx(96), Velocity(speed, 0))


@pytest.mark.parametrize("size", [Collider(6, 8), Collider.circle(4)])
def test_it_lands_and_rests_on_a_slope_without_creeping_and_can_jump_off(sandbox, size):
    hill((sim := sandbox(grid=WIDE)).world, 45)
    rester = body(sim.world, 112, 20, size)
    sim.step(ticks=60)
    at, y = sim.world.get(rester, Position), sim.world.get(rester, Position).y
    sim.step(ticks=100)
    assert (at, sim.world.get(rester, Body).grounded) == (Position(112, y), True)
    sim.world.add(rester, Velocity(0, -4))
    sim.step(ticks=2)
    assert (at.y, sim.world.get(rester, Body).grounded) == (y - 6.5, False)


def test_a_steeper_slope_stops_it_and_it_slides_off_one(sandbox):
    hill((sim := sandbox(grid=WIDE)).world, 60)
    pusher, dropped = body(sim.world, 80, 96), body(sim.world, 160, 20)
    for _ in range(60):
        sim.world.get(pusher, Velocity).x = 3
        sim.step()
    assert [
        sim.world.get(pusher, Position).x,
        *(sim.world.get(it, Position).y for it in (pusher, dropped)),
    ] == pytest.approx([96] * 3)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("more", [[], [Solid()]])
def test_a_body_shoves_a_row_of_crates_over_a_hill_and_stops_with_them_at_a_wall(sandbox, way, more):
    hill(world := (sim := sandbox(grid=WIDE)).world, 20)
    block(world, 135 + way * 105, 80, 10, 40)
    row = [body(world, 135 - way * x, 96, *parts) for x, parts in [(80, more), (65, [Pushable()]), (50, [Pushable()])]]
    for _ in range(120):
        world.get(row[0], Velocity).x = 2 * way
        sim.step()
        assert not events(sim, Crushed)
    assert [(world.get(it, Position).x - 135) * way for it in row] == pytest.approx([80, 88, 96])


def test_with_no_gravity_a_crate_is_shoved_any_way_and_one_that_is_not_pushable_is_not(sandbox):
    world = (sim := sandbox()).world
    crates = [body(world, x, 50, kind, gravity=0) for x, kind in ((20, Pushable()), (60, Solid()))]
    for x in (20, 60):
        body(world, x, 60, Velocity(0, -2), gravity=0)
    sim.step(ticks=6)
    assert [world.get(it, Position).y for it in crates] == [40, 50]


def test_a_bouncing_solid_carries_its_rider_and_pushes_what_is_in_its_way(sandbox):
    world = (sim := sandbox(grid=WIDE)).world
    block(world, 50, 50, 30, 4, Velocity(6, 0), Bouncy())
    rider, pushed = body(world, 56, 44), body(world, 100, 50, gravity=0)
    sim.step(ticks=10)
    assert [world.get(it, Position).x for it in (rider, pushed)] == [110, 129]


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4), (4, 3, 2, 1, 0), (2, 0, 4, 1, 3)])
@pytest.mark.parametrize("move", [(2, 0), (-2, 0), (2, -1), (-2, 3)])
def test_touching_crates_ride_a_lift_as_one(sandbox, order, move):
    world = (sim := sandbox(grid=WIDE)).world
    lift = block(world, 200, 100, 40, 4, Velocity())
    crates = {place: body(world, 184 + 8 * place, 94, Solid()) for place in order}
    sim.step(), world.add(lift, Velocity(*move)), sim.step(ticks=20)
    places = [world.get(crates[place], Position) for place in range(5)]
    assert places == [Position(184 + 8 * place + 20 * move[0], 94 + 20 * move[1]) for place in range(5)]


@pytest.mark.parametrize("x", [48, 52])
def test_a_body_across_two_blocks_of_a_rising_lift_is_always_grounded(sandbox, x):
    world = (sim := sandbox()).world
    for left in (45, 55):
        block(world, left, 90, 10, 4, Velocity(0, -1))
    rider = body(world, x, 84)
    for tick in range(1, 11):
        sim.step()
        assert (world.get(rider, Position).y, world.get(rider, Body).grounded) == (84 - tick, True)


def test_with_no_gravity_it_is_not_dragged_by_a_wall_that_it_presses_down_on(sandbox):
    world = (sim := sandbox()).world
    block(world, 50, 60, 90, 4, Velocity(1, 0))
    presser = body(world, 50, 54, gravity=0)
    for _ in range(5):
        world.get(presser, Velocity).y = 1
        sim.step()
    assert world.get(presser, Position) == Position(50, 54)


def test_on_a_platform_it_stands_when_its_collider_grows_and_drops_when_it_is_moved_down(sandbox):
    world = (sim := sandbox()).world
    world.spawn(Position(50, 60), Collider(40, 4), Solid(platform=True), Static())
    grower, dropper = body(world, 40, 54), body(world, 60, 54)
    sim.step()
    world.get(grower, Collider).height, world.get(dropper, Position).y = 12, 55
    sim.step(ticks=9)
    assert (world.get(grower, Position).y, world.get(dropper, Position).y > 70) == (52, True)


def test_pushing_walking_bouncing_and_queries_go_across_a_wrapping_edge(sandbox):
    world = (sim := sandbox()).world
    block(world, 70, 15, 4, 8, Velocity(9, 0), Wraps())
    pushed, walker = (
        body(world, 2, 15, Wraps(), gravity=0),
        world.spawn(GridCell(7, 4), Walker(9, Heading.RIGHT), Wraps()),
    )
    wall = block(world, 99, 75, 10, 10, Wraps(), Held())
    ball = world.spawn(Position(14, 75), Collider(2, 2), Velocity(-3, 0), Bouncy())
    sim.step(ticks=4)
    assert [world.get(it, Position).x for it in (pushed, walker, ball)] == pytest.approx([12, 11, 8])
    assert overlapping(world, Position(2, 75), Collider(1, 1), Solid) == [wall]


def test_a_tall_tower_rises_with_its_lift(sandbox):
    world = (sim := sandbox()).world
    lift = block(world, 50, 0, 30, 4, Velocity())
    tower = [body(world, 50, -6 - 8 * level, Solid()) for level in range(600)]
    sim.step(), world.add(lift, Velocity(0.5, -2)), sim.step(ticks=2)
    assert (world.get(tower[-1], Position), events(sim, Crushed)) == (Position(51, -10 - 8 * 599), [])


def random_scene(dice):
    """Rows of (x, y, collider, x speed, y speed, other parts), in a walled or a wrapping field 200 wide."""
    wraps = [Wraps()] * dice.chance(0.3)
    rows = [(100, 195, Collider(200, 10), 0, 0, [Solid(), Static()])]
    rows += [(x, 100, Collider(10, 180), 0, 0, [Solid(), Static()]) for x in (() if wraps else (5, 195))]
    for x in dice.sample(range(40, 170, 40), 2):
        ramp = Collider.polygon([(-15, 0), (15, 0), (dice.uniform(-15, 15), -dice.uniform(4, 14))])
        rows.append((x, 190, ramp, 0, 0, [Solid(), Static()]))
    for y in (70, 100, 130):
        way = dice.choice([[], [Bouncy()]])
        lift = Collider(dice.uniform(30, 60), 4), dice.uniform(-1.2, 1.2), dice.uniform(-0.3, 0.3)
        rows.append((dice.uniform(80, 120), y, *lift, [Solid(dice.chance(0.4)), *(way or wraps)]))
    for x, y in dice.sample([(x, y) for x in range(30, 180, 16) for y in (20, 40, 56, 160)], 12):
        size = Collider(dice.uniform(5, 12), dice.uniform(5, 12))
        kind = dice.choice([[], [Solid()], [Pushable()]])
        rows.append(
            (x + dice.uniform(-1, 1), y, size, dice.uniform(-3, 3), 0, [Body(dice.uniform(0.3, 0.6)), *kind, *wraps])
        )
    return rows


def spawn_scene(sandbox, rows, order, way):
    undertaker = Plugin("undertaker")  # the nearest opening for a crushed body can be an exact tie
    undertaker.on(Crushed)(lambda world, crushed: world.despawn(crushed.entity))
    world, entities = (sim := sandbox(undertaker, grid=Grid(20, 20, 10, 10))).world, {}
    for place in order:
        x, y, size, dx, dy, parts = rows[place]
        size = Collider.polygon([(px * way, py) for px, py in size.points]) if size.points else size
        entities[place] = world.spawn(Position(100 + (x - 100) * way, y), size, Velocity(dx * way, dy), *parts)
    return sim, [entities[place] for place in range(len(rows))]


@settings(max_examples=12)
@given(st.integers(0, 10**6))
def test_a_random_scene_is_sound_and_the_same_mirrored_and_in_any_spawn_order(sandbox, seed):
    rows = random_scene(dice := World(seed=seed).random)
    (sim, things), (twin, twins) = (
        spawn_scene(sandbox, rows, order, way)
        for order, way in ((range(len(rows)), 1), (dice.sample(range(len(rows)), len(rows)), -1))
    )
    world = sim.world
    for tick in range(50):
        sim.step(), twin.step()
        assert [*map(world.alive, things)] == [*map(twin.world.alive, twins)], tick
        for one, other in (pair for pair in zip(things, twins, strict=True) if world.alive(pair[0])):
            at, mirrored = world.get(one, Position), twin.world.get(other, Position)
            assert abs((at.x + mirrored.x + 100) % 200 - 100) + abs(at.y - mirrored.y) < 1e-4, (tick, one)
        walls = [
            (it, at, size) for it, (solid, at, size) in world.query(Solid, Position, Collider) if not solid.platform
        ]
        for one, (_, at, size) in world.query(Body, Position, Collider):
            near = [(there, wall) for it, there, wall in walls if it != one and abs(there.y - at.y) < wall.height + 7]
            assert at.y < 190
            assert tick % 5 or max((depth(at, size, *each) for each in near), default=0) < 1e-6
