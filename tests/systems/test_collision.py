from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import (
    Bounced,
    Bouncy,
    Collided,
    Collider,
    Heading,
    Phase,
    Plugin,
    Position,
    Solid,
    Static,
    Velocity,
    clearance,
    slide,
)


@dataclass
class Dart:
    pass


@dataclass
class Board:
    pass


@dataclass
class Heard:
    first: int
    second: int


def listening(*traits):
    plugin = Plugin("listener")
    plugin.on(Collided, *traits)(lambda world, event: world.send(Heard(event.first, event.second)))
    return plugin


def touches(sim):
    sim.step()
    return [(event.first, event.second) for event in sim.world.events if isinstance(event, Heard)]


@dataclass
class Bell:
    pass


@pytest.fixture
def sim(sandbox):
    return sandbox(listening(Dart, Board))


def box(sim, x, y, *parts, size=4):
    return sim.world.spawn(Position(x, y), Collider(size, size), *parts)


def test_only_pairs_that_something_listens_for_collide(sim):
    dart, _, board, _ = box(sim, 5, 5, Dart()), box(sim, 5, 5), box(sim, 5, 5, Board()), box(sim, 50, 5, Dart())
    assert touches(sim) == [(dart, board)]


def test_boxes_that_share_only_an_edge_do_not_touch(sim):
    box(sim, 5, 5, Dart(), Velocity(0, 10))
    box(sim, 9, 10, Board(), Static())
    assert touches(sim) == []


def test_a_fast_thing_meets_all_on_its_path_in_order_and_moving_things_before_scenery(sim):
    far, scenery = box(sim, 80, 5, Board(), Static()), box(sim, 40, 5, Board(), Static())
    moving, dart = box(sim, 40, 5, Board()), box(sim, 5, 5, Dart(), Velocity(90, 0))
    assert touches(sim) == [(dart, moving), (dart, scenery), (dart, far)]


def test_two_things_that_swap_places_collide(sim):
    dart, board = box(sim, 5, 5, Dart(), Velocity(10, 0)), box(sim, 15, 5, Board(), Velocity(-10, 0))
    assert touches(sim) == [(dart, board)]


def test_assignment_slides_a_collider_and_add_makes_it_jump(sandbox):
    def slide(world, dart):
        world.get(dart, Position).x = 90

    def jump(world, dart):
        world.add(dart, Position(90, 5))

    def hits(move):
        mover = Plugin("mover")
        mover.system(Phase.MOVE)(lambda world: move(world, dart))
        sim = sandbox(listening(Dart, Board), mover)
        dart, _ = box(sim, 5, 5, Dart()), box(sim, 50, 5, Board(), Static())
        return len(touches(sim))

    assert (hits(slide), hits(jump)) == (1, 0)


def test_scenery_collides_where_the_world_has_put_it(sim):
    dart, board = box(sim, 5, 5, Dart()), box(sim, 5, 5, Board(), Static())
    assert touches(sim) == [(dart, board)]
    sim.world.add(board, Position(60, 60))
    assert touches(sim) == []
    sim.world.get(dart, Position).x = sim.world.get(dart, Position).y = 60
    assert touches(sim) == [(dart, board)]


@pytest.mark.parametrize("static", [[], [Static()]])
def test_two_things_of_one_trait_meet_once(sandbox, static):
    sim = sandbox(listening(Dart, Dart))
    box(sim, 5, 5, Dart(), *static)
    box(sim, 6, 5, Dart())
    assert len(touches(sim)) == 1


def test_clearance_stops_at_scenery_but_lets_a_thing_walk_out_of_it(sim):
    box(sim, 20, 5, Board(), Static())
    assert clearance(sim.world, Position(6, 5), Collider(4, 4), 20, 0, Board) == 0.5
    assert clearance(sim.world, Position(19, 5), Collider(4, 4), 20, 0, Board) == 1


def test_a_slide_keeps_what_it_can_of_each_part_of_a_move(sim):
    box(sim, 20, 5, Board(), Static())
    assert slide(sim.world, Position(6, 5), Collider(4, 4), 20, 3, Board) == (10, 3)
    assert slide(sim.world, Position(15, 15), Collider(4, 4), 5, -12, Board) == (5, -6)
    assert slide(sim.world, Position(50, 50), Collider(4, 4), 5, -12, Board) == (5, -12)


def ball(sim, x, y, dx, dy, **options):
    return box(sim, x, y, Velocity(dx, dy), Bouncy(**options))


def test_a_bouncy_thing_spends_its_whole_move_over_several_bounces(sim):
    thing, wall = ball(sim, 12, 50, -40, 0), box(sim, 24, 50, Solid(), Static())
    sim.step()
    assert sim.world.get(thing, Position).x == pytest.approx(8)
    assert sim.world.events == [Bounced(thing, None), Bounced(thing, wall)]


def test_an_open_edge_and_the_underside_of_a_platform_let_it_through(sim):
    falling, rising = ball(sim, 10, 90, 0, 30, open=(Heading.DOWN,)), ball(sim, 50, 60, 0, -30)
    box(sim, 50, 50, Solid(platform=True))
    sim.step()
    assert [sim.world.get(each, Position).y for each in (falling, rising)] == [120, 30]


def test_a_solid_that_moves_into_it_pushes_it_out_by_an_open_way(sim):
    thing = ball(sim, 3, 50, 0, 0)
    box(sim, 5, 48, Solid(), size=10)
    sim.step()
    assert sim.world.get(thing, Position) == Position(3, 55)


spots = st.tuples(st.integers(0, 9), st.integers(0, 7))
speeds = st.floats(-100, 100, allow_subnormal=False)


@given(walls=st.sets(spots, max_size=30), x=st.floats(2, 98), dx=speeds, dy=speeds)
def test_a_bouncy_thing_keeps_its_speed_and_stays_out_of_walls(sandbox, walls, x, dx, dy):
    sim = sandbox()
    for col, row in walls:
        box(sim, col * 10 + 5, row * 10 + 5, Solid(), Static(), size=10)
    thing = ball(sim, x, 90, dx, dy)
    for _ in range(20):
        sim.step()
        at, velocity = sim.world.get(thing, Position), sim.world.get(thing, Velocity)
        assert (abs(velocity.x), abs(velocity.y)) == (abs(dx), abs(dy))
        assert max(abs(at.x - 50), abs(at.y - 50)) <= 48 + 1e-6
        assert all(max(abs(at.x - col * 10 - 5), abs(at.y - row * 10 - 5)) >= 7 - 1e-6 for col, row in walls)


def test_a_handler_with_one_trait_hears_of_any_collider(sandbox):
    sim = sandbox(listening(Dart))
    dart, other = box(sim, 5, 5, Dart()), box(sim, 6, 5)
    assert touches(sim) == [(dart, other)]


@pytest.mark.parametrize("others", [[], [()], [(Position,)], [(Bell,)]])
def test_a_pair_is_heard_once_whatever_else_listens(sandbox, others):
    heard, plugin, other = [], Plugin("listener"), Plugin("other")
    plugin.on(Collided, Bell, Bell)(lambda world, touch: heard.append((touch.first, touch.second)))
    for traits in others:
        other.on(Collided, *traits)(lambda world, touch: None)
    sim = sandbox(other, plugin)
    pair = tuple(sim.world.spawn(Position(50, 50), Collider(4, 4), Bell()) for _ in range(2))
    sim.step()
    assert heard == [pair]


def test_a_handler_with_no_trait_hears_of_any_two_colliders_once(sandbox):
    heard, plugin = [], Plugin("listener")
    plugin.on(Collided)(lambda world, touch: heard.append((touch.first, touch.second)))
    sim = sandbox(plugin)
    pair = tuple(sim.world.spawn(Position(50, 50), Collider(4, 4)) for _ in range(2))
    sim.step()
    assert heard == [pair]
