"""Imports a creator's code afresh, with its own folder on the path as under `python FILE`."""

import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import invalidate_caches
from importlib.machinery import PathFinder
from importlib.metadata import entry_points
from pathlib import Path

GROUP = "playfield.games"

_ENGINE_AND_PYTHON = (Path(__file__).parent.parent, Path(sysconfig.get_path("stdlib")))

_brought_in: dict[str, tuple[Path, Path]] = {}  # each module's owner, which is a mod or a game, and its root folder


def is_a_creators(file: Path) -> bool:
    """False for the engine, Python's own library and installed packages, even those under the creator's folder."""
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    return not (is_installed or any(map(file.is_relative_to, _ENGINE_AND_PYTHON)))


@contextmanager
def importing_from(root: Path, owner: Path) -> Iterator[None]:
    """First unloads what the owner imported last time, and any other folder's module that would hide one in `root`."""
    invalidate_caches()
    for name, (its_owner, its_root) in list(_brought_in.items()):
        if its_owner == owner or (its_root != root and PathFinder.find_spec(name.partition(".")[0], [str(root)])):
            del _brought_in[name]
            sys.modules.pop(name, None)
    known, path, caching = set(sys.modules), sys.path, sys.dont_write_bytecode
    sys.path, sys.dont_write_bytecode = [str(root), *path], True  # cached bytecode would hide a second save in a second
    try:
        yield
    finally:
        sys.path, sys.dont_write_bytecode = path, caching
        sys.path += [str(root)] * (str(root) not in path)  # for an import inside a function
        shipped = {point.module.partition(".")[0] for point in entry_points(group=GROUP)} | {"assets"}
        for name in sys.modules.keys() - known:
            file = Path(getattr(sys.modules[name], "__file__", None) or "/")
            if file.is_relative_to(root) and is_a_creators(file) and name.partition(".")[0] not in shipped:
                _brought_in[name] = owner, root
