"""What a list of plugins adds up to, with later ones over earlier ones."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from engine.ecs.rules import Components, Handler, Hook, Prefab, Rules, name_of
from engine.ecs.schedule import System
from engine.errors import PlayfieldError, unknown

Runnable = TypeVar("Runnable", System, Handler, Hook)


class Assembly:
    def __init__(self, plugins: Iterable[Rules]) -> None:
        named = _by_stream(plugins)
        self.prefabs = merge_prefabs(named.values())
        self.resources = [resource for plugin in named.values() for resource in plugin.resources]
        self.adapters = [adapter for plugin in named.values() for adapter in plugin.adapters]
        self._replacements = {
            name: (stream, run) for stream, plugin in named.items() for name, run in plugin.replacements.items()
        }
        self._replaceable: list[str] = []

        systems = [self._final(each, stream) for stream, plugin in named.items() for each in plugin.systems]
        self.systems = sorted(systems, key=lambda system: system.phase)
        self.handlers = [self._final(each, stream) for stream, plugin in named.items() for each in plugin.handlers]
        self.hooks = [self._final(each, stream) for stream, plugin in named.items() for each in plugin.hooks]
        for name in self._replacements:
            if name not in self._replaceable:
                raise unknown("system or handler", name, self._replaceable)

    @property
    def kinds(self) -> set[type]:
        """The kinds of component that the plugins' declarations name."""
        in_prefabs = {kind for components in self.prefabs.values() for kind in components}
        return in_prefabs | {trait for handler in self.handlers for _, trait in handler.subjects}

    def _final(self, declared: Runnable, stream: str) -> Runnable:
        """With the function that will really run, and the stream of the plugin that wrote that function."""
        run = declared.run
        if self._replacements:
            self._replaceable.append(name := name_of(run))
            stream, run = self._replacements.get(name, (stream, run))
        return (
            declared if stream == declared.plugin and run is declared.run else replace(declared, run=run, plugin=stream)
        )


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
