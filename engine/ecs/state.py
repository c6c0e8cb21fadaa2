"""What a world can keep, and how that is copied and compared: numbers, text, enums, containers and dataclasses."""

import inspect
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Collection, Sequence
from copy import copy
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, partial
from operator import attrgetter, is_
from typing import Any, TypeVar, get_type_hints

from engine.ecs.sorted_set import SortedFrozenSet, SortedSet
from engine.errors import PlayfieldError

T = TypeVar("T")

ATOMS: frozenset[type] = frozenset({int, float, bool, str, bytes, range, type(None)})
SEQUENCES = (list, tuple, deque)

_immutable: set[type] = set(ATOMS)  # each enum class is added when first seen
_names: dict[type, tuple[str, ...]] = {}
_readers: dict[type, Callable[[Any], Sequence[Any]]] = {}


class _UnkeepableError(Exception):
    """Gathers the names of the fields that lead to the value, on its way out of a copy."""

    def __init__(self, problem: str) -> None:
        self.problem, self.path = problem, ""


def clone(value: T) -> T:
    """A deep copy, which shares only what cannot change. It refuses what a snapshot could not keep."""
    try:
        return _copy(value)
    except _UnkeepableError as error:
        raise PlayfieldError(f"{value.__class__.__name__}{error.path} {error.problem}") from None
    except RecursionError:
        raise PlayfieldError(f"{value.__class__.__name__} holds itself, which a snapshot cannot keep.") from None


def cloner(template: T) -> Callable[[], T]:
    """A function that makes clones of the template. It inspects the template once, and not for each clone."""
    kind, read, first = type(template), fields_reader(type(template)), clone(template)
    if first is template:
        return lambda: template
    if not are_identical(values := read(template), read(first)):  # some field needs a copy of its own
        return partial(clone, template)
    assignments = list(zip(field_names(kind), values, strict=True))

    def make() -> T:
        new = object.__new__(kind)
        for name, value in assignments:
            setattr(new, name, value)
        return new

    return make


def copy_values(saved: object) -> Sequence[object]:
    """The fields of a clone, in order. Each that could change is a copy."""
    values = fields_reader(kind := type(saved))(saved)
    return values if _immutable.issuperset(map(type, values)) else _copy_each(field_names(kind), values)


def is_untouched(live: object, saved: object) -> bool:
    """True if each field is the same object as in the clone `saved`. A component with a list never passes."""
    kind: type = saved.__class__
    if live is saved or kind in _immutable:
        return live is saved
    read = state_reader(kind)
    return are_identical(read(live), read(saved))


def are_identical(these: Sequence[object], those: Sequence[object]) -> bool:
    return len(these) == len(those) and all(map(is_, these, those))


@cache
def state_reader(kind: Any) -> Callable[[Any], Sequence[Any]]:
    """Gives an instance's fields, and whatever else has been assigned to it."""
    read = fields_reader(kind)
    return (lambda value: (*read(value), *vars(value))) if kind.__dictoffset__ else read


def _copy(value: T) -> T:
    kind: type = value.__class__
    copied: T = value if kind in _immutable else _copier(kind)(value)
    return copied


@cache
def _copier(kind: Any) -> Callable[[Any], Any]:
    if issubclass(kind, Enum):
        _immutable.add(kind)
        return lambda member: member
    if is_dataclass(kind):
        return _dataclass_copier(kind)
    if kind is list:
        return lambda items: list(map(_copy, items))
    if kind is deque:
        return lambda items: deque(map(_copy, items), items.maxlen)
    if kind is tuple or (issubclass(kind, tuple) and hasattr(kind, "_make")):
        return _copy_tuple
    if kind in (set, SortedSet, frozenset, SortedFrozenSet):
        return _copy_set
    if kind in (dict, defaultdict, Counter, OrderedDict):
        return _copy_dict
    if issubclass(kind, type):
        raise _UnkeepableError(
            "holds a class, which cannot be kept in a world. For an instance, put () after its name."
        )
    raise _UnkeepableError(
        f"holds a {kind.__name__}, which cannot be kept in a world. Use numbers, text, enums, "
        "lists, tuples, deques, sets, dicts and dataclasses."
    )


def _copy_tuple(items: Any) -> Any:
    if _immutable.issuperset(map(type, items)):
        return items
    copies = list(map(_copy, items))
    return items if all(map(is_, items, copies)) else getattr(items, "_make", tuple)(copies)


def _copy_set(items: Any) -> Any:
    if type(items) is SortedFrozenSet:
        return items
    return (SortedFrozenSet if isinstance(items, frozenset) else SortedSet)(map(_copy, items))


def _copy_dict(table: Any) -> Any:
    copied = copy(table)  # of the same class, and with the same default
    copied.clear()
    for key, value in table.items():
        copied[_copy(key)] = _copy(value)
    return copied


def _dataclass_copier(kind: Any) -> Callable[[Any], Any]:
    names, read, frozen = field_names(kind), fields_reader(kind), kind.__dataclass_params__.frozen
    has_dict, assign = bool(kind.__dictoffset__), object.__setattr__ if frozen else setattr
    if undeclared := _undeclared_fields(kind):
        raise _not_a_field(kind, undeclared)
    if not (names or has_dict):
        _immutable.add(kind)

    def copy_fields(old: Any) -> Any:
        if has_dict and (strays := vars(old).keys() - names):
            raise _not_a_field(kind, strays)
        values = read(old)
        if not _immutable.issuperset(map(type, values)):
            originals, values = values, _copy_each(names, values)
            if frozen and all(map(is_, originals, values)):
                return old
        elif frozen:
            return old
        new = object.__new__(kind)
        for name, value in zip(names, values):  # noqa: B905 - they are the same fields
            assign(new, name, value)
        return new

    return copy_fields


def _copy_each(names: Sequence[str], values: Sequence[object]) -> list[object]:
    copies: list[object] = []
    try:
        for value in values:
            copies.append(value if value.__class__ in _immutable else _copy(value))
    except _UnkeepableError as error:
        error.path = f".{names[len(copies)]}{error.path}"
        raise
    return copies


def _undeclared_fields(kind: type) -> set[str]:
    """The fields of a subclass that lacks `@dataclass`. A copy would silently lose them."""
    names: set[str] = set()
    for base in kind.__mro__:
        if is_dataclass(base) and "__dataclass_fields__" not in vars(base):
            names.update(name for name, hint in inspect.get_annotations(base).items() if "ClassVar" not in str(hint))
            names.update(vars(base).get("__slots__", ()))
    return names - {*field_names(kind), "__weakref__"}


def _not_a_field(kind: type, names: Collection[str]) -> _UnkeepableError:
    return _UnkeepableError(
        f"has attributes that are not fields, which a snapshot would lose: {', '.join(sorted(names))}. "
        f"Declare each with a type, and put @dataclass on {kind.__name__} itself."
    )


def field_names(kind: type) -> tuple[str, ...]:
    if kind not in _names:
        _names[kind] = tuple(each.name for each in fields(kind)) if is_dataclass(kind) else ()
    return _names[kind]


@cache
def field_types(kind: type) -> dict[str, Any]:
    """Each field's annotation, resolved. If one of them names something local, they are all Any."""
    try:
        hints = get_type_hints(kind)
    except NameError:
        hints = {}
    return {name: hints.get(name, Any) for name in field_names(kind)}


def fields_reader(kind: type) -> Callable[[Any], Sequence[Any]]:
    """Gives an instance's fields in order."""
    if kind not in _readers:
        match field_names(kind):
            case ():
                _readers[kind] = lambda _: ()
            case (name,):
                _readers[kind] = lambda value: (getattr(value, name),)
            case names:
                _readers[kind] = attrgetter(*names)
    return _readers[kind]


def parts_of(value: object) -> Collection[object]:
    """What a container or a dataclass holds directly, apart from keys and a set's items, which cannot change."""
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, SEQUENCES) else fields_reader(value.__class__)(value)
