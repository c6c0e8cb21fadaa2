"""Merges a list of plugins into one set of prefabs, systems and handlers. A later plugin overrides an earlier one."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from engine.ecs.rules import Components, Handler, Hook, Prefab, Rules, check_function
from engine.ecs.schedule import Rule, System
from engine.errors import PlayfieldError, unknown

AnyRule = TypeVar("AnyRule", System, Handler, Hook)


class Assembly:
    def __init__(self, plugins: Iterable[Rules]) -> None:
        named = _by_stream(plugins)
        self.prefabs = merge_prefabs(named.values())
        self.resources = [resource for plugin in named.values() for resource in plugin.resources]
        self.adapters = [adapter for plugin in named.values() for adapter in plugin.adapters]
        rules = [rule for plugin in named.values() for rule in (*plugin.systems, *plugin.handlers, *plugin.hooks)]
        self._replacements = {
            _replaced(name, run, rules): (stream, run)
            for stream, plugin in named.items()
            for name, run in plugin.replacements.items()
        }
        systems = [self._final(each, stream) for stream, plugin in named.items() for each in plugin.systems]
        self.systems = sorted(systems, key=lambda system: system.phase)
        self.handlers = [self._final(each, stream) for stream, plugin in named.items() for each in plugin.handlers]
        self.hooks = [self._final(each, stream) for stream, plugin in named.items() for each in plugin.hooks]

    @property
    def kinds(self) -> set[type]:
        """The kinds of component that prefabs and handlers name."""
        in_prefabs = {kind for components in self.prefabs.values() for kind in components}
        return in_prefabs | {trait for handler in self.handlers for _, trait in handler.subjects}

    def _final(self, rule: AnyRule, stream: str) -> AnyRule:
        """The rule as it will run. A replacement rolls on the random stream of the plugin that wrote it."""
        stream, run = self._replacements.get(rule.run, (stream, rule.run))
        return rule if stream == rule.plugin and run is rule.run else replace(rule, run=run, plugin=stream)


def _replaced(name: str, replacement: Callable[..., None], rules: list[Rule]) -> Callable[..., None]:
    """The function that "plugin.function" means. Any whole words of the plugin's name will do, if only it has them."""
    words, function_name = _split(name)
    namesakes = [(_split(rule.name)[0], rule) for rule in rules if _split(rule.name)[1] == function_name]
    fitting = [rule for its_words, rule in namesakes if words == its_words]
    fitting = fitting or [rule for its_words, rule in namesakes if words in its_words]
    functions = {rule.run: rule.name for rule in fitting}
    if not functions:
        suggestions = [rule for _, rule in namesakes] or rules
        raise unknown("system or handler", name, dict.fromkeys(rule.name for rule in suggestions))
    if len(functions) > 1:
        meanings = dict.fromkeys(map(repr, functions.values()))
        if len(meanings) == 1:
            raise PlayfieldError(f"Two functions are called {name!r}. Rename one of them.")
        raise PlayfieldError(f"{name!r} could mean {' or '.join(meanings)}. Give the plugin's whole name.")
    (function,) = functions
    parameters = inspect.signature(function).parameters.values()
    check_function(replacement, f"What replaces {name}", *(it.name for it in parameters if it.default is it.empty))
    return function


def _split(name: str) -> tuple[str, str]:
    """The plugin's words with a space on each side of each, and the function's name."""
    plugin, _, function = name.rpartition(".")
    return f" {' '.join(re.split('[-_ ]', plugin))} ", function


def _by_stream(plugins: Iterable[Rules]) -> dict[str, Rules]:
    """The plugins by the names of their random streams. Two plugins with one name still get a stream each."""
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
    """Each prefab with all its amendments. A later component replaces an earlier one of the same kind."""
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
