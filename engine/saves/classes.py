"""Finds the classes that a saved game may name. It looks only through code that is loaded already, and imports none."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, get_args

from engine.ecs.state import ATOMS, field_names
from engine.game.game import Mode
from engine.loader.imports import is_a_creators
from engine.plugin import Plugin


class StateClasses:
    """The dataclasses, enums and named tuples of the engine, of one game and of its mods."""

    def __init__(self, mode: Mode, *plugins: Plugin) -> None:
        self._named: dict[str, list[type]] = {}
        engine = [module for name, module in list(sys.modules.items()) if name.partition(".")[0] == "engine"]
        kinds = [each for module in engine for each in vars(module).values() if isinstance(each, type)]
        for kind in dict.fromkeys([*_reachable_classes(mode, plugins), *kinds]):
            if is_dataclass(kind) or issubclass(kind, Enum) or _is_named_tuple(kind):
                self._named.setdefault(kind.__name__, []).append(kind)

    def find(self, name: str, module: str, stored_fields: Sequence[str]) -> type | None:
        """The class that a file means. It may have moved, so the module and the fields only choose among namesakes."""

        def likeness(kind: type) -> tuple[object, ...]:
            in_the_same_file = _file_name(kind.__module__) == _file_name(module)
            return in_the_same_file, kind.__module__ == module, len({*fields_of(kind)} & {*stored_fields})

        # A game's class that is gone must not be taken for a namesake of the engine's.
        namesakes = [kind for kind in self._named.get(name, ()) if _is_ours(kind.__module__) == _is_ours(module)]
        return max(namesakes, key=likeness, default=None)


def fields_of(kind: Any) -> tuple[str, ...]:
    return tuple(kind._fields) if _is_named_tuple(kind) else field_names(kind)


def _is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_make")


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "engine"


def _file_name(module: str) -> str:
    return module.rpartition(".")[2].removeprefix("playfield_loaded_")


def _reachable_classes(mode: Mode, plugins: Iterable[Plugin]) -> Iterator[type]:
    """Follows every reference from the plugins, as far as the game's own code goes."""
    roots = [mode.settings, mode.bot, *(each for plugin in plugins for each in _declared(plugin))]
    packages = {str(getattr(each, "__module__", "")).partition(".")[0] for each in roots}
    packages -= {"engine", *sys.stdlib_module_names}
    seen: dict[int, object] = {}  # holds each object, so that its id stays its own
    while roots:
        if type(each := roots.pop()) not in ATOMS and id(each) not in seen:
            seen[id(each)] = each
            roots += _references(each, packages)
            if isinstance(each, type):
                yield each


def _declared(plugin: Plugin) -> Iterable[object]:
    rules = (*plugin.systems, *plugin.handlers, *plugin.hooks)
    functions = (plugin.replacements, plugin.readouts, plugin.migrations)
    return (
        *(rule.run for rule in rules),
        *(function for table in functions for function in table.values()),
        *(part for parts in (*plugin.prefabs.values(), *(parts for _, parts in plugin.amendments)) for part in parts),
        *(part for symbol in plugin.symbols.values() for part in symbol.components),
        *plugin.resources,
        *plugin.handlers,
    )


def _references(value: Any, packages: set[str]) -> list[Any]:
    def globals_of(namespace: Mapping[str, Any]) -> list[Any]:
        """Nothing for a library, whose classes a game reaches by naming them."""
        is_the_games = str(namespace.get("__name__")).partition(".")[0] in packages
        file = namespace.get("__file__")
        return [namespace] if is_the_games or (file and is_a_creators(Path(file))) else []

    if isinstance(value, ModuleType):
        return globals_of(vars(value))
    if isinstance(value, FunctionType):
        return [*globals_of(value.__globals__), *_enclosed(value)]
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, type):
        # A module of that name may be a later load of the file, whose classes are not this game's.
        home = getattr(sys.modules.get(value.__module__), "__dict__", {})
        members = [each for each in vars(value).values() if isinstance(each, type)]
        hints = [(each.type, each.default) for each in fields(value)] if is_dataclass(value) else []
        return [*(globals_of(home) if home.get(value.__name__) is value else ()), *members, *hints]
    if isinstance(value, dict):
        return [*value, *(each for name, each in value.items() if name != "__builtins__")]
    if isinstance(value, list | tuple | set | frozenset):
        return [type(value), *value]
    parts = [getattr(value, name, None) for name in field_names(type(value))]
    return [value.__class__, *parts, *get_args(value)]


def _enclosed(function: FunctionType) -> Iterator[object]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # the cell is empty
            yield cell.cell_contents
