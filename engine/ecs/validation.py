"""Checks that a value can be a component, and that the fields of the engine's own components are valid."""

import struct
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from math import inf, isfinite
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from engine.ecs.state import clone
from engine.errors import PlayfieldError, blame

T = TypeVar("T")


SYMPTOMS = (
    TypeError,
    ValueError,
    ArithmeticError,
    AttributeError,
    struct.error,
)  # the exceptions that a bad field can cause


_NUMBERS = (float, int)


class Need(NamedTuple):
    """What a field must be. It goes in an `Annotated` type."""

    wanted: str
    holds: Callable[[Any], bool]


def is_number(value: object) -> bool:
    return isinstance(value, _NUMBERS) and isfinite(value)


def is_whole(value: Any) -> bool:
    return isinstance(value, int) or (is_number(value) and value.is_integer())


def number_up_to(most: int) -> Need:
    return Need(f"a number from 0 to {most}", lambda value: is_number(value) and 0 <= value <= most)


Count = Annotated[int, Need("a whole number from 1 up", lambda value: is_whole(value) and value >= 1)]
Size = Annotated[float, Need("a number from 0 up", lambda value: value == inf or (is_number(value) and value >= 0))]

_BY_TYPE: dict[object, Need] = {
    float: Need("a number", is_number),
    int: Need("a whole number", is_whole),
    str: Need("text", lambda value: isinstance(value, str)),
}


class Validated:
    """A dataclass whose fields are held to their annotations whenever a world is given one."""

    __slots__ = ()


def validate(value: object) -> None:
    """A whole number that was given as a float, like 100 / 2, becomes an int where one is wanted."""
    owner: type = value.__class__
    for name, kind, need in _needs(owner):
        given = getattr(value, name)
        if not need.holds(given):
            raise PlayfieldError(f"{owner.__name__}.{name} must be {need.wanted}, not {given!r}.")
        if kind is int and type(given) is float and given.is_integer():
            object.__setattr__(value, name, int(given))


@cache
def _needs(kind: type) -> list[tuple[str, object, Need]]:
    needs = []
    for owner in (each for each in kind.__mro__ if Validated in each.__bases__):  # a creator's own fields are free
        for name, hint in get_type_hints(owner, include_extras=True).items():
            plain, need = get_args(hint) if get_origin(hint) is Annotated else (hint, _BY_TYPE.get(hint))
            needs += [(name, plain, need)] if need else []
    return needs


def validate_all(owner: str, values: Iterable[object]) -> None:
    with blame(owner):
        for value in values:
            with suppress(*SYMPTOMS):  # a derived component cannot be read if its source is the one at fault
                validate(value)


def was_raised_in_the_engine(error: Exception) -> bool:
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return str(frame.f_globals.get("__name__")).startswith("engine.")


def admit(value: T, role: str = "A component") -> T:
    """The world's own copy of a component or a resource."""
    if isinstance(value, Enum):
        return value
    if not hasattr(type(value), "__dataclass_fields__"):
        raise PlayfieldError(not_an_instance(value, role))
    copy = clone(value)
    if isinstance(copy, Validated):
        validate(copy)
    return copy


def not_an_instance(value: object, role: str) -> str:
    if isinstance(value, type):
        advice = f"Write {value.__name__}()" + ("." if is_dataclass(value) else ", and put @dataclass on the class.")
    elif isinstance(value, list | tuple):
        advice = "Pass them one by one, or put a * before the list."
    elif isinstance(value, str):
        advice = "A prefab's name can only come first."
    else:
        advice = "Put @dataclass on its class." if type(value).__module__ != "builtins" else ""
    return f"{role} must be an instance of a dataclass, so {value!r:.60} cannot be kept in a world. {advice}".strip()


def whole_number(value: Any, what: str, *, least: float = -inf) -> int:
    """An argument that must be whole, as an int."""
    if not is_whole(value) or value < least:
        raise PlayfieldError(f"{what} must be a whole number{f' from {least} up' * (least > -inf)}, not {value!r}.")
    return int(value)
