"""Angles, in degrees clockwise from the right.

`math.sin` and `math.atan2` differ in their last digit from one system to the next, and a game would then not repeat.
These series use only the operations that every machine rounds alike.
"""

from math import pi, sqrt

from engine.ecs import is_number
from engine.errors import PlayfieldError
from engine.space.position import Point


def direction(degrees: float) -> Point:
    """The unit (x, y) that points that way."""
    if not is_number(degrees):
        raise PlayfieldError(f"direction takes an angle in degrees, and not {degrees!r}.")
    quarters, rest = divmod(degrees % 360, 90)
    x, y = _cosine_and_sine(rest) if rest <= 45 else _cosine_and_sine(90 - rest)[::-1]
    for _ in range(int(quarters)):
        x, y = 0.0 - y, x  # a plain minus would give -0.0
    return x, y


def bearing(x: float, y: float) -> float:
    """The angle at which (x, y) points, from 0 up to 360. That of (0, 0) is 0."""
    if not (is_number(x) and is_number(y)):
        raise PlayfieldError(f"bearing takes two numbers, and not {x!r} and {y!r}.")
    across, down = abs(x), abs(y)
    if across == down:
        angle = 45.0 if across else 0.0
    else:
        angle = _arctangent(down / across) if down < across else 90 - _arctangent(across / down)
    angle = 180 - angle if x < 0 else angle
    return (360 - angle) % 360 if y < 0 else angle


def _cosine_and_sine(degrees: float) -> Point:
    """Of up to 45 degrees, by Taylor's series."""
    radians, cosine, sine = degrees * (pi / 180), 1.0, 1.0
    for power in range(18, 0, -2):
        cosine = 1 - cosine * radians * radians / (power * (power - 1))
        sine = 1 - sine * radians * radians / (power * (power + 1))
    return cosine, sine * radians


def _arctangent(slope: float) -> float:
    """In degrees, of a slope up to 1. The angle is halved twice, so that the series is short."""
    for _ in range(2):
        slope /= 1 + sqrt(1 + slope * slope)
    series = 0.0
    for power in range(23, 0, -2):
        series = 1 / power - series * slope * slope
    return 4 * slope * series * (180 / pi)
