"""Notes the files that a game opens and the modules that it imports."""

import inspect
import os
import site
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points, packages_distributions
from pathlib import Path
from typing import Any

from engine.loader.imports import GROUP
from engine.media.art import PICTURE_READ, decoded_name, decoded_picture
from engine.media.sound import SOUND_READ


@dataclass
class Loaded:
    files: set[Path] = field(default_factory=set)
    pictures: dict[str, bytes] = field(default_factory=dict)  # decoded, by their names in a browser
    data_reads: Counter[Path] = field(default_factory=Counter)  # how often each file was opened, other than as a sound

    def add_picture(self, path: Path) -> None:
        if (name := decoded_name(path)) not in self.pictures:
            self.pictures[name] = decoded_picture(path)


_watchers: list[Loaded] = []


def absolute(path: str | Path) -> Path:
    """Links are not followed, so a file keeps the name by which the game knows it."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def is_installed_file(path: Path) -> bool:
    return any(path.is_relative_to(folder) for folder in (*site.getsitepackages(), site.getusersitepackages()))


@contextmanager
def noting(loaded: Loaded) -> Iterator[None]:
    _listen()
    known = dict(sys.modules)
    _watchers.append(loaded)
    try:
        yield
    finally:
        _watchers.pop()
    modules = (module for name, module in list(sys.modules.items()) if known.get(name) is not module)
    loaded.files.update(absolute(file) for module in modules if (file := getattr(module, "__file__", None)))


@cache
def _listen() -> None:
    sys.addaudithook(_note)  # for good: Python has no way to remove one


def _note(event: str, details: tuple[Any, ...]) -> None:
    if event == "open" and _watchers:
        path, _, flags = details
        if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_RDWR) and not _is_a_library_loading():
            _watchers[-1].files.add(absolute(os.fsdecode(path)))
            _watchers[-1].data_reads[absolute(os.fsdecode(path))] += 1
    elif event == SOUND_READ and _watchers:
        _watchers[-1].data_reads[absolute(*details)] -= 1
    elif event == PICTURE_READ and _watchers:
        _watchers[-1].add_picture(*details)


def _is_a_library_loading() -> bool:
    """What a library reads as it is imported, such as the user's settings for it, is not the game's."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame is not None and frame.f_globals["__name__"].partition(".")[0] in libraries()


@cache
def libraries() -> dict[str, str]:
    """The distribution of each installed top-level module, unless that brings games."""
    with_games = {point.dist.name for point in entry_points(group=GROUP) if point.dist}
    return {module: names[0] for module, names in packages_distributions().items() if with_games.isdisjoint(names)}
