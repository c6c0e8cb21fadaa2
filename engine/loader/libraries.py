"""Tells a game's files and code from those of Python, the engine and the installed libraries."""

import inspect
import os
import site
import sys
from functools import cache
from importlib.metadata import entry_points, packages_distributions
from pathlib import Path
from typing import Literal

from engine.file_log import listen
from engine.loader.imports import GROUP, is_a_creators


def absolute(path: str | Path) -> Path:
    """Does not follow links, so a file keeps the name by which the game knows it."""
    return Path(os.path.abspath(path))  # noqa: PTH100


@cache
def libraries() -> dict[str, str]:
    """Maps each installed top-level module to its distribution. A distribution that brings games is no library."""
    with_games = {point.dist.name for point in entry_points(group=GROUP) if point.dist}
    return {module: names[0] for module, names in packages_distributions().items() if with_games.isdisjoint(names)}


def is_a_games_file(file: Path) -> bool:
    """False for bytecode, which holds paths of this machine, and for a file of Python, the engine or a library."""
    if not file.is_file() or file.suffix == ".pyc" or file.parent.suffix in (".dist-info", ".egg-info"):
        return False
    if _is_installed(file):
        top = next(folder for folder in (file, *file.parents) if not _is_installed(folder.parent.parent))
        return top.name.partition(".")[0] not in (*libraries(), "engine") and not top.name.endswith(".libs")
    return is_a_creators(file)


def caller() -> Literal["game", "engine", "library"]:
    """For a listener of the file log: whose code is using the file.

    A library that is called acts for its caller. The answer is "library" only while Python imports one.
    """
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__") != listen.__module__:  # skips the listener's own frames
        frame = frame.f_back
    while frame:
        module = str(frame.f_globals.get("__name__"))
        top = module.partition(".")[0]
        if module == "importlib._bootstrap":  # the module that runs each import statement
            return "library"
        if top == "engine" and module != listen.__module__:
            return "engine"
        if not (top == "engine" or top in sys.stdlib_module_names or top in libraries()):
            return "game"
        frame = frame.f_back
    return "game"  # a thread that the game has started


def _is_installed(path: Path) -> bool:
    return any(path.is_relative_to(folder) for folder in (*site.getsitepackages(), site.getusersitepackages()))
