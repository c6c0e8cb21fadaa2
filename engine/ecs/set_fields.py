"""Finds the plain sets that systems have assigned to fields, and puts sorted ones in their place.

A world does this before each tick. So every set that outlives a tick loops in the same order after a restore.
"""

from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, ForwardRef, Literal, Union, get_args, get_origin

from engine.ecs.index import Entity
from engine.ecs.state import ATOMS, SEQUENCES, clone, field_names, field_types, parts_of


@cache
def may_hold_sets(kind: Any) -> bool:
    """False if the class's annotations rule out a set, as most do. Such a class is never searched."""
    return _allows_a_set(kind, set())


def _allows_a_set(hint: Any, seen: set[type]) -> bool:
    origin = get_origin(hint)
    if origin in (*SEQUENCES, dict, Union, UnionType):
        return any(_allows_a_set(each, seen) for each in get_args(hint) if each is not ...)
    is_recursion = hint in seen or isinstance(hint, ForwardRef | str)
    if hint in (*ATOMS, Entity) or origin is Literal or is_recursion:
        return False
    if not (isinstance(hint, type) and is_dataclass(hint)):
        return not (isinstance(hint, type) and issubclass(hint, Enum))
    return any(_allows_a_set(each, seen | {hint}) for each in field_types(hint).values())


@cache
def _fields_for_sets(kind: Any) -> tuple[str, ...]:
    return tuple(name for name, hint in field_types(kind).items() if _allows_a_set(hint, set()))


def sort_sets(owner: object) -> None:
    """`owner` is a component or a resource."""
    kind: Any = type(owner)
    try:
        if not any(_has_plain_set(getattr(owner, name)) for name in _fields_for_sets(kind)):
            return
    except RecursionError:
        pass  # the value contains itself, which `clone` reports
    copy = clone(owner)
    for name in field_names(kind):
        if _has_plain_set(getattr(owner, name)):
            object.__setattr__(owner, name, getattr(copy, name))


def _has_plain_set(value: object) -> bool:
    kind: type = type(value)
    if kind in (set, frozenset):
        return True
    if not may_hold_sets(kind):
        return False
    parts = parts_of(value)
    return any(map(may_hold_sets, {*map(type, parts)})) and any(map(_has_plain_set, parts))
