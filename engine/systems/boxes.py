"""The geometry of collision: upright boxes, and when two that move meet."""

from math import inf

from engine.systems.space import Collider, Position

Box = tuple[float, float, float, float]  # left, top, right, bottom; a plain tuple is several times quicker to make

SLACK = 1e-6  # a quick rejection must not lose a contact to rounding
HAIR = 1e-9  # less than this is rounding, not overlap


def box_around(position: Position, collider: Collider) -> Box:
    x, y, half_width, half_height = position.x, position.y, collider.width * 0.5, collider.height * 0.5
    return x - half_width, y - half_height, x + half_width, y + half_height


def grown(box: Box, collider: Collider) -> Box:
    """Where the centre of a collider would be if it overlapped the box."""
    (left, top, right, bottom), x, y = box, collider.width / 2, collider.height / 2
    return left - x, top - y, right + x, bottom + y


def path(x: float, y: float, end_x: float, end_y: float, collider: Collider) -> Box:
    """A little more than all that a collider passes over between two places."""
    if end_x < x:
        x, end_x = end_x, x
    if end_y < y:
        y, end_y = end_y, y
    across, down = collider.width * 0.5 + SLACK, collider.height * 0.5 + SLACK
    return x - across, y - down, end_x + across, end_y + down


def overlap(one: Box, other: Box) -> bool:
    across = min(one[2], other[2]) - max(one[0], other[0])
    return across > HAIR and min(one[3], other[3]) - max(one[1], other[1]) > HAIR


def entry_times(box: Box, dx: float, dy: float, other: Box) -> tuple[float, float] | None:
    """The parts of the move (dx, dy) after which `box` is level with `other` across and down, or None if they miss.

    They meet at the later of the two, which is negative if they overlap from the start.
    """
    enter_x, leave_x = _overlap_times(other[0] - box[2], other[2] - box[0], dx)
    enter_y, leave_y = _overlap_times(other[1] - box[3], other[3] - box[1], dy)
    enter, leave = max(enter_x, enter_y), min(leave_x, leave_y)
    return (enter_x, enter_y) if enter < leave and enter < 1 and leave > 0 else None


def _overlap_times(low: float, high: float, move: float) -> tuple[float, float]:
    """When, along one axis, the distance moved lies between `low` and `high`."""
    if move > 0:
        return low / move, high / move
    if move < 0:
        return high / move, low / move
    return (-inf, inf) if low < 0 < high else (inf, -inf)
