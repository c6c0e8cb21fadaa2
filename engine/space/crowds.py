"""Contacts among many movers at once, with numpy.

Plain boxes on straight paths get the arithmetic of `shapes.sweep`, on whole arrays. Any other pair is handed to it.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations_with_replacement, product
from math import inf
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.ecs import Entity
from engine.space.mover import Contacts, Mover
from engine.space.shapes import EPSILON, SLACK

Floats = NDArray[np.float64]
Integers = NDArray[Any]

_pack = Struct("8d").pack
_VAST = 1e300  # stands in for infinity on the grid
_SLIVERS = 8  # to a square. Rows of the grid are cut this fine, so that fewer things count as neighbours
_STRIDE = 1 << 31  # `major * _STRIDE + minor` sorts as the two would


class _Columns:
    """Movers, as arrays."""

    def __init__(self, moving: Mapping[Entity, Mover], irregular: Collection[Entity]) -> None:
        packed = [
            _pack(
                each.start_x,
                each.start_y,
                each.at.x,
                each.at.y,
                (size := each.size).width,
                size.height,
                each.entity,
                size.round or size.angle or size.x or size.y or len(size.points),
            )
            for each in moving.values()
        ]
        table = np.frombuffer(b"".join(packed)).reshape(-1, 8).T
        self.entities: Integers = table[6].astype(np.int64)
        self.plain = (table[7] == 0) & ~np.isin(self.entities, list(irregular))
        start, end, half = table[0:2].copy(), table[2:4].copy(), table[4:6].copy() / 2  # a row for x and a row for y
        self.low, self.high, self.move = start - half, start + half, end - start
        near, far = self.low + np.minimum(self.move, 0) - SLACK, self.high + np.maximum(self.move, 0) + SLACK
        if not self.plain.all():
            bounds = np.array([moving[entity].bounds() for entity in self.entities[~self.plain].tolist()]).T
            near[:, ~self.plain], far[:, ~self.plain] = bounds[:2], bounds[2:]
        self.near, self.far = (
            np.maximum(near, -_VAST),
            np.minimum(far, _VAST),
        )  # the corners of the box that each mover sweeps
        self.reach: Floats = (self.far - self.near).max(axis=0, initial=1)


@np.errstate(all="ignore")
def contacts(
    firsts: Mapping[Entity, Mover], seconds: Mapping[Entity, Mover], irregular: Collection[Entity]
) -> Contacts:
    """Pass one crowd twice for the contacts within it, each once and with the older first.

    `irregular` names the movers that an Area stretches, or whose paths bend.
    """
    one = _Columns(firsts, irregular)
    other = one if seconds is firsts else _Columns(seconds, irregular)
    a, b = _candidates(one, other)
    ones, others = one.entities.take(a), other.entities.take(b)
    if other is one:
        a, b = np.where(ones < others, a, b), np.where(ones < others, b, a)
        ones, others = np.minimum(ones, others), np.maximum(ones, others)
    times = _sweep_boxes(one, a, other, b)
    for pair in np.flatnonzero(~(one.plain.take(a) & other.plain.take(b))).tolist():
        time = firsts[ones[pair]].meets(seconds[others[pair]])
        times[pair] = inf if time is None else time
    met = np.flatnonzero((times < inf) & (ones != others))  # a thing with both traits is in both crowds
    met = met.take(np.argsort(ones.take(met) * _STRIDE + others.take(met)))
    met = met.take(np.argsort(times.take(met), kind="stable"))
    columns: list[Any] = [times.take(met).data, [False] * len(met), ones.take(met).data, others.take(met).data]
    return Contacts(*columns)


def _sweep_boxes(one: _Columns, a: Integers, other: _Columns, b: Integers) -> Floats:
    """When each pair first touches, or infinity."""
    move = one.move.take(a, 1) - other.move.take(b, 1)
    low, high = other.low.take(b, 1) - one.high.take(a, 1), other.high.take(b, 1) - one.low.take(a, 1)
    edges = (low + EPSILON) / move, (high - EPSILON) / move  # with no move they are infinite, or NaN, which is a miss
    enter, leave = np.minimum(*edges).max(axis=0), np.maximum(*edges).min(axis=0)
    met = (enter < leave) & (enter < 1) & (leave > 0) & (low + EPSILON < high - EPSILON).all(axis=0)
    touch = np.where(move == 0, 0, np.where(move > 0, low, high) / move).max(axis=0, initial=0)
    return np.where(met, touch, inf)


def _candidates(one: _Columns, other: _Columns) -> Integers:
    """Pairs of places in the two crowds, each once, among which are all that meet."""
    mine = _by_size(one)
    groups = combinations_with_replacement(mine, 2) if other is one else product(mine, _by_size(other))
    pairs = [np.empty((2, 0), np.intp)]
    for these, those in groups:
        pairs += (_whose_paths_cross(one, a, other, b) for a, b in _neighbours(one, these, other, those))
    return np.concatenate(pairs, 1)


def _whose_paths_cross(one: _Columns, a: Integers, other: _Columns, b: Integers) -> Integers:
    overlaps = (one.near.take(a, 1) < other.far.take(b, 1)) & (other.near.take(b, 1) < one.far.take(a, 1))
    kept = np.flatnonzero(overlaps[0] & overlaps[1])
    return np.stack([a.take(kept), b.take(kept)])


def _by_size(crowd: _Columns) -> list[Integers]:
    """In groups a factor of four apart, so that large boxes do not coarsen the grid on which small ones meet."""
    _, doublings = np.frexp(crowd.reach / np.fmin.reduce(crowd.reach))
    sizes = (doublings + 1) // 2  # 0 for a box that holds a NaN, and so meets nothing
    return [np.flatnonzero(sizes == size) for size in np.flatnonzero(np.bincount(sizes)) if size]


def _neighbours(
    one: _Columns, these: Integers, other: _Columns, those: Integers
) -> Iterator[tuple[Integers, Integers]]:
    """On a grid as coarse as the largest box, two can meet only if their corners are within a square."""
    same, side = these is those, max(one.reach[these].max(), other.reach[those].max())
    keys, these = _in_reading_order(one, these, side)
    other_keys, those = (keys, these) if same else _in_reading_order(other, those, side)
    for row in (0, _STRIDE) if same else (-_STRIDE, 0, _STRIDE):
        # Within one crowd, each mover is paired only with later movers.
        first = np.arange(len(keys)) + 1 if same and row == 0 else np.searchsorted(other_keys, keys + row - _SLIVERS)
        counts = np.searchsorted(other_keys, keys + row + _SLIVERS, "right") - first
        places = np.arange(counts.sum()) + np.repeat(first - counts.cumsum() + counts, counts)
        yield np.repeat(these, counts), those.take(places)


def _in_reading_order(crowd: _Columns, places: Integers, side: float) -> tuple[Integers, Integers]:
    """Sorts the movers by the sliver that holds their corner. Returns the slivers' numbers and the movers' indexes."""
    corners = crowd.near.take(places, 1) / [[side / _SLIVERS], [side]]
    slivers, rows = np.clip(np.floor(corners), -(1 << 29), 1 << 29).astype(np.int64)
    order = np.argsort(keys := rows * _STRIDE + slivers)
    return keys.take(order), places.take(order)
