"""Splits any polygon into convex ones.

Upright cuts through the corners give trapezoids, and neighbours are joined again wherever they stay convex.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.errors import PlayfieldError
from engine.space.hulls import FLAT, MOST_POINTS, convex_outline
from engine.space.position import Point

MOST_CROSSINGS = 100
NARROWEST = 1e-6  # a thinner gap between two cuts is a rounding error


class _Edge(NamedTuple):
    left: Point
    right: Point

    @property
    def slope(self) -> float:
        return (self.right[1] - self.left[1]) / (self.right[0] - self.left[0])

    def at(self, x: float) -> Point:
        return self.right if x == self.right[0] else (x, self.left[1] + (x - self.left[0]) * self.slope)


class _Part:
    """A convex polygon that grows to the right, between its `top` and `bottom` edges."""

    def __init__(self, top: _Edge, bottom: _Edge, x: float) -> None:
        self.top, self.bottom, self.corners = top, bottom, [top.at(x), bottom.at(x)]

    def can_take(self, top: _Edge, bottom: _Edge) -> bool:
        is_convex = top.slope >= self.top.slope - FLAT and bottom.slope <= self.bottom.slope + FLAT
        return is_convex and len(self.corners) <= MOST_POINTS - 4

    def take(self, top: _Edge, bottom: _Edge, x: float) -> None:
        self.corners += [new.at(x) for new, old in ((top, self.top), (bottom, self.bottom)) if new != old]
        self.top, self.bottom = top, bottom

    def ended(self, x: float) -> list[Point]:
        return convex_outline([*self.corners, self.top.at(x), self.bottom.at(x)])


def convex_parts(points: Sequence[Point]) -> list[list[Point]]:
    """Where the outline crosses itself, what it encloses twice is a hole. A flat polygon has no parts."""
    done: list[list[Point]] = []
    growing: list[_Part] = []
    end = 0.0
    for x, next_x, edges in _strips(points):
        earlier, growing = growing, []
        open_sides = {(each.top.at(end)[1], each.bottom.at(end)[1]): each for each in earlier}
        for top, bottom in zip(edges[::2], edges[1::2], strict=True):
            side = top.at(x)[1], bottom.at(x)[1]
            if side[1] - side[0] + bottom.at(next_x)[1] - top.at(next_x)[1] < NARROWEST:
                continue
            if side[0] < side[1] and side in open_sides and open_sides[side].can_take(top, bottom):
                growing.append(open_sides.pop(side))
                growing[-1].take(top, bottom, x)
            else:
                growing.append(_Part(top, bottom, x))
        going_on = set(growing)
        done += [each.ended(end) for each in earlier if each not in going_on]
        end = next_x
    return [each for each in (*done, *(each.ended(end) for each in growing)) if len(each) > 2]


def _strips(points: Sequence[Point]) -> Iterator[tuple[float, float, list[_Edge]]]:
    """Each upright strip's left and right, and the edges that run across it, from the top down."""
    edges = [_Edge(*sorted(ends)) for ends in pairwise([*points, *points[:1]])]
    crossings = 0
    for x, stop in pairwise(sorted({x for x, _ in points})):
        across = [each for each in edges if each.left[0] <= x < each.right[0]]
        while stop - x > NARROWEST:
            across.sort(key=lambda each: each.at(x + NARROWEST)[1])
            meetings = (_crossing(upper, lower, x) for upper, lower in pairwise(across))
            next_x = min((each for each in meetings if x < each < stop - NARROWEST), default=stop)
            if (crossings := crossings + (next_x != stop)) > MOST_CROSSINGS:
                raise PlayfieldError(f"The polygon crosses itself over {MOST_CROSSINGS} times, the limit.")
            yield x, next_x, across
            x = next_x


def _crossing(upper: _Edge, lower: _Edge, x: float) -> float:
    """The x at which two edges meet further right, or else `x` itself."""
    closing = upper.slope - lower.slope
    return x + (lower.at(x)[1] - upper.at(x)[1]) / closing if closing > FLAT else x
