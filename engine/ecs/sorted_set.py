"""The set that a world keeps. A plain set's order depends on its history, so a copy of one may loop differently."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")


def _giving_a_sorted_set(method: Callable[..., Any]) -> Any:
    def call(*sets: object) -> Any:
        result = method(*sets)
        return result if result is NotImplemented else SortedSet(result)

    return call


class SortedSet(set[T]):
    """A set that loops in sorted order, as do the sets that its methods and operators make."""

    __slots__ = ()

    def __iter__(self) -> Iterator[T]:
        items: list[Any] = list(super().__iter__())
        # Plain sorting is far quicker, and gives the same order for the usual numbers, text and (col, row).
        kinds = {type(part) for item in items for part in (item if type(item) is tuple else [item])}
        is_plain = len({*map(type, items)}) == 1 and (kinds <= {int, float} or kinds == {str})
        return iter(sorted(items, key=None if is_plain else _rank))

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"

    def pop(self) -> T:
        """Takes out the first in order."""
        for first in self:
            self.remove(first)
            return first
        raise KeyError("pop from an empty set")


_MAKERS = ("copy", "union", "intersection", "difference", "symmetric_difference")
for _name in (*_MAKERS, "__or__", "__and__", "__sub__", "__xor__"):
    setattr(SortedSet, _name, _giving_a_sorted_set(getattr(set, _name)))


def _rank(item: object) -> tuple[int, Any]:
    """Orders any mix of the things that a set can hold."""
    if isinstance(item, int | float):
        return 0, item
    if isinstance(item, tuple):
        return 1, [_rank(each) for each in item]
    if isinstance(item, frozenset):
        return 2, sorted(map(_rank, item))
    return (3, item) if isinstance(item, str) else (4, repr(item))
