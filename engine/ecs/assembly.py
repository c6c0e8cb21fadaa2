"""What a list of plugins adds up to, with later ones over earlier ones."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from engine.ecs.plugin import Handler, Plugin, Prefab
from engine.ecs.schedule import System
from engine.errors import unknown

Rule = TypeVar("Rule", System, Handler)


class Assembly:
    """Each system and handler comes with the name of its plugin, which keys its random stream."""

    def __init__(self, plugins: Iterable[Plugin]) -> None:
        named: dict[str, Plugin] = {}
        for plugin in plugins:
            name = plugin.name
            while name in named:  # namesakes still get streams of their own
                name += "+"
            named[name] = plugin
        self.prefabs = merge_prefabs(named.values())
        self.resources = {type(value): value for plugin in named.values() for value in plugin.resources}
        self.hooks = [hook for plugin in named.values() for hook in plugin.hooks]
        self._replacements = {name: run for plugin in named.values() for name, run in plugin.replacements.items()}
        self._known: list[str] = []

        systems = [(name, self._final(each)) for name, plugin in named.items() for each in plugin.systems]
        self.systems = sorted(systems, key=lambda each: each[1].phase)
        self.handlers: dict[type, list[tuple[str, Handler]]] = {}
        for name, plugin in named.items():
            for handler in plugin.handlers:
                self.handlers.setdefault(handler.event, []).append((name, self._final(handler)))
        for name in self._replacements:
            if name not in self._known:
                raise unknown("system or handler", name, self._known)

    def _final(self, rule: Rule) -> Rule:
        if not self._replacements:
            return rule
        self._known.append(name := name_of(rule.run))
        return replace(rule, run=self._replacements.get(name, rule.run))


def merge_prefabs(plugins: Iterable[Plugin]) -> dict[str, tuple[object, ...]]:
    """Each prefab as the plugins leave it. Of two components of one kind, the later counts."""
    prefabs: dict[str, tuple[object, ...]] = {}
    for plugin in plugins:
        prefabs |= {name: (Prefab(name), *components) for name, components in plugin.prefabs.items()}
        for name, components in plugin.amendments:
            if name not in prefabs:
                raise unknown("prefab", name, prefabs)
            prefabs[name] += components
    return prefabs


def name_of(function: Callable[..., None]) -> str:
    """Such as "movement.move": what `Plugin.replace` takes, and the inspector shows."""
    return f"{str(getattr(function, '__module__', '')).rpartition('.')[2]}.{getattr(function, '__name__', '')}"
