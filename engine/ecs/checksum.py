"""A fingerprint of state that is the same for equal states, in any process and on any machine."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import cache
from hashlib import sha256
from typing import Any

from msgspec.json import encode

from engine.ecs.state import SEQUENCES, clone, fields_reader

_AS_THEY_ARE = frozenset({int, bool, str, type(None)})


def checksum(entities: Mapping[int, bytes], resources: Iterable[object], *rest: object) -> str:
    """Each entity is given as `encode_unordered` of its components."""
    parts = [encode([list(entities), rest]), encode_unordered(resources), *entities.values()]
    return sha256(b"\n".join(parts)).hexdigest()[:16]


def encode_unordered(values: Iterable[object]) -> bytes:
    """The same bytes for the same values in any order."""
    return join_unordered(map(encode_value, values))


def join_unordered(encoded: Iterable[bytes]) -> bytes:
    return b",".join(sorted(encoded))


def encode_value(value: object) -> bytes:
    return encode(_canonical(value))


def canonical_text(value: object) -> str:
    """For comparing two values. Unlike with `==`, a NaN then equals a NaN."""
    return encode_value(value).decode()


def _canonical(value: Any) -> object:
    """The value in a form that JSON can hold."""
    return value if (kind := value.__class__) in _AS_THEY_ARE else _converter(kind)(value)


@cache
def _converter(kind: Any) -> Callable[[Any], object]:
    name = kind.__name__
    if kind is float:
        return lambda number: int(number) if number.is_integer() else number if number - number == 0 else [str(number)]
    if issubclass(kind, Enum):
        return lambda member: (name, member.name)
    if issubclass(kind, dict):
        return lambda table: _canonical(list(table.items()))
    if issubclass(kind, set | frozenset):
        return lambda items: sorted(map(encode_value, items))
    if issubclass(kind, SEQUENCES):
        return lambda items: list(map(_canonical, items))
    if not hasattr(kind, "__dataclass_fields__"):
        return lambda other: repr(clone(other))  # bytes or a range. `clone` refuses anything else
    read = fields_reader(kind)

    def convert_fields(value: object) -> object:
        fields = read(value)
        return name, fields if _AS_THEY_ARE.issuperset(map(type, fields)) else list(map(_canonical, fields))

    return convert_fields
