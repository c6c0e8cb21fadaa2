"""Contacts among many moving boxes at once, with numpy. The arithmetic is that of `entry_times`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, product
from struct import Struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.ecs import Entity
from engine.systems.boxes import SLACK
from engine.systems.colliders import Mover

Floats = NDArray[np.float64]
Whole = NDArray[np.int64]

_pack = Struct("6d").pack
_VAST = 1e300  # stands in for infinity on the grid
_SLIVERS = 8  # to a square. Rows of the grid are cut this fine, so that fewer things count as neighbours
_STRIDE = 1 << 31  # `major * _STRIDE + minor` sorts as the two would


class Flood(NamedTuple):
    """Contacts in order, as columns. Each number becomes an object only when it is read."""

    times: Sequence[float]
    firsts: Sequence[Entity]
    seconds: Sequence[Entity]


class _Crowd:
    """Movers in spawn order, as arrays."""

    def __init__(self, moving: Mapping[Entity, Mover]) -> None:
        # In one pass that keeps no object, since fetching them from memory is most of the cost.
        packed = [
            _pack(each.start_x, each.start_y, each.at.x, each.at.y, each.size.width, each.size.height)
            for each in moving.values()
        ]
        entities = np.fromiter(moving, np.int64, len(moving))
        order = np.argsort(entities, kind="stable")
        self.entities: Whole = entities.take(order)
        table = np.frombuffer(b"".join(packed)).reshape(-1, 6).take(order, 0).T.copy()
        start, end, half = table[0:2], table[2:4], table[4:6] / 2  # each has a row for x and a row for y
        self.low, self.high, self.move = start - half, start + half, end - start
        self.near = np.maximum(self.low + np.minimum(self.move, 0) - SLACK, -_VAST)
        self.far = np.minimum(self.high + np.maximum(self.move, 0) + SLACK, _VAST)
        self.reach: Floats = (self.far - self.near).max(axis=0, initial=1)


@np.errstate(all="ignore")
def contacts(firsts: Mapping[Entity, Mover], seconds: Mapping[Entity, Mover]) -> Flood:
    """Pass one crowd twice for the contacts within it, each once and with the older first."""
    one = _Crowd(firsts)
    other = one if seconds is firsts else _Crowd(seconds)
    a, b = _candidates(one, other)
    if other is one:
        a, b = np.minimum(a, b), np.maximum(a, b)
    else:
        apart = one.entities.take(a) != other.entities.take(b)  # a thing with both traits is in both crowds
        a, b = a[apart], b[apart]
    a, b = np.divmod(np.sort(a * _STRIDE + b), _STRIDE)  # in spawn order, which the sort by time keeps

    move = one.move.take(a, 1) - other.move.take(b, 1)
    low, high = other.low.take(b, 1) - one.high.take(a, 1), other.high.take(b, 1) - one.low.take(a, 1)
    edges = low / move, high / move  # with no move they are infinite, or for a shared edge NaN, which is a miss
    enter, leave = np.minimum(*edges).max(axis=0), np.maximum(*edges).min(axis=0)
    met = np.flatnonzero((enter < leave) & (enter < 1) & (leave > 0) & (low < high).all(axis=0))
    times = np.maximum(enter, 0)
    met = met.take(np.argsort(times.take(met), kind="stable"))
    columns: list[Any] = [times.take(met).data, one.entities[a[met]].data, other.entities[b[met]].data]
    return Flood(*columns)


def _candidates(one: _Crowd, other: _Crowd) -> Whole:
    """Pairs of places in the two crowds, each once, among which are all that meet."""
    mine = _by_size(one)
    groups = combinations_with_replacement(mine, 2) if other is one else product(mine, _by_size(other))
    pairs = [np.empty((2, 0), np.int64)]
    for these, those in groups:
        pairs += (_whose_paths_cross(one, a, other, b) for a, b in _neighbours(one, these, other, those))
    return np.concatenate(pairs, 1)


def _whose_paths_cross(one: _Crowd, a: Whole, other: _Crowd, b: Whole) -> Whole:
    overlaps = (one.near.take(a, 1) < other.far.take(b, 1)) & (other.near.take(b, 1) < one.far.take(a, 1))
    kept = np.flatnonzero(overlaps[0] & overlaps[1])
    return np.stack([a.take(kept), b.take(kept)])


def _by_size(crowd: _Crowd) -> list[Whole]:
    """In groups a factor of four apart, so that large boxes do not coarsen the grid on which small ones meet."""
    _, doublings = np.frexp(crowd.reach / np.fmin.reduce(crowd.reach))
    sizes = (doublings + 1) // 2  # 0 for a box that holds a NaN, and so meets nothing
    return [np.flatnonzero(sizes == size) for size in np.flatnonzero(np.bincount(sizes)) if size]


def _neighbours(one: _Crowd, these: Whole, other: _Crowd, those: Whole) -> Iterator[tuple[Whole, Whole]]:
    """On a grid as coarse as the largest box, two can meet only if their corners are within a square."""
    same, side = these is those, max(one.reach[these].max(), other.reach[those].max())
    keys, these = _in_reading_order(one, these, side)
    other_keys, those = (keys, these) if same else _in_reading_order(other, those, side)
    for row in (0, _STRIDE) if same else (-_STRIDE, 0, _STRIDE):
        # Within one group, each looks only ahead of itself.
        first = np.arange(len(keys)) + 1 if same and row == 0 else np.searchsorted(other_keys, keys + row - _SLIVERS)
        counts = np.searchsorted(other_keys, keys + row + _SLIVERS, "right") - first
        places = np.arange(counts.sum()) + np.repeat(first - counts.cumsum() + counts, counts)
        yield np.repeat(these, counts), those.take(places)


def _in_reading_order(crowd: _Crowd, places: Whole, side: float) -> tuple[Whole, Whole]:
    """The number of the sliver that holds each one's corner, from the least, and the places in that order."""
    corners = crowd.near.take(places, 1) / [[side / _SLIVERS], [side]]
    slivers, rows = np.clip(np.floor(corners), -(1 << 29), 1 << 29).astype(np.int64)
    order = np.argsort(keys := rows * _STRIDE + slivers)
    return keys.take(order), places.take(order)
