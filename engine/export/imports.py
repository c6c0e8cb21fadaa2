"""Reads a creator's Python file for what it may load later: its imports, and the files that it names."""

import ast
import glob
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple


class Import(NamedTuple):
    module: str  # with leading dots, if it is relative
    names: tuple[str, ...]  # those taken from it, which may be modules too
    file: Path
    line: int
    is_optional: bool  # the file catches its failure, or asks first which system it is on

    def __str__(self) -> str:
        return f"{self.file.name}: Line {self.line}: The import of {self.module}"


class SourceReader(ast.NodeVisitor):
    """Passes over code that never runs in a game: that for type checkers, and that for `python FILE`."""

    def __init__(self, file: Path) -> None:
        self.imports: list[Import] = []
        self.files: set[Path] = set()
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

    def visit_Constant(self, node: ast.Constant) -> None:
        self._note(_pattern(node), with_folders=False)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        self._note(_pattern(node), with_folders=False)

    def visit_BinOp(self, node: ast.BinOp) -> None:
        if isinstance(node.op, ast.Div) and (pattern := _pattern(node).removeprefix("*/")) != "*":
            self._note(pattern, with_folders=True)
        else:
            self.generic_visit(node)

    def _note(self, pattern: str, *, with_folders: bool) -> None:
        """A pattern that starts with a star is too loose: it would publish files that are not the game's."""
        if len(pattern) > 200 or not pattern.isprintable() or pattern.startswith(("*", "/")) or not pattern.strip("./"):
            return
        for name in glob.glob(pattern, root_dir=self._file.parent):  # noqa: PTH207 (this one leaves hidden files out)
            self.files.update(_files_in(self._file.parent / name, with_folders))


def _files_in(path: Path, with_folders: bool) -> Iterator[Path]:
    if path.name.startswith((".", "__pycache__")):
        return
    if path.is_file():
        yield path
    elif with_folders and path.is_dir() and not path.is_symlink():
        for child in path.iterdir():
            yield from _files_in(child, with_folders)


def _pattern(node: ast.expr) -> str:
    """A path as it is written, with a star for each part that only running the code would tell."""
    match node:
        case ast.Constant(str(text)):
            return glob.escape(text)
        case ast.JoinedStr(parts):
            return "".join(map(_pattern, parts))
        case ast.BinOp(left, ast.Div(), right):
            return f"{_pattern(left)}/{_pattern(right)}"
    return "*"
