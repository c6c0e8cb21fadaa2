"""The sets that a world keeps. A plain set's order depends on its history and on the process that holds it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")


class SortedFrozenSet(frozenset[T]):
    """A frozenset that loops in sorted order, as do the sets that its methods and operators make."""

    __slots__ = ()

    def __iter__(self) -> Iterator[T]:
        return _in_order(super().__iter__())

    def __repr__(self) -> str:
        return f"frozenset({SortedSet(self) or ''})"


class SortedSet(set[T]):
    """A set that loops in sorted order, as do the sets that its methods and operators make."""

    __slots__ = ()

    def __iter__(self) -> Iterator[T]:
        return _in_order(super().__iter__())

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"

    def pop(self) -> T:
        """Takes out the first in order."""
        for first in self:
            self.remove(first)
            return first
        raise KeyError("pop from an empty set")


def _keeping_the_class(method: Callable[..., Any]) -> Any:
    def call(own: object, *others: object) -> Any:
        result = method(own, *others)
        return result if result is NotImplemented else type(own)(result)  # type: ignore[call-arg]

    return call


_MAKERS = ("copy", "union", "intersection", "difference", "symmetric_difference")
for _name in (*_MAKERS, "__or__", "__and__", "__sub__", "__xor__"):
    setattr(SortedSet, _name, _keeping_the_class(getattr(set, _name)))
    setattr(SortedFrozenSet, _name, _keeping_the_class(getattr(frozenset, _name)))


def _in_order(unordered: Iterable[T]) -> Iterator[T]:
    items: list[Any] = list(unordered)
    # Plain sorting is far quicker, and gives the same order for the usual numbers, text and (col, row).
    kinds = {type(part) for item in items for part in (item if type(item) is tuple else [item])}
    is_plain = len({*map(type, items)}) == 1 and (kinds <= {int, float} or kinds == {str})
    return iter(sorted(items, key=None if is_plain else _rank))


def _rank(item: object) -> tuple[int, Any]:
    """Orders any mix of the things that a set can hold."""
    if isinstance(item, int | float):
        return 0, item
    if isinstance(item, tuple):
        return 1, [_rank(each) for each in item]
    if isinstance(item, frozenset):
        return 2, sorted(map(_rank, item))
    return (3, item) if isinstance(item, str) else (4, repr(item))
