"""Finds a game's code by following its import statements, even those inside functions that have yet to run."""

import ast
import sys
from collections.abc import Iterable, Iterator
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from engine.errors import PlayfieldError
from engine.loader.faults import describe_fault
from engine.loader.libraries import absolute, is_a_games_file


class Import(NamedTuple):
    module: str  # with leading dots, if the import is relative
    names: tuple[str, ...]  # the names after `from module import`, which may be modules too
    file: Path
    line: int
    is_optional: bool  # the file catches the import's failure, or first tests sys.platform

    def __str__(self) -> str:
        return f"{self.file.name}: Line {self.line}: The import of {self.module}"


def follow_imports(files: Iterable[Path]) -> tuple[set[Path], list[Import]]:
    """Returns the files with every module of the game's that they import, and the imports of all other modules."""
    waiting = sorted(found := set(files))
    outside: list[Import] = []
    while waiting:
        if (file := waiting.pop()).suffix != ".py":
            continue
        try:
            statements = _ImportReader(file).imports
        except SyntaxError as error:
            raise PlayfieldError(describe_fault(error)) from None
        for statement in statements:
            modules = set(filter(is_a_games_file, _files_of(statement)))
            if not (modules or statement.module.startswith(".")):
                outside.append(statement)
            waiting += sorted(modules - found)
            found |= modules
    return found, outside


def _files_of(statement: Import) -> Iterator[Path]:
    """Each file that the statement could run, whether or not the file exists."""
    dots = len(statement.module) - len(statement.module.lstrip("."))
    parts = statement.module[dots:].split(".")
    if dots:
        starts: Iterable[Path] = statement.file.parents[dots - 1 : dots]
    elif parts[0] in sys.stdlib_module_names:
        return
    elif spec := getattr(sys.modules.get(parts[0]), "__spec__", None) or PathFinder.find_spec(parts[0]):
        starts = [Path(each).parent for each in spec.submodule_search_locations or [spec.origin or ""]]
    else:
        return
    for start in starts:
        for path in [parts[:end] for end in range(1, len(parts) + 1)] + [[*parts, name] for name in statement.names]:
            stem = start.joinpath(*path)
            is_package = stem == start or (stem / "__init__.py").is_file()
            yield absolute(stem / "__init__.py" if is_package else f"{stem}.py")


class _ImportReader(ast.NodeVisitor):
    """Skips the code that never runs in a game: blocks for type checkers, and blocks for `python FILE`."""

    def __init__(self, file: Path) -> None:
        self.imports: list[Import] = []
        self._file, self._guarded = file, False
        self.visit(ast.parse(file.read_bytes(), file))

    def visit_If(self, node: ast.If) -> None:
        test = ast.unparse(node.test)
        never = test.endswith(("TYPE_CHECKING", "__name__ == '__main__'"))
        self._visit_all(node.orelse if never else ast.iter_child_nodes(node), guarded="sys.platform" in test)

    def visit_Try(self, node: ast.Try) -> None:
        caught = " ".join(ast.unparse(each.type) if each.type else "Exception" for each in node.handlers)
        self._visit_all(node.body, guarded=any(kind in caught for kind in ("Import", "ModuleNot", "Exception")))
        self._visit_all([*node.handlers, *node.orelse, *node.finalbody], guarded=False)

    def _visit_all(self, nodes: Iterable[ast.AST], *, guarded: bool) -> None:
        before, self._guarded = self._guarded, self._guarded or guarded
        for child in nodes:
            self.visit(child)
        self._guarded = before

    def visit_Import(self, node: ast.Import) -> None:
        self.imports += [Import(each.name, (), self._file, node.lineno, self._guarded) for each in node.names]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        module, names = "." * node.level + (node.module or ""), tuple(each.name for each in node.names)
        self.imports.append(Import(module, names, self._file, node.lineno, self._guarded))
