"""The engine's shape, beyond what the import rules can say."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parent.parent
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(path.read_bytes())
    for folder in ("engine", "games")
    for path in (ROOT / folder).rglob("*.py")
}


def imports_of(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (
                name if (name := f"{node.module}.{each.name}") in MODULES else node.module for each in node.names
            )


def test_no_modules_import_each_other_even_for_types_or_inside_a_function():
    graph = {name: MODULES.keys() & set(imports_of(tree)) for name, tree in MODULES.items()}
    assert sorted(TopologicalSorter(graph).static_order()) == sorted(MODULES)
