from dataclasses import dataclass
from math import hypot

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import (
    Area,
    Binding,
    Bounced,
    Bouncy,
    Collided,
    Collider,
    Deadly,
    Game,
    Grid,
    GridCell,
    Heading,
    Mode,
    Player,
    Plugin,
    Position,
    Solid,
    Static,
    Velocity,
    World,
    clearance,
    overlapping,
)
from engine.testing import scene


@dataclass
class Ball:
    pass


@dataclass
class Coin:
    pass


@pytest.mark.parametrize("col", range(5))
@pytest.mark.parametrize("extra", [(), (Static(),)], ids=["loose", "static"])
@pytest.mark.parametrize("size", [(Collider(8, 8),), (Collider(6, 6),), (Collider.circle(4),), ()])
def test_a_ball_bounces_off_every_cell_of_an_area(col, extra, size):
    plugin = Plugin("floor")
    plugin.prefab("floor", Area(), Solid(), *size, *extra)
    plugin.symbol("#", "floor")
    mode = Mode("only", plugins=[plugin], grid=Grid(5, 5, 8, 8), bindings=[Binding("go", "space", "Go")])
    sim = scene(Game("floor", modes=[mode]), ".....\n.....\n#####")
    ball = sim.world.spawn(Position(col * 8 + 4, 4), Velocity(0, 3), Collider(2, 2), Bouncy((Heading.DOWN,)))
    sim.step(ticks=6)
    assert sim.world.get(ball, Velocity) == Velocity(0, -3)


@pytest.mark.parametrize("extra", [(), (Static(),)], ids=["loose", "static"])
@pytest.mark.parametrize("others", [0, 80], ids=["few", "a crowd"])
def test_a_ball_touches_what_it_passes_on_its_way_to_a_bounce_and_back(sandbox, extra, others):
    heard, plugin = [], Plugin("listener")
    plugin.on(Collided, Ball, Coin)(lambda world, touch: heard.append(touch.second))
    sim = sandbox(plugin)
    for number in range(others):
        sim.world.spawn(Position(number, 80), Collider(1, 1), Ball())
        sim.world.spawn(Position(number, 90), Collider(1, 1), Coin())
    sim.world.spawn(Position(12, 50), Velocity(-20, 0), Collider(2, 2), Bouncy(), Ball())
    coin = sim.world.spawn(Position(4, 50), Collider(2, 2), Coin(), *extra)
    sim.step()
    assert heard == [coin]


def test_a_ball_does_not_touch_what_lies_on_the_short_cut_under_its_bounce(sandbox):
    heard, plugin = [], Plugin("listener")
    plugin.on(Collided, Ball, Coin)(lambda world, touch: heard.append(touch))
    sim = sandbox(plugin)
    sim.world.spawn(Position(21, 20), Velocity(-40, 40), Collider(2, 2), Bouncy(), Ball())
    sim.world.spawn(Position(21, 40), Collider(2, 2), Coin())
    sim.step()
    assert heard == []


def test_a_round_ball_glances_off_a_round_post(sandbox):
    sim = sandbox()
    sim.world.spawn(Position(50, 50), Collider.circle(7), Solid(), Static())
    ball = sim.world.spawn(Position(32, 44), Velocity(10, 0), Collider.circle(3), Bouncy())
    sim.step(ticks=2)  # it strikes at (42, 44), where the normal is (-0.8, -0.6)
    velocity = sim.world.get(ball, Velocity)
    assert (velocity.x, velocity.y) == pytest.approx((-2.8, -9.6))


def test_a_solid_with_no_collider_fills_its_cell(sandbox):
    heard, plugin = [], Plugin("listener")
    plugin.on(Bounced)(lambda world, bounce: heard.append(bounce.off))
    sim = sandbox(plugin)
    wall, ball = sim.world.spawn(GridCell(5, 5), Solid()), sim.world.spawn(Position(45, 51), Velocity(8, 0), Bouncy())
    sim.step()
    assert (heard, sim.world.get(ball, Position)) == ([wall], Position(47, 51))


@settings(max_examples=60)
@given(seed=st.integers(0, 10**6), cell=st.tuples(st.integers(5, 13), st.integers(5, 13)), is_round=st.booleans())
def test_a_ball_keeps_its_speed_and_ends_no_tick_inside_anything(sandbox, seed, cell, is_round):
    sim, dice = sandbox(grid=(grid := Grid(9, 9, *cell))), World(seed=seed).random
    for _ in range(12):
        place = GridCell(dice.between(0, 8), dice.between(2, 8))
        size = Collider(dice.uniform(1, cell[0]), dice.uniform(1, cell[1]), round=dice.chance(0.4))
        extra = dice.sample([Static(), Area(dice.between(1, 3), 1)], dice.between(0, 2))
        sim.world.spawn(place, size, Solid(), *extra)
    side, velocity = dice.uniform(0.3, 4.9), Velocity(dice.uniform(-25, 25), dice.uniform(-25, 25))
    size = Collider(side, side, round=is_round)
    ball = sim.world.spawn(grid.centre(GridCell(4, 0)), velocity, size, Bouncy())
    for _ in range(60):
        sim.step()
        at, now = sim.world.get(ball, Position), sim.world.get(ball, Velocity)
        assert overlapping(sim.world, at, size, Solid) == []
        assert 0 < at.x < grid.width
        assert 0 < at.y < grid.height
        assert hypot(now.x, now.y) == pytest.approx(hypot(velocity.x, velocity.y))


def test_a_round_solid_that_moves_into_a_ball_pushes_it_straight_away(sandbox):
    sim = sandbox()
    sim.world.spawn(Position(40, 40), Velocity(0.1, 0.1), Collider.circle(20), Solid())
    ball = sim.world.spawn(Position(57.7, 57.7), Velocity(-1, -1), Collider.circle(5), Bouncy())
    sim.step()
    at, velocity = sim.world.get(ball, Position), sim.world.get(ball, Velocity)
    assert (at.x, at.y, velocity.x, velocity.y) == pytest.approx((58.778, 58.778, 1, 1), abs=1e-3)


@pytest.mark.parametrize("speed", [3.5, 6, 30])
@pytest.mark.parametrize("platform", [False, True])
def test_a_fast_solid_does_not_pass_through_a_ball(sandbox, speed, platform):
    sim = sandbox()
    sim.world.spawn(Position(50, 63), Velocity(0, -speed), Collider(30, 2), Solid(platform))
    ball = sim.world.spawn(Position(50, 60), Velocity(0, 1), Collider(2, 2), Bouncy())
    sim.step()
    assert (sim.world.get(ball, Position).y, sim.world.get(ball, Velocity).y) == (pytest.approx(60 - speed), -1)


@pytest.mark.parametrize("turned", [False, True])
def test_a_point_or_a_ray_does_not_slip_through_the_seam_of_a_wall(sandbox, turned):
    def pair(kind, x, y):
        return kind(y, x) if turned else kind(x, y)

    sim, point = sandbox(), Collider(0, 0)
    for row in (3, 4):
        sim.world.spawn(pair(GridCell, 5, row), Solid(), Static())
    ball = sim.world.spawn(pair(Position, 45, 40), pair(Velocity, 8, 0), Bouncy())
    sim.step()
    assert sim.world.get(ball, Position) == pair(Position, 47, 40)
    move = pair(Velocity, 50, 0)
    reach = [clearance(sim.world, pair(Position, 20, y), point, move.x, move.y, Solid) for y in (30, 40, 50)]
    assert reach == [1, 0.6, 1]


@pytest.mark.parametrize(("solid", "ball"), [(Deadly(), Player()), (Player(), Deadly())])
def test_a_bounce_between_a_player_and_something_deadly_costs_a_life(sandbox, solid, ball):
    sim = sandbox()
    sim.world.spawn(GridCell(5, 5), Solid(), solid)
    sim.world.spawn(Position(45, 55), Velocity(8, 0), Bouncy(), ball)
    sim.step()
    assert sim.status == "lost"


@pytest.mark.parametrize("parts", [(), (Collider(2, 2),), (Solid(), Collider(2, 2))])
def test_a_bouncy_thing_moves_by_its_velocity_once_a_tick_whatever_else_it_has(sandbox, parts):
    world = sandbox().world
    ball = world.spawn(Position(50, 50), Velocity(3, 0), Bouncy(), *parts)
    world.tick()
    assert world.get(ball, Position) == Position(53, 50)
