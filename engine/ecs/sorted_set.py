"""The set that a world keeps. Python's own loops in an order that depends on its history, which a copy cannot have."""

from collections.abc import Callable, Iterable, Iterator, MutableSet
from typing import Any, TypeVar

T = TypeVar("T")


class SortedSet(MutableSet[T]):
    """Stands in for a set, and loops in sorted order. As a subclass, `set(it)` would skip that order."""

    __slots__ = ("_items", "_order")
    __class__ = set  # type: ignore[assignment]

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items: set[T] = set(items._items if isinstance(items, SortedSet) else items)
        self._order: list[T] | None = None  # sorted when it is next needed

    def __contains__(self, item: object) -> bool:
        return item in self._items

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        if self._order is None:
            self._order = sorted(self._items, key=_rank)
        return iter(self._order)

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return _sorted_set, (list(self),)

    def add(self, value: T) -> None:
        if value not in self._items:
            self._items.add(value)
            self._order = None

    def discard(self, value: T) -> None:
        if value in self._items:
            self._items.remove(value)
            self._order = None

    def pop(self) -> T:
        """Takes out the last in order, and leaves the rest sorted."""
        if not self:
            raise KeyError("pop from an empty set")
        order = self._order = list(self)
        self._items.remove(order[-1])
        return order.pop()

    def clear(self) -> None:
        self._items, self._order = set(), None

    def __getattr__(self, name: str) -> Callable[..., Any]:
        """The methods that only a real set has, such as `update` and `union`."""
        method = getattr(set, name)

        def call(*others: Iterable[T]) -> Any:
            result = method(self._items, *others)
            self._order = None
            return SortedSet(result) if isinstance(result, set) else result

        return call


def _sorted_set(items: Iterable[T]) -> SortedSet[T]:
    return SortedSet(items)


def _rank(item: object) -> tuple[int, Any]:
    """Orders any mix of the things that a set can hold."""
    if isinstance(item, int | float):
        return 0, item
    if isinstance(item, tuple):
        return 1, [_rank(each) for each in item]
    if isinstance(item, frozenset):
        return 2, sorted(map(_rank, item))
    return 3, repr(item)
