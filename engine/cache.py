"""The one cache for what drawing makes, such as text bitmaps, textures and tinted images. It is bounded in bytes.

A cache has two generations. When the newer one has gained SPARE_BYTES, it replaces the older one, which is dropped.
That happens only between pictures, so a picture that needs more than SPARE_BYTES is not made afresh each frame.
"""

from collections.abc import Callable, Hashable
from functools import cache, wraps
from typing import Any, TypeVar, cast

SPARE_BYTES = 4_000_000
# Counted for every entry: its key, its place in the tables and a small value, and the gap that it keeps open in the
# heap. With less, a small entry lives for many minutes among short-lived bitmaps, and the process grows.
ENTRY_BYTES = 3000

F = TypeVar("F", bound=Callable[..., Any])

_grown: set["_Cache"] = set()  # the caches that have gained an entry since the last trim


def cached(size: Callable[..., int] = lambda *_: 0) -> Callable[[F], F]:
    """Remembers a function's results. `size(result, *arguments)` is the bytes that an entry keeps alive."""

    def decorate(make: F) -> F:
        return cast("F", wraps(make)(_Cache(make, size).get))

    return decorate


def trim_caches() -> None:
    """Call this before making each Frame or picture. Nothing else frees an entry."""
    for each in _grown.copy():  # a game in another thread may add to the set
        _grown.discard(each)
        each.trim()


class _Cache:
    def __init__(self, make: Callable[..., object], size: Callable[..., int]) -> None:
        self._make, self._size = make, size
        self._newer: dict[Hashable, object] = {}
        self._older: dict[Hashable, object] = {}
        self._gained = 0  # bytes
        self._is_first_picture = False  # of the newer generation. What that picture reuses is no gain
        self.get = cache(self._add)  # so that a hit in the newer generation runs no Python

    def _add(self, *key: Hashable) -> object:
        older = self._older
        value = self._newer[key] = older[key] if key in older else self._make(*key)
        if not (self._is_first_picture and key in older):
            self._gained += ENTRY_BYTES + self._size(value, *key)
        _grown.add(self)
        return value

    def trim(self) -> None:
        self._is_first_picture = self._gained > SPARE_BYTES
        if self._is_first_picture:
            self._older, self._newer, self._gained = self._newer, {}, 0
            self.get.cache_clear()
