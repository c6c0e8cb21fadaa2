import pytest

from tests.games.bricks.rally import MODES, course, empty, paddle, slant, speed, throw

both_modes = pytest.mark.parametrize("mode", MODES)


@both_modes
def test_the_paddle_moves_toward_the_pointer_at_a_capped_speed_and_rests_there(mode):
    sim = empty(mode=mode)
    path = []
    for _ in range(6):
        sim.step(pointer=(200.5, 50))
        path.append(paddle(sim).x)
    assert path == [174, 188, 200.5, 200.5, 200.5, 200.5]


@pytest.mark.parametrize(("pointer", "x"), [((-40, 50), 24), ((900, 50), 296), ((50, -1), 50), ((50, 450), 50)])
def test_a_pointer_off_the_playfield_still_steers_it(pointer, x):
    sim = empty()
    sim.step(pointer=pointer, ticks=12)
    assert paddle(sim).x == x


@both_modes
def test_keys_move_it_and_it_stops_when_they_are_let_go(mode):
    sim = empty(mode=mode)
    sim.step("left", ticks=5)
    x = paddle(sim).x
    sim.step(ticks=5)
    assert paddle(sim).x == x < 160
    sim.step("right", ticks=5)
    assert paddle(sim).x == 160


def test_the_device_used_last_has_control():
    sim = empty()
    sim.step(pointer=(200, 50), ticks=5)
    sim.step("left", pointer=(200, 50), ticks=5)
    x = paddle(sim).x
    sim.step(pointer=(200, 50), ticks=5)
    assert paddle(sim).x == x < 200
    sim.step(pointer=(201, 50), ticks=5)
    assert paddle(sim).x == 201


@pytest.mark.parametrize(
    ("actions", "pointer", "x"), [(["left"], None, 24), (["right"], None, 296), ([], (0, 9), 24), ([], (320, 9), 296)]
)
def test_it_never_passes_an_edge(actions, pointer, x):
    sim = empty()
    sim.step(*actions, pointer=pointer, ticks=60)
    assert paddle(sim).x == x


@both_modes
def test_it_lets_a_rising_ball_through(mode):
    sim = empty(mode=mode)
    ball = throw(sim, 170, 392, 1, -3)
    sim.step(ticks=12)
    assert course(sim, ball) == (1, -3)


def returned(offset, dx, mode="arcade"):
    """A ball that has just come down on the paddle, so far from its middle."""
    sim = empty(mode=mode)
    ball = throw(sim, 160 + offset - dx / 2, 371, dx, 4)
    sim.step()
    return sim, ball


@pytest.mark.parametrize("offset", [-24, -10, 0, 24])
def test_the_classic_paddle_only_reverses_y(offset):
    assert course(*returned(offset, 3, "classic")) == (3, -4)


def test_the_middle_gives_a_plain_bounce():
    assert course(*returned(0, 3)) == (3, -4)


@pytest.mark.parametrize("dx", [-3, 0, 3])
def test_toward_an_end_the_ball_leaves_more_and_more_toward_that_side(dx):
    slants = [slant(*returned(offset, dx)) for offset in range(-24, 25, 6)]
    assert slants == sorted(set(slants))


@pytest.mark.parametrize("dx", [1, 4, 11])
@pytest.mark.parametrize("side", [-1, 1])
def test_a_ball_that_comes_in_over_an_end_goes_back_the_way_it_came_at_the_same_speed(side, dx):
    sim, ball = returned(side * 20, -side * dx)
    assert course(sim, ball)[0] * side > 0 > course(sim, ball)[1]
    assert speed(sim, ball) == pytest.approx((dx * dx + 16) ** 0.5)
