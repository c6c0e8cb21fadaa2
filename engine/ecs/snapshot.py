"""Copying and fingerprinting state, which is plain data: numbers, text, enums, containers and dataclasses."""

import json
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import cache
from hashlib import sha256
from typing import Any, TypeVar, cast

from engine.ecs.index import Entity
from engine.errors import PlayfieldError

T = TypeVar("T")

_ATOMS = frozenset({int, float, bool, str, type(None)})


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All the state of a world. It shares nothing with it, so it can be restored many times."""

    entities: dict[Entity, list[object]]
    next_entity: int
    resources: dict[type, object]
    seed: int
    rolls: dict[str, int]

    def checksum(self) -> str:
        state = [
            [[entity, _unordered(components)] for entity, components in self.entities.items()],
            self.next_entity,
            _unordered(list(self.resources.values())),
            self.seed,
            sorted(self.rolls.items()),
        ]
        return sha256(json.dumps(state).encode()).hexdigest()[:16]


def clone(value: T) -> T:
    """A deep copy. It knows only plain data, so it refuses what a snapshot could not keep."""
    kind: Any = value.__class__
    if kind in _ATOMS or isinstance(value, Enum):
        return value
    if isinstance(value, dict) and kind is dict:
        return cast(T, {key: clone(item) for key, item in value.items()})
    if isinstance(value, list | tuple | set | frozenset):
        build = getattr(kind, "_make", kind)  # a named tuple is built by its _make
        return cast(T, build(clone(item) for item in value))
    names = _field_names(kind)
    if len(getattr(value, "__dict__", ())) > len(names):
        raise PlayfieldError(f"A {kind.__name__} has attributes that are not fields, which a snapshot would lose.")
    copy: T = object.__new__(kind)
    for name in names:
        object.__setattr__(copy, name, clone(getattr(value, name)))
    return copy


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    if not is_dataclass(kind):
        raise PlayfieldError(
            f"A {kind.__name__} cannot be kept in a world. Use instances of dataclasses that hold "
            "numbers, text, enums, lists, tuples, sets, dicts and other dataclasses."
        )
    return tuple(field.name for field in fields(kind))


def _unordered(values: list[object]) -> list[str]:
    return sorted(json.dumps(_canonical(value)) for value in values)


def _canonical(value: Any) -> object:
    """The value as JSON data in which equal states are spelled alike."""
    kind = value.__class__
    if kind is float and value.is_integer():
        return int(value)
    if kind in _ATOMS:
        return value
    if isinstance(value, Enum):
        return [kind.__name__, value.name]
    if isinstance(value, dict):
        return _canonical(list(value.items()))
    if isinstance(value, set | frozenset):
        return _unordered(list(value))
    if isinstance(value, list | tuple):
        return [_canonical(item) for item in value]
    return [kind.__name__, *(_canonical(getattr(value, name)) for name in _field_names(kind))]
