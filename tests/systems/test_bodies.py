import copy
from itertools import product
from math import hypot

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import (
    Area,
    Body,
    Bouncy,
    Bounty,
    Bumped,
    Collided,
    Collider,
    Crushed,
    Deadly,
    GridAligned,
    GridCell,
    Phase,
    Player,
    PlayfieldError,
    Plugin,
    Position,
    Solid,
    Static,
    Velocity,
    World,
    Wraps,
    award,
)


@pytest.fixture
def sim(sandbox):
    """The floor's top is at y = 90, and it is made of ten tiles."""
    sim = sandbox()
    for col in range(10):
        sim.world.spawn(GridCell(col, 9), Solid(), Static())
    return sim


def body(sim, x, y, *more, velocity=(0, 0), gravity=0.5):
    entity = sim.world.spawn(Position(x, y), Velocity(*velocity), Collider(6, 8), Body(gravity), *more)
    return [sim.world.get(entity, kind) for kind in (Position, Velocity, Body)]


def lift(sim, x, y, dx, dy, *, platform=False):
    return sim.world.spawn(Position(x, y), Velocity(dx, dy), Collider(30, 4), Solid(platform))


def heard(sim, kind):
    return [event for event in sim.world.events if isinstance(event, kind)]


@pytest.mark.parametrize("speed", [0, 0.37, 5000])
def test_it_lands_exactly_on_the_floor_at_any_speed(sim, speed):
    at, velocity, falling = body(sim, 50, 10.3, velocity=(0, speed))
    assert not falling.grounded
    sim.step(ticks=40)
    assert (at, velocity, falling.grounded) == (Position(50, 86), Velocity(0, 0), True)


@pytest.mark.parametrize("collider", [Collider(7.2, 8), Collider.circle(4)])
def test_it_runs_over_seams_and_stops_at_a_wall(sim, collider):
    sim.world.spawn(GridCell(9, 0), Area(1, 9), Solid(), Static())
    at, velocity, runner = body(sim, 5, 86, collider, velocity=(0.8, 0))
    for _ in range(100):
        sim.step()
        assert runner.grounded
    assert at.x == pytest.approx(85)
    sim.step(ticks=5)
    assert (at, velocity) == (Position(90 - collider.width / 2, 86), Velocity(0, 0))


def test_it_slides_down_a_wall_of_tiles_that_it_is_pressed_against(sim):
    for row in range(9):
        sim.world.spawn(GridCell(6, row), Solid(), Static())
    at, velocity, _ = body(sim, 57, 6, gravity=0)
    for _ in range(40):
        velocity.x, velocity.y = 2, 2
        sim.step()
    assert at == Position(57, 86)


def test_a_jump_ends_at_a_ceiling_and_says_what_it_bumped(sim):
    ceiling = sim.world.spawn(GridCell(5, 6), Solid(), Static())
    at, velocity, jumper = body(sim, 55, 86, velocity=(0, -20))
    sim.step()
    assert (at.y, velocity.y, jumper.grounded) == (74, 0, False)
    assert [(each.against, each.normal) for each in heard(sim, Bumped)] == [(ceiling, (0, 1))]


def test_a_platform_bears_it_only_from_above(sim):
    lift(sim, 50, 70, 0, 0, platform=True)
    jumper, runner = body(sim, 50, 86, velocity=(0, -6))[0], body(sim, 20, 70, velocity=(1, 0), gravity=0)[0]
    sim.step(ticks=60)
    assert (jumper, runner) == (Position(50, 64), Position(80, 70))


@pytest.mark.parametrize("platform", [False, True])
@pytest.mark.parametrize("move", [(1.5, 0), (0, -2.5), (-0.7, 3)])
def test_it_rides_a_lift_whichever_way_that_goes(sim, move, platform):
    carrier = lift(sim, 50, 40, 0, 0, platform=platform)
    at, _, rider = body(sim, 50, 34)
    sim.step()
    sim.world.add(carrier, Velocity(*move))
    for tick in range(1, 11):
        sim.step()
        assert (at.x, at.y) == pytest.approx((50 + move[0] * tick, 34 + move[1] * tick))
        assert rider.ground == carrier


def test_it_rides_a_lift_that_a_system_moves_and_a_crate_on_that(sandbox):
    plugin = Plugin("lifts")

    @plugin.system(Phase.THINK)
    def drive(world):
        world.get(1, Position).x += 1

    sim = sandbox(plugin)
    sim.world.spawn(Position(50, 60), Collider(30, 4), Solid())
    rider, crate = body(sim, 50, 46)[0], body(sim, 50, 54, Solid())[0]
    sim.step(ticks=11)
    assert (rider, crate) == (Position(60, 46), Position(60, 54))


def test_a_rising_platform_picks_it_up_and_a_fast_wall_pushes_it(sim):
    lift(sim, 20, 95, 0, -4, platform=True)
    sim.world.spawn(Position(50, 80), Velocity(25, 0), Collider(2, 19), Solid())
    lifted, pushed = body(sim, 20, 86)[0], body(sim, 60, 86)[0]
    sim.step()
    assert (lifted.y, pushed.x) == (85, 79)


def test_a_press_crushes_it_against_the_floor(sim):
    press = lift(sim, 50, 79, 0, 2)
    body(sim, 50, 86)
    sim.step()
    assert [each.by for each in heard(sim, Crushed)] == [press]


def test_upward_gravity_stands_it_on_a_ceiling(sim):
    at, _, hanging = body(sim, 50, 120, gravity=-1)
    sim.step(ticks=20)
    assert (at.y, hanging.grounded) == (104, True)


def test_a_ball_rolls_off_a_round_solid(sim):
    sim.world.spawn(Position(50, 80), Collider.circle(10), Solid(), Static())
    at, _, _ = body(sim, 51, 50, Collider.circle(3), gravity=0.1)
    sim.step(ticks=70)
    assert at.x > 63
    assert at.y >= 87


def test_a_deadly_solid_kills_a_player_who_lands_on_it(sim):
    sim.world.spawn(GridCell(5, 5), Solid(), Static(), Deadly("Spikes."))
    body(sim, 55, 20, Player())
    sim.step(ticks=30)
    assert sim.frame().message[:2] == ("Game over", "Spikes.")


def test_it_collides_along_its_real_path(sandbox):
    plugin = Plugin("coins")

    @plugin.on(Collided, Body, Bounty)
    def take(world, touch):
        award(world, world.get(touch.second, Bounty).points)

    sim = sandbox(plugin)
    sim.world.spawn(GridCell(0, 9), Area(10, 1), Solid(), Static())
    sim.world.spawn(Position(25, 88), Collider(2, 2), Bounty(1), Static())
    sim.world.spawn(Position(45, 62), Collider(2, 2), Bounty(100), Static())  # on the straight line from start to end
    body(sim, 10, 36, velocity=(70, 240), gravity=0)
    sim.step()
    assert sim.score == 1


def test_it_needs_no_velocity_and_refuses_a_rival(sim):
    entity = sim.world.spawn(Position(50, 50), Body(1))
    sim.step(ticks=20)
    assert sim.world.get(entity, Position) == Position(50, 90)
    for rival in (Bouncy(), Static(), GridAligned()):
        with pytest.raises(PlayfieldError, match="cannot be both Body and"):
            sim.world.add(entity, rival)


def depth(world, one, other):
    """How far two colliders overlap, worked out apart from the engine."""
    (a, size_a), (b, size_b) = ((world.get(each, Position), world.get(each, Collider)) for each in (one, other))
    radii = sum(size.width / 2 for size in (size_a, size_b) if size.round)
    gaps = (
        abs(a.x - b.x) - (size_a.width + size_b.width) / 2 + radii,
        abs(a.y - b.y) - (size_a.height + size_b.height) / 2 + radii,
    )
    return radii - (hypot(*(max(gap, 0) for gap in gaps)) + min(max(gaps), 0))


def any_collider(dice):
    return (
        Collider.circle(dice.uniform(1, 9)) if dice.chance(0.4) else Collider(dice.uniform(1, 20), dice.uniform(1, 20))
    )


def anywhere(dice):
    return Position(dice.uniform(0, 100), dice.uniform(0, 100))


@settings(max_examples=60)
@given(st.integers(0, 10**6))
def test_no_body_ever_ends_a_tick_inside_a_solid(sandbox, seed):
    sim, dice = sandbox(), World(seed=seed).random
    world = sim.world
    for _ in range(14):
        way = dice.choice([Static(), Velocity(dice.uniform(-3, 3), dice.uniform(-3, 3))])
        world.spawn(anywhere(dice), any_collider(dice), Solid(), way, Wraps())
    for _ in range(5):
        world.spawn(
            anywhere(dice), any_collider(dice), Body(dice.uniform(-0.2, 1)), Wraps(), *[Solid()] * dice.chance(0.3)
        )
    bodies, solids = ([entity for entity, _ in world.query(kind)] for kind in (Body, Solid))
    for tick in range(40):
        world.add(dice.choice(bodies), Velocity(dice.uniform(-30, 30), dice.uniform(-30, 30)))
        twin = copy.deepcopy(sim) if tick == 20 else None
        sim.step()
        assert max(depth(world, one, other) for one, other in product(bodies, solids) if one != other) < 1e-6
        if twin:
            twin.step()
            assert twin.checksum() == sim.checksum()


@settings(max_examples=150)
@given(st.integers(0, 10**6))
def test_a_body_first_stops_where_tiny_steps_would(sandbox, seed):
    sim, dice = sandbox(), World(seed=seed).random
    world, dx, dy = sim.world, dice.uniform(20, 100), dice.uniform(20, 100)
    solids = [world.spawn(anywhere(dice), any_collider(dice), Solid(), Static()) for _ in range(4)]
    size = any_collider(dice)
    probe, mover = world.spawn(Position(), size), world.spawn(Position(-30, -30), size, Velocity(dx, dy), Body())

    def struck_at(step):
        world.add(probe, Position(-30 + dx * step / 400, -30 + dy * step / 400))
        return [solid for solid in solids if depth(world, probe, solid) > 0]

    first = next(filter(None, map(struck_at, range(401))), None)
    sim.step()
    bumped = [each.against for each in heard(sim, Bumped)]
    if first:
        assert bumped[0] in first
    else:
        assert (bumped, world.get(mover, Position)) == ([], Position(-30 + dx, -30 + dy))


@pytest.mark.parametrize("platform", [False, True])
@pytest.mark.parametrize("move", [(0, -1), (0.5, 2), (1, -2)])
def test_a_stack_of_crates_rides_a_lift(sim, move, platform):
    carrier = lift(sim, 50, 60, 0, 0, platform=platform)
    stack = [body(sim, 50, y, *more)[0] for y, more in [(38, []), (46, [Solid()]), (54, [Solid()])]]
    sim.step()
    sim.world.add(carrier, Velocity(*move))
    for _ in range(10):
        sim.step()
        assert not heard(sim, Crushed)
    assert stack == [Position(50 + 10 * move[0], y + 10 * move[1]) for y in (38, 46, 54)]


def test_a_push_passes_along_a_row_of_crates(sim):
    sim.world.spawn(Position(10, 80), Velocity(2, 0), Collider(4, 20), Solid())
    row = [body(sim, x, 86, Solid())[0] for x in (30, 20)]
    sim.step(ticks=20)
    assert row == [Position(61, 86), Position(55, 86)]


def test_a_falling_crate_crushes_it_and_never_forces_it_through_the_floor(sim):
    at, crushed = body(sim, 50, 86)[0], []
    body(sim, 50, 40, Solid(), Collider(64, 32))
    for _ in range(30):
        sim.step()
        crushed += heard(sim, Crushed)
    assert (len(crushed), at.y <= 86) == (1, True)


def test_across_the_seam_a_platform_still_bears_it_and_a_wall_still_stops_it(sim):
    sim.world.add(lift(sim, 90, 40, 1, 0), Wraps())
    sim.world.spawn(GridCell(0, 8), Solid(), Static())
    rider, runner = body(sim, 80, 34, Wraps())[0], body(sim, 80, 86, Wraps(), velocity=(2, 0))[0]
    sim.step(ticks=41)
    assert (rider, runner) == (Position(20, 34), Position(97, 86))
