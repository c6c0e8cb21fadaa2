"""The engine's shape, beyond what the import rules can say."""

import ast
from collections import defaultdict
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


def test_no_two_of_the_engines_classes_or_aliases_share_a_name():
    homes = defaultdict(list)
    for module in (name for name in MODULES if name.startswith("engine")):
        for node in MODULES[module].body:
            name = getattr(node.targets[0], "id", "") if isinstance(node, ast.Assign) else getattr(node, "name", "")
            if name.lstrip("_")[:1].isupper() and not name.isupper():
                homes[name.lstrip("_")].append(module)
    assert "Plugin" in homes
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}
