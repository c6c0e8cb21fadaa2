"""Copying and fingerprinting state, which is plain data: numbers, text, enums, containers and dataclasses."""

import json
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import cache
from hashlib import sha256
from typing import Any, TypeVar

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
    """A deep copy, which shares only what cannot change. It refuses what a snapshot could not keep."""
    kind: type = value.__class__
    copy: T = value if kind in _ATOMS else _copier(kind)(value)
    return copy


@cache
def _copier(kind: Any) -> Callable[[Any], Any]:
    if issubclass(kind, Enum):
        return lambda value: value
    if kind is dict:
        return lambda value: {key: clone(item) for key, item in value.items()}
    if issubclass(kind, list | tuple | set | frozenset):
        build = getattr(kind, "_make", kind)  # a named tuple is built by its _make
        return lambda value: build(map(clone, value))
    return _dataclass_copier(kind)


def _dataclass_copier(kind: Any) -> Callable[[Any], Any]:
    """Written out field by field, as dataclasses writes `__init__`: a loop over the names takes twice as long.

    def copy(old):
        new = object.__new__(kind)
        new.x = old.x if old.x.__class__ in atoms else clone(old.x)
        return new
    """
    names, frozen, slotted = _field_names(kind), kind.__dataclass_params__.frozen, kind.__dictoffset__ == 0
    if slotted and not names:
        return lambda value: value
    lines = ["def copy(old):"]
    if not slotted:
        lines.append(f"if len(vars(old)) > {len(names)}: raise _stray_attributes(kind)")
    if frozen:
        lines.append(f"if atoms.issuperset([{', '.join(f'old.{name}.__class__' for name in names)}]): return old")
    lines.append("new = object.__new__(kind)")
    for name in names:
        item = f"old.{name} if old.{name}.__class__ in atoms else clone(old.{name})"
        lines.append(f"object.__setattr__(new, '{name}', {item})" if frozen else f"new.{name} = {item}")
    scope: dict[str, Any] = {"kind": kind, "atoms": _ATOMS, "clone": clone, "_stray_attributes": _stray_attributes}
    exec("\n    ".join([*lines, "return new"]), scope)
    copy: Callable[[Any], Any] = scope["copy"]
    return copy


def _stray_attributes(kind: type) -> PlayfieldError:
    return PlayfieldError(f"A {kind.__name__} has attributes that are not fields, which a snapshot would lose.")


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
