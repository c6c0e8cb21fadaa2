from math import cos, radians, sin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Collider, Position, Solid, Velocity
from engine.testing import scene
from tests.games.bricks.rally import MODES, OPEN, course, empty, paddle, place, shows, slant, speed, throw

both_modes = pytest.mark.parametrize("mode", MODES)


@both_modes
def test_a_ball_starts_in_the_middle_and_heads_down_at_20_to_70_degrees(mode):
    slants = []
    for seed in range(60):
        sim = scene("bricks", OPEN, mode=mode, seed=seed)
        (ball,) = sim.find("ball")
        assert place(sim, ball) == (160, 200)
        sim.step("serve")
        assert place(sim, ball)[1] > 200
        slants.append(slant(sim, ball))
    assert 20 <= min(map(abs, slants)) < 25
    assert 65 < max(map(abs, slants)) <= 70
    assert min(slants) < 0 < max(slants)


def test_a_ball_starts_below_a_tall_wall():
    sim = scene("bricks", "###\n" * 40)
    assert sim.cells("ball") == [(1, 40)]
    assert place(sim, *sim.find("ball"))[1] - 3 > 40 * 16


@both_modes
@pytest.mark.parametrize(
    ("start", "end"),
    [((5, 99, -4, 3), (5, 102, 4, 3)), ((315, 99, 4, 3), (315, 102, -4, 3)), ((99, 5, 3, -4), (102, 5, 3, 4))],
)
def test_it_bounces_off_the_left_right_and_top_edges(mode, start, end):
    sim = empty(mode=mode)
    ball = throw(sim, *start)
    sim.step()
    assert (*place(sim, ball), *course(sim, ball)) == end
    assert sim.frame().sounds == ("edge",)


@both_modes
def test_it_is_lost_past_the_bottom_edge(mode):
    sim = empty(mode=mode)
    ball, lives = throw(sim, 20, 396, 0, 4), sim.lives
    sim.step()
    assert sim.world.alive(ball)
    sim.step()
    assert not sim.world.alive(ball)
    assert sim.lives == lives - 1


@both_modes
def test_the_first_ball_flies_at_once_as_it_is_told(mode):
    sim = scene("bricks", OPEN, mode=mode)
    (ball,) = sim.find("ball")
    at, velocity = sim.world.get(ball, Position), sim.world.get(ball, Velocity)
    at.x, at.y, velocity.x, velocity.y = 80, 150, 3, -4
    sim.step(ticks=2)
    assert place(sim, ball) == (86, 142)


@both_modes
@pytest.mark.parametrize(("start", "after"), [((48, 37, 3, -4), (3, 4)), ((48, 11, 3, 4), (3, -4))])
def test_the_top_or_bottom_of_a_brick_reverses_y(mode, start, after):
    sim = empty("...#\n.#..", mode)
    ball = throw(sim, *start)
    sim.step()
    assert course(sim, ball) == after
    assert sim.cells("brick") == [(3, 0)]


@both_modes
@pytest.mark.parametrize(("start", "after"), [((27, 24, 4, 3), (-4, 3)), ((69, 24, -4, 3), (4, 3))])
def test_a_hit_on_a_bricks_side_reverses_x_and_does_not_plough_on(mode, start, after):
    sim = empty("...#\n.#..", mode)
    ball = throw(sim, *start)
    sim.step()
    assert course(sim, ball) == after
    assert sim.cells("brick") == [(3, 0)]


@both_modes
@pytest.mark.parametrize("x", [33, 36.5], ids=["two faces", "a face and a corner"])
def test_a_hit_on_a_seam_breaks_both_bricks_and_reverses_once(mode, x):
    sim = empty("###", mode)
    ball = throw(sim, x, 21, -3, -4)
    sim.step()
    assert course(sim, ball) == (-3, 4)
    assert sim.cells("brick") == [(2, 0)]


@both_modes
def test_a_hit_in_an_inner_corner_reverses_each_axis_once(mode):
    sim = empty("#.#\n.#.", mode)
    ball = throw(sim, 27, 21, 4, -4)
    sim.step()
    assert course(sim, ball) == (-4, 4)
    assert sim.cells("brick") == [(2, 0)]


@both_modes
def test_a_fast_ball_breaks_only_the_first_brick_in_its_way(mode):
    sim = empty("#.\n#.\n#.", mode)
    ball = throw(sim, 16, 61, 0, -100)
    sim.step()
    assert shows(sim, "#.\n#.\n..")
    assert place(sim, ball) == (16, 141)


@both_modes
def test_a_fast_ball_does_not_skip_the_paddle(mode):
    sim = empty(mode=mode)
    ball = throw(sim, 160, 353, 0, 100)
    sim.step()
    assert place(sim, ball) == (160, 293)


@both_modes
def test_a_fast_ball_does_not_skip_the_paddle_just_after_a_wall_in_the_same_tick(mode):
    sim = empty(mode=mode)
    paddle(sim).x = 24
    ball = throw(sim, 12, 333, -60, 80)
    sim.step()
    assert course(sim, ball) == pytest.approx((60, -80))


@both_modes
def test_a_ball_hit_by_the_paddles_side_does_not_stick_in_it(mode):
    sim = empty(mode=mode)
    ball = throw(sim, 190, 380, -1, 1)
    sounds = []
    for _ in range(30):
        sim.step(pointer=(200, 380))
        sounds += sim.frame().sounds
    assert sounds == ["paddle"]
    assert place(sim, ball)[1] < 373


@pytest.mark.parametrize("dy", [-0.5, 0, 0.01])
def test_a_ball_does_not_bounce_almost_level_for_ever(dy):
    sim = empty()
    ball = throw(sim, 160, 100, 5, dy)
    before = speed(sim, ball)
    for _ in range(100):
        sim.step()
        assert abs(slant(sim, ball)) <= 75
    assert speed(sim, ball) == pytest.approx(before)


def test_a_ball_does_not_bounce_between_two_corners_for_ever():
    sim = empty("..\n..\n..\n..\nXX")
    ball = throw(sim, 32, 32, 3, 3)
    sim.step(ticks=600)
    assert abs(slant(sim, ball)) == 45
    sim.step()
    assert 5 < abs(abs(slant(sim, ball)) - 45) < 25
    assert speed(sim, ball) == pytest.approx(3 * 2**0.5)


@both_modes
def test_a_ball_that_bounces_straight_up_and_down_on_steel_is_nudged_free(mode):
    sim = empty(f"{OPEN}\n{OPEN}\n.X........", mode)
    ball = throw(sim, 48, 16, 0, 3)
    sim.step(ticks=700)
    assert place(sim, ball)[1] > 48


def test_a_ball_that_keeps_touching_the_paddle_is_not_nudged():
    sim = empty()
    ball = throw(sim, 160, 100, 0, 3)
    sim.step(ticks=700)
    assert slant(sim, ball) == 0


def test_a_breakable_brick_puts_off_the_nudge():
    sim = empty("#.3\n...\n...\nXXX")
    ball = throw(sim, 16, 30, 0, -0.1)
    sim.step(ticks=700)
    assert not sim.find("brick")
    assert slant(sim, ball) == 0


def test_a_classic_ball_is_not_steepened():
    sim = empty(mode="classic")
    ball = throw(sim, 160, 100, 5, 0)
    sim.step(ticks=500)
    assert abs(slant(sim, ball)) == 90


@both_modes
def test_a_moving_brick_that_pins_a_ball_to_the_edge_breaks(mode):
    sim = empty(".~.\n...\n#..", mode)
    ball = throw(sim, 93, 3, 0, 0.1)
    sim.step(ticks=45)
    assert not sim.find("moving_brick")
    assert place(sim, ball)[0] <= 93


def test_the_ball_is_animated():
    sim = scene("bricks", OPEN)
    pictures = set()
    for _ in range(20):
        sim.step()
        pictures |= {figure.bitmap for figure in sim.frame().figures if figure.entity in sim.find("ball")}
    assert len(pictures) > 1


ROWS = st.lists(st.text("....XX3#~~%", min_size=5, max_size=5), min_size=1, max_size=8)
# Round figures meet corners and seams exactly, which random ones never do.
COURSES = st.one_of(
    st.builds(
        lambda pace, angle: (pace * sin(radians(angle)), pace * cos(radians(angle))),
        st.floats(0.5, 100),
        st.floats(0, 360),
    ),
    st.tuples(st.integers(-70, 70), st.integers(-70, 70)),
)


@both_modes
@settings(derandomize=True, deadline=None, max_examples=120, database=None)
@given(
    rows=ROWS,
    x=st.integers(3, 157),
    below=st.integers(3, 20),
    velocity=COURSES,
    sways=st.lists(st.integers(0, 160), min_size=6, max_size=6),
)
def test_a_ball_never_ends_a_tick_inside_a_brick_or_outside_an_edge(mode, rows, x, below, velocity, sways):
    sim = empty("\n".join(rows), mode)
    ball = throw(sim, x, len(rows) * 16 + below, *velocity)
    before = speed(sim, ball)
    for tick in range(60):
        # Every other spell the paddle is under the ball, so that a fast one stays in play.
        paddle(sim).x = place(sim, ball)[0] if tick // 10 % 2 else paddle(sim).x
        sim.step(pointer=(sways[tick // 10], 380))
        if not sim.world.alive(ball):
            break
        left, top = (each - 3 for each in place(sim, ball))
        assert 0 <= left <= 154 + 1e-6
        assert top >= 0
        for _, (solid, at, size) in sim.world.query(Solid, Position, Collider):
            gap = max(abs(left + 3 - at.x) - size.width / 2, abs(top + 3 - at.y) - size.height / 2)
            assert solid.platform or gap > 3 - 1e-6
        assert mode == "arcade" or speed(sim, ball) == pytest.approx(before)
