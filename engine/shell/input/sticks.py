"""Reads a stick, whether a gamepad's or a thumb on a touch screen. Both axes run from -1 to 1, with y downward."""

from collections.abc import Collection
from math import sqrt

from engine.game.bindings import ARROWS
from engine.input.inputs import stick_position
from engine.space.position import Point

DEAD_ZONE = 0.2  # a worn stick rests up to this far from its centre
STEPS = 20  # from the centre to the rim. Coarse steps keep a steady hand from sending a change on every tick
LET_GO = 0.7  # of the push that presses a direction. The gap keeps a hovering stick from chattering
DIAGONAL = 0.55  # of the stronger axis, which the weaker must reach to count as well


def tilt_of(x: float, y: float) -> Point:
    """The position that a game sees. It grows from 0 at the edge of the dead zone to 1 at the rim."""
    length = sqrt(x * x + y * y)
    scale = (min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length if length > DEAD_ZONE else 0
    return stick_position(round(x * scale * STEPS) / STEPS, round(y * scale * STEPS) / STEPS)


def directions_of(
    x: float, y: float, *, least: float, held: Collection[str] = (), among: Collection[str] = ARROWS
) -> list[str]:
    """The directions that a stick presses, with the stronger first. `least` is the push that presses one."""
    pushes = {way: push for way, push in {"left": -x, "right": x, "up": -y, "down": y}.items() if way in among}
    needed = max(least, DIAGONAL * max(pushes.values(), default=0))
    pressed = (way for way, push in pushes.items() if push > (least * LET_GO if way in held else needed))
    return sorted(pressed, key=pushes.__getitem__, reverse=True)
