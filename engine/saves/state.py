"""A world's state as plain data, keyed by the names of classes and fields.

The bytes are MessagePack: a table of shapes, and then the value. A number, text, bytes or None stands for itself.
Anything else is an array of its shape's place in the table, and then its parts.
"""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum, Flag
from functools import lru_cache, partial
from itertools import chain
from typing import Any

import msgspec

from engine.ecs import Entity, Snapshot
from engine.ecs.copies import EntityTable
from engine.ecs.snapshot import Dormant
from engine.ecs.sorted_set import SortedFrozenSet, SortedSet
from engine.ecs.state import clone
from engine.errors import PlayfieldError, blame
from engine.game.setup import Setup
from engine.loader.faults import describe_fault
from engine.saves.classes import StateClasses, fields_of

Parts = list[Any]


class _Shape(msgspec.Struct, array_like=True):
    name: str
    module: str = ""  # empty for one of Python's own containers
    fields: tuple[str, ...] = ()


def _flat(table: dict[Any, Any]) -> Iterable[Any]:
    return chain.from_iterable(table.items())


def _paired(parts: Parts) -> dict[Any, Any]:
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _default_dict(parts: Parts) -> defaultdict[Any, Any]:
    """A function cannot be stored, so a sample of what it makes stands in for it."""
    samples, *items = parts
    return defaultdict(partial(clone, samples[0]) if samples else None, _paired(items))


# For each of Python's own types: its name in a file, how to take it apart, and how to put it together.
_BUILT_IN: dict[type, tuple[str, Callable[[Any], Iterable[Any]], Callable[[Parts], Any]]] = {
    list: ("list", iter, list),
    tuple: ("tuple", iter, tuple),
    SortedSet: ("set", iter, SortedSet),
    SortedFrozenSet: ("frozenset", iter, SortedFrozenSet),
    deque: ("deque", lambda items: (items.maxlen, *items), lambda parts: deque(parts[1:], parts[0])),
    range: ("range", lambda span: (span.start, span.stop, span.step), lambda parts: range(*parts)),
    int: ("int", lambda large: [hex(large)], lambda parts: int(parts[0], 16)),
    dict: ("dict", _flat, _paired),
    OrderedDict: ("OrderedDict", _flat, lambda parts: OrderedDict(_paired(parts))),
    Counter: ("Counter", _flat, lambda parts: Counter(_paired(parts))),
    defaultdict: (
        "defaultdict",
        lambda table: ([clone(table.default_factory())] if table.default_factory else [], *_flat(table)),
        _default_dict,
    ),
}
_BUILDERS = {name: build for name, _, build in _BUILT_IN.values()}
_AS_THEY_ARE = frozenset({float, bool, str, bytes, type(None)})
_LARGE = 1 << 63  # MessagePack holds no larger number


def encode_snapshot(snapshot: Snapshot, setup: Setup) -> bytes:
    resources = tuple(snapshot.resources.values())
    dormant = {name: dict(group.entities) for name, group in snapshot.dormant.items()}
    return _encode(
        (dict(snapshot.entities), resources, snapshot.next_entity, snapshot.seed, snapshot.rolls, dormant), setup
    )


def decode_snapshot(content: bytes, setup: Setup, fresh: Snapshot) -> Snapshot:
    """`fresh` is of the same game before its start. It gives the resources that the game has gained since."""
    entities, resources, next_entity, seed, rolls, dormant = _decode(content, setup)
    next_entity, seed, rolls = msgspec.convert((next_entity, seed, rolls), tuple[int, int, dict[str, int]])
    stored = {type(each): each for each in _kept(resources)}
    gained = {kind: each for kind, each in fresh.resources.items() if kind not in stored}
    groups = {str(name): Dormant(_entities(each, next_entity)) for name, each in dormant.items()}
    entities = EntityTable.of(_entities(entities, next_entity))
    return Snapshot(fresh.world, fresh.kinds, entities, next_entity, gained | stored, seed, rolls, groups)


def _entities(stored: dict[Any, Any], next_entity: int) -> dict[Entity, tuple[object, ...]]:
    if not all(type(entity) is int and 0 < entity < next_entity for entity in stored):
        raise ValueError("an entity has a wrong number")
    return {entity: _kept(components) for entity, components in stored.items()}


def encode_values(values: Sequence[object], setup: Setup) -> bytes:
    """For resources on their own, outside any world."""
    return _encode(tuple(map(clone, values)), setup)


def decode_values(content: bytes, setup: Setup) -> tuple[object, ...]:
    return _kept(_decode(content, setup))


def _kept(values: Iterable[object]) -> tuple[object, ...]:
    """Components or resources, without those that a migration has dropped."""
    kept = tuple(each for each in values if each is not None)
    if not all(isinstance(each, Enum) or is_dataclass(each) for each in kept):
        raise ValueError("a component is not a dataclass")
    return kept


def _classes_of(setup: Setup) -> StateClasses:
    return _find_classes(setup.mode, *setup.plugins)


_find_classes = lru_cache(maxsize=4)(StateClasses)


def _encode(state: object, setup: Setup) -> bytes:
    shapes: list[_Shape] = []
    known: dict[type, tuple[int, Callable[[Any], Iterable[Any]]]] = {}

    def plain(value: Any) -> Any:
        if (kind := type(value)) in _AS_THEY_ARE or (kind is int and -_LARGE <= value < _LARGE):
            return value
        if kind not in known:
            shape, take_apart = _shape_of(kind, setup)
            known[kind] = len(shapes), take_apart
            shapes.append(shape)
        place, take_apart = known[kind]
        return [place, *map(plain, take_apart(value))]

    try:
        value = plain(state)
        return msgspec.msgpack.encode((shapes, value))
    except (RecursionError, UnicodeError) as error:
        raise PlayfieldError(f"The game holds a value that cannot be saved: {error}.") from None


def _shape_of(kind: Any, setup: Setup) -> tuple[_Shape, Callable[[Any], Iterable[Any]]]:
    if kind in _BUILT_IN:
        name, take_apart, _ = _BUILT_IN[kind]
        return _Shape(name), take_apart
    shape = _Shape(kind.__name__, kind.__module__, fields_of(kind))

    def is_found() -> bool:
        return _classes_of(setup).find(shape.name, shape.module, shape.fields) is kind

    if not is_found():
        _find_classes.cache_clear()  # the game may have imported more code since
    if not is_found():
        raise PlayfieldError(
            f"A {shape.name} cannot be saved, since loading would not find its class. "
            "Define it at the top of one of the game's files, under a name that no other class in that file has."
        )
    if issubclass(kind, Enum):
        return shape, lambda member: [member.value if isinstance(member, Flag) else member.name]
    return shape, lambda value: [getattr(value, name) for name in shape.fields]


def _decode(content: bytes, setup: Setup) -> Any:
    """Raises a MsgspecError, a LookupError or a ValueError for damage."""
    shapes, state = msgspec.msgpack.decode(content, type=tuple[list[_Shape], Any])
    builders = [_builder(shape, setup) if shape.module else _BUILDERS[shape.name] for shape in shapes]

    def value_of(plain: Any) -> Any:
        if type(plain) is list:
            return builders[plain[0]]([value_of(each) for each in plain[1:]])
        if type(plain) is not int and type(plain) not in _AS_THEY_ARE:
            raise ValueError("a value is of no known kind")
        return plain

    return value_of(state)


def _builder(shape: _Shape, setup: Setup) -> Callable[[Parts], Any]:
    """A game's migration gets whatever is not as it was when it was saved."""
    kind: Any = _classes_of(setup).find(shape.name, shape.module, shape.fields)
    migrate = next((it.migrations[shape.name] for it in reversed(setup.plugins) if shape.name in it.migrations), None)

    def migrated(old: dict[str, Any], change: str) -> Any:
        if migrate is None:
            raise PlayfieldError(f"It holds {change}. The game's maker can mend that with plugin.migration.")
        with blame(f"The migration of {shape.name}"):
            try:
                return clone(migrate(old))
            except Exception as error:
                raise PlayfieldError(describe_fault(error)) from None

    def member(parts: Parts) -> Any:
        if kind and issubclass(kind, Flag):
            return kind(*parts)
        if kind and parts[0] in kind.__members__:
            return kind[parts[0]]
        return migrated({"name": parts[0]}, f"{shape.name}.{parts[0]}, which the game no longer has")

    def instance(parts: Parts) -> Any:
        if parts and not shape.fields:
            return member(parts)
        old = dict(zip(shape.fields, parts, strict=True))
        if kind is None:
            return migrated(old, f"a {shape.name}, which the game no longer has")
        if lacking or (migrate and {*shape.fields} != {*fields_of(kind)}):
            return migrated(old, f"a {shape.name} without {' or '.join(lacking)}, for which the game has no default")
        return _make(kind, {name: old[name] if name in old else defaults[name]() for name in fields_of(kind)})

    if kind and issubclass(kind, Enum):
        return member
    defaults = _defaults_of(kind) if kind else {}
    lacking = [name for name in fields_of(kind) if name not in (*shape.fields, *defaults)] if kind else []
    return instance


def _defaults_of(kind: Any) -> dict[str, Callable[[], object]]:
    if issubclass(kind, tuple):
        return {name: partial(clone, value) for name, value in getattr(kind, "_field_defaults", {}).items()}
    made = {each.name: each.default_factory for each in fields(kind) if each.default_factory is not MISSING}
    return made | {each.name: partial(clone, each.default) for each in fields(kind) if each.default is not MISSING}


def _make(kind: Any, values: dict[str, Any]) -> Any:
    """As a snapshot's copy is made: without `__init__`, which might change the values."""
    if issubclass(kind, tuple):
        return tuple.__new__(kind, values.values())
    new = object.__new__(kind)
    for name, value in values.items():
        object.__setattr__(new, name, value)
    return new
