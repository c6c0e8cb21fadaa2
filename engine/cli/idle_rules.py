"""Finds the systems and handlers that a check never ran, since it has proved nothing about those."""

import builtins
import dis
import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial, wraps
from types import CodeType, FunctionType

from engine.errors import PlayfieldError
from engine.loader.faults import short_path
from engine.plugin import Plugin

Run = Callable[..., None]


class Watch:
    """Wraps each rule of these plugins, for good, to see whether it runs. `is_wanted` picks among them."""

    def __init__(self, plugins: Iterable[Plugin], is_wanted: Callable[[FunctionType], bool]) -> None:
        self._wrappers: dict[Run, Run] = {}  # one for each function, since `plugin.replace` goes by identity
        self._is_wanted = is_wanted
        self.functions: dict[CodeType, FunctionType] = {}
        self.ran: set[CodeType] = set()
        for plugin in dict.fromkeys(plugins):
            plugin.systems = [replace(rule, run=self._watched(rule.run)) for rule in plugin.systems]
            plugin.handlers = [replace(rule, run=self._watched(rule.run)) for rule in plugin.handlers]
            plugin.hooks = [replace(rule, run=self._watched(rule.run)) for rule in plugin.hooks]
            plugin.replacements = {name: self._watched(run) for name, run in plugin.replacements.items()}

    def _watched(self, run: Run) -> Run:
        function = run
        while isinstance(function, partial):
            function = function.func
        function = inspect.unwrap(getattr(function, "__func__", function))
        if not (isinstance(function, FunctionType) and self._is_wanted(function)):
            return run
        self.functions[code := function.__code__] = function

        @wraps(run, updated=())
        def run_and_note(*arguments: object) -> None:
            self.ran.add(code)
            run(*arguments)

        run_and_note.__name__ = function.__name__
        return self._wrappers.setdefault(run, run_and_note)


def report_idle(watches: list[Watch]) -> Iterator[str]:
    """A line for each function that ran under no watch. Raises for one that could not have run without an error."""
    ran = {_place(code) for watch in watches for code in watch.ran}
    functions = {_place(code): function for watch in watches for code, function in watch.functions.items()}
    for file, line, name in sorted(functions.keys() - ran):
        where = f"{short_path(file)}: Line {line}: {name} never ran"
        if missing := next(_undefined_names(functions[file, line, name]), None):
            raise PlayfieldError(f"{where}, and would fail if it did: the name {missing!r} is not defined.")
        yield f"{where}, so it is unchecked. Try more --ticks, or test it in a scene."


def _place(code: CodeType) -> tuple[str, int, str]:
    """The same each time that a file is loaded."""
    return code.co_filename, code.co_firstlineno, code.co_name


def _undefined_names(function: FunctionType) -> Iterator[str]:
    codes, known = [function.__code__], {*function.__globals__, *vars(builtins)}
    for code in codes:  # the list grows by the functions and comprehensions inside
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        for step in dis.get_instructions(code):
            if step.opname == "STORE_GLOBAL":
                known.add(step.argval)
            elif step.opname == "LOAD_GLOBAL" and step.argval not in known:
                yield step.argval
