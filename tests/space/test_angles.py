import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import PlayfieldError, bearing, direction


def test_the_four_quarters_are_exact_and_run_clockwise_from_the_right():
    ways = [direction(angle) for angle in (0, 90, 180, 270, 360, -90)]
    assert repr(ways) == repr([(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, -1.0)])
    assert [bearing(*way) for way in [*ways, (0, 0), (2, 2), (-2, -2)]] == [0, 90, 180, 270, 0, 270, 0, 45, 225]


@given(st.floats(-1000, 1000))
def test_direction_agrees_with_math_and_bearing_undoes_it(angle):
    x, y = direction(angle)
    assert (x, y) == pytest.approx((math.cos(math.radians(angle)), math.sin(math.radians(angle))), abs=1e-14)
    assert 0 <= bearing(7 * x, 7 * y) < 360
    assert abs((bearing(7 * x, 7 * y) - angle + 180) % 360 - 180) < 1e-11


@pytest.mark.parametrize("call", [lambda: direction("up"), lambda: direction(math.inf), lambda: bearing(None, 1)])
def test_what_is_not_a_number_is_refused(call):
    with pytest.raises(PlayfieldError, match="takes"):
        call()
