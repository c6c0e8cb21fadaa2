"""What a plugin declares to a world, as plain records."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine.ecs.schedule import Rule, System
from engine.errors import PlayfieldError

Components = dict[type, Any]  # one entity's components, by kind


@dataclass(frozen=True, slots=True)
class Prefab:
    """The name of the prefab that an entity was spawned from."""

    name: str


@dataclass(frozen=True, slots=True)
class Handler(Rule):
    event: type
    subjects: tuple[tuple[str, type], ...]  # each a field of the event, and the trait that its entity must have


@dataclass(frozen=True, slots=True)
class Hook(Rule):
    """Runs after an entity has gained, lost or been given a new component of one of these kinds."""

    kinds: frozenset[type]


@dataclass(frozen=True, slots=True)
class Adapter:
    """Sees an entity's components before they are stored, and returns any that it derives from them.

    `run(world, components, named)` is also given the kinds that the caller named. Unlike a hook it runs on a restore,
    when none is named. A resource among the `kinds` has every entity adapted again when it is replaced.
    """

    run: Callable[..., Components | None]
    kinds: frozenset[type]


class Rules:
    """The part of a plugin that a world runs. It holds no state, so any number of worlds can share it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.prefabs: dict[str, tuple[object, ...]] = {}
        self.amendments: list[tuple[str, tuple[object, ...]]] = []
        self.resources: list[object] = []
        self.systems: list[System] = []
        self.handlers: list[Handler] = []
        self.hooks: list[Hook] = []
        self.adapters: list[Adapter] = []
        self.replacements: dict[str, Callable[..., None]] = {}


def function_name(function: Callable[..., object]) -> str:
    while isinstance(function, partial):
        function = function.func
    return getattr(function, "__name__", type(function).__name__)


def label_of(entity: int, components: Iterable[object]) -> str:
    """Such as "entity 7 (spider)", for a message."""
    return f"entity {entity}" + "".join(f" ({each.name})" for each in components if isinstance(each, Prefab))


def check_function(function: Callable[..., object], role: str, *parameters: str) -> None:
    try:
        inspect.signature(function).bind(*parameters)
    except TypeError:
        raise PlayfieldError(
            f"{role} is a function of ({', '.join(parameters)}), unlike {function_name(function)}."
        ) from None
    if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
        raise PlayfieldError(f"{role} cannot yield or be async: the body of {function_name(function)} would never run.")
