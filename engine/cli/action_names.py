"""Finds the actions that a creator's code asks the Controls about, and that no key can ever press."""

import ast
from collections.abc import Collection, Iterator
from pathlib import Path

from engine.errors import unknown
from engine.loader.faults import short_path

HOLDERS = ("pressed", "held", "released")


def report_unknown_actions(file: Path, actions: Collection[str]) -> Iterator[str]:
    """It reads the code, so it also finds those in lines that never ran. It cannot see a name that is put together."""
    tree = ast.parse(file.read_bytes())
    for line, action in sorted(set(_Reader(tree).actions())):
        if action not in actions:
            yield f"{short_path(str(file))}: Line {line}: {unknown('action', action, actions)}"


class _Reader:
    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree
        self._values: dict[str, list[ast.expr]] = {}  # what each name is assigned, or annotated as
        for node in ast.walk(tree):
            match node:
                case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
                    for target, value in zip(names, values, strict=False):
                        self._values.setdefault(ast.unparse(target), []).append(value)
                case ast.Assign([ast.Name(name)], value) | ast.NamedExpr(ast.Name(name), value):
                    self._values.setdefault(name, []).append(value)
                case ast.arg(name, ast.expr() as annotation):
                    self._values.setdefault(name, []).append(annotation)

    def actions(self) -> Iterator[tuple[int, str]]:
        for node in ast.walk(self._tree):
            for asked in self._asked_in(node):
                match self._meanings(asked):
                    case [ast.Constant(str(action))]:
                        yield asked.lineno, action

    def _asked_in(self, node: ast.AST) -> list[ast.expr]:
        match node:
            case ast.Compare(asked, [ast.In() | ast.NotIn()], [holder]) | ast.Subscript(holder, asked):
                return [asked] if self._holds_actions(holder) else []
            case ast.Call(ast.Attribute(holder, "get" | "count"), [asked, *_]) if self._holds_actions(holder):
                return [asked]
            case ast.Call(ast.Attribute(owner, "axis" | "repeats"), arguments) if self._is_controls(owner):
                return arguments
        return []

    def _meanings(self, node: ast.expr) -> list[ast.expr]:
        return self._values.get(node.id, [node]) if isinstance(node, ast.Name) else [node]

    def _holds_actions(self, node: ast.expr) -> bool:
        meanings = self._meanings(node)
        return any(
            isinstance(it, ast.Attribute) and it.attr in HOLDERS and self._is_controls(it.value) for it in meanings
        )

    def _is_controls(self, node: ast.expr) -> bool:
        return any("controls" in ast.unparse(each).lower() for each in (node, *self._meanings(node)))
