"""Contacts among many moving boxes at once, with numpy. The arithmetic is that of `entry_times`, step for step."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product, repeat

import numpy as np
from numpy.typing import NDArray

from engine.systems.boxes import SLACK, Contact, Mover

Floats = NDArray[np.float64]
Whole = NDArray[np.int64]


class _Crowd:
    def __init__(self, movers: Sequence[Mover]) -> None:
        self.entities: Whole = np.fromiter([each[0] for each in movers], np.int64, len(movers))
        numbers: list[float] = []
        for _, at, size, began in movers:  # in one pass, since fetching the objects is most of the cost
            numbers += began.x, began.y, at.x, at.y, size.width, size.height
        table = np.fromiter(numbers, np.float64, len(numbers)).reshape(-1, 6).T.copy()
        start, end, half = table[0:2], table[2:4], table[4:6] / 2
        # Each has a row for x and a row for y.
        self.low, self.high, self.move = start - half, start + half, end - start
        self.near = self.low + np.minimum(self.move, 0) - SLACK
        self.far = self.high + np.maximum(self.move, 0) + SLACK
        self.reach: Floats = (self.far - self.near).max(axis=0, initial=SLACK)


def contacts(firsts: Sequence[Mover], seconds: Sequence[Mover]) -> Iterator[Contact]:
    """In order. Pass one list twice for the contacts within it, each once."""
    one = _Crowd(firsts)
    other = one if seconds is firsts else _Crowd(seconds)
    a, b = _candidates(one, other)
    for axis in (0, 1):
        keep = (one.near[axis].take(a) < other.far[axis].take(b)) & (other.near[axis].take(b) < one.far[axis].take(a))
        a, b = a.compress(keep), b.compress(keep)
    ids, other_ids = one.entities.take(a), other.entities.take(b)
    if other is one:  # the older comes first
        a, b = np.where(ids < other_ids, a, b), np.where(ids < other_ids, b, a)
    else:
        a, b = a[ids != other_ids], b[ids != other_ids]

    low, high = other.low.take(b, 1) - one.high.take(a, 1), other.high.take(b, 1) - one.low.take(a, 1)
    move = one.move.take(a, 1) - other.move.take(b, 1)
    with np.errstate(all="ignore"):
        still = np.where((low < 0) & (high > 0), np.inf, -np.inf)
        enter = np.where(move > 0, low / move, np.where(move < 0, high / move, -still)).max(axis=0)
        leave = np.where(move > 0, high / move, np.where(move < 0, low / move, still)).min(axis=0)
    met = (enter < leave) & (enter < 1) & (leave > 0)
    times, ids, other_ids = np.maximum(enter[met], 0), one.entities[a[met]], other.entities[b[met]]
    order = np.lexsort((other_ids, ids, times))
    # Made one at a time: a list of tuples this long would set off the garbage collector.
    return zip(times[order].tolist(), repeat(False), ids[order].tolist(), other_ids[order].tolist(), strict=False)


def _candidates(one: _Crowd, other: _Crowd) -> tuple[Whole, Whole]:
    """Pairs of places in the two crowds, each once, among which are all that meet."""
    usual = float(np.median(np.concatenate([one.reach, other.reach])))
    mine = _by_size(one, usual)
    groups = combinations_with_replacement(mine, 2) if other is one else product(mine, _by_size(other, usual))
    pairs = [pair for these, those in groups for pair in _neighbours(one, these, other, those)]
    return np.concatenate([a for a, _ in pairs]), np.concatenate([b for _, b in pairs])


def _by_size(crowd: _Crowd, usual: float) -> list[Whole]:
    """In groups a factor of four apart, so that large boxes do not coarsen the grid on which small ones meet."""
    sizes = np.rint(np.log2(crowd.reach / usual) / 2)
    return [np.flatnonzero(sizes == size) for size in np.unique(sizes)]


def _neighbours(one: _Crowd, these: Whole, other: _Crowd, those: Whole) -> Iterator[tuple[Whole, Whole]]:
    """On a grid as coarse as the largest box, two can meet only if their corners are in neighbouring squares."""
    same, side = these is those, max(one.reach[these].max(), other.reach[those].max())
    keys, other_keys = _squares(one.near.take(these, 1), side), _squares(other.near.take(those, 1), side)
    mine, theirs = np.argsort(keys), np.argsort(other_keys)
    keys, other_keys, these, those = keys[mine], other_keys[theirs], these[mine], those[theirs]
    for column in (0, _COLUMN) if same else (-_COLUMN, 0, _COLUMN):
        # Within one group, each looks only ahead of itself in the sorted order.
        first = np.arange(len(keys)) + 1 if same and column == 0 else np.searchsorted(other_keys, keys + column - 1)
        counts = np.searchsorted(other_keys, keys + column + 1, "right") - first
        places = np.arange(counts.sum()) + np.repeat(first - counts.cumsum() + counts, counts)
        yield np.repeat(these, counts), those.take(places)


_COLUMN = 1 << 31


def _squares(corners: Floats, side: float) -> Whole:
    """One number for each square, so that three squares in a column are a run."""
    cols, rows = np.clip(np.floor(corners / side), -(1 << 29), 1 << 29).astype(np.int64)
    keys: Whole = cols * _COLUMN + rows
    return keys
