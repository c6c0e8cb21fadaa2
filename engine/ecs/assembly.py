"""What a list of plugins adds up to, with later ones over earlier ones."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from engine.ecs.rules import Components, Handler, Hook, Prefab, Rules, check_function, name_of
from engine.ecs.schedule import System
from engine.errors import PlayfieldError, unknown

Runnable = TypeVar("Runnable", System, Handler, Hook)


class Assembly:
    def __init__(self, plugins: Iterable[Rules]) -> None:
        named = _by_stream(plugins)
        self.prefabs = merge_prefabs(named.values())
        self.resources = [resource for plugin in named.values() for resource in plugin.resources]
        self.adapters = [adapter for plugin in named.values() for adapter in plugin.adapters]
        runnables: list[Sequence[System | Handler | Hook]] = []
        for plugin in named.values():
            runnables += plugin.systems, plugin.handlers, plugin.hooks
        self._replacements = {
            _replaced(name, run, [each.run for group in runnables for each in group]): (stream, run)
            for stream, plugin in named.items()
            for name, run in plugin.replacements.items()
        }
        systems = [self._final(each, stream) for stream, plugin in named.items() for each in plugin.systems]
        self.systems = sorted(systems, key=lambda system: system.phase)
        self.handlers = [self._final(each, stream) for stream, plugin in named.items() for each in plugin.handlers]
        self.hooks = [self._final(each, stream) for stream, plugin in named.items() for each in plugin.hooks]

    @property
    def kinds(self) -> set[type]:
        """The kinds of component that the plugins' declarations name."""
        in_prefabs = {kind for components in self.prefabs.values() for kind in components}
        return in_prefabs | {trait for handler in self.handlers for _, trait in handler.subjects}

    def _final(self, declared: Runnable, stream: str) -> Runnable:
        """With the function that will really run, and the stream of the plugin that wrote that function."""
        stream, run = self._replacements.get(_full_name(declared.run), (stream, declared.run))
        return (
            declared if stream == declared.plugin and run is declared.run else replace(declared, run=run, plugin=stream)
        )


def _full_name(function: Callable[..., None]) -> str:
    return f"{getattr(function, '__module__', '')}.{getattr(function, '__name__', '')}"


def _replaced(name: str, replacement: Callable[..., None], functions: list[Callable[..., None]]) -> str:
    """The full name of the one function whose own ends in `name`."""
    named = {
        _full_name(each): each for each in functions if "." in name and f".{_full_name(each)}".endswith(f".{name}")
    }
    if not named:
        raise unknown("system or handler", name, map(name_of, functions))
    if len(named) > 1 and name not in named:
        raise PlayfieldError(f"{name!r} could mean {' or '.join(map(repr, named))}. Give the whole name.")
    full_name = name if name in named else next(iter(named))
    parameters = inspect.signature(named[full_name]).parameters.values()
    check_function(
        replacement, f"What replaces {name}", *(each.name for each in parameters if each.default is each.empty)
    )
    return full_name


def _by_stream(plugins: Iterable[Rules]) -> dict[str, Rules]:
    """By the name of each one's random stream. Two plugins with one name still get a stream each."""
    named: dict[str, Rules] = {}
    for plugin in plugins:
        if not isinstance(plugin, Rules):
            raise PlayfieldError(f"{plugin!r} is listed as a plugin, and is not a Plugin.")
        if named.get(plugin.name) is plugin:
            raise PlayfieldError(f"The plugin {plugin.name!r} is listed twice, so its systems would run twice.")
        name = plugin.name
        while name in named:
            name += "+"
        named[name] = plugin
    return named


def merge_prefabs(plugins: Iterable[Rules]) -> dict[str, Components]:
    """Each prefab as the plugins leave it. Of two components of one kind, the later counts."""
    prefabs: dict[str, Components] = {}
    for plugin in plugins:
        prefabs |= {name: _by_kind(Prefab(name), *components) for name, components in plugin.prefabs.items()}
        for name, components in plugin.amendments:
            if name not in prefabs:
                raise unknown("prefab", name, prefabs)
            prefabs[name] |= _by_kind(*components)
    return prefabs


def _by_kind(*components: object) -> Components:
    return {type(component): component for component in components}
