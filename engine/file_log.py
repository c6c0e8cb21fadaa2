"""Reports each use of a file by a game's code or by the engine, from Python's audit events."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from enum import Enum, auto
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any, NamedTuple

ASSET_EVENTS = "playfield.read_"  # the prefix of the audit events with which the engine reports an asset
ASSET_READ = f"{ASSET_EVENTS}asset"


class Use(Enum):
    READ = auto()
    ASSET = auto()  # the engine has read the file as a picture, a sound, a level or a table of those
    WRITE = auto()  # the file is about to be created, changed, moved or deleted
    DATABASE = auto()  # SQLite is about to open the file, to read or to write
    LIST = auto()  # the names in a folder are about to be read


class Access(NamedTuple):
    use: Use
    path: Path  # as the code gave it, so perhaps relative
    event: str
    arguments: tuple[Any, ...] = ()  # of the event


Listener = Callable[[Access], object]

_listeners: list[Listener] = []
_held_back: dict[Path, list[Access]] = {}
_is_reporting = ContextVar("is_reporting", default=False)  # a listener's own use of files is not reported


@contextmanager
def listen(listener: Listener) -> Iterator[None]:
    """Calls the listener for each access in the block. A listener that raises an error prevents the access."""
    _add_hook()
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


@contextmanager
def hold_back(file: Path) -> Iterator[list[Access]]:
    """Reports the accesses to one file only at the block's end. Clear the list, and they are never reported."""
    held = _held_back[file] = []
    try:
        yield held
    finally:
        _held_back.pop(file, None)
        for access in held:
            _report(access)


def source_of(file: Path) -> Path:
    """The source file of cached bytecode, which Python reads in place of the source. Any other file is unchanged."""
    with suppress(ValueError):
        return Path(source_from_cache(str(file)))
    return file


@cache
def _add_hook() -> None:
    sys.addaudithook(_on_audit_event)  # only once and only on demand, since Python cannot remove a hook


def _on_audit_event(event: str, arguments: tuple[Any, ...]) -> None:
    if _listeners and (found := _use_and_paths(event, arguments)) and not _is_reporting.get():
        use, *paths = found
        for path in paths:
            if not isinstance(path, int):  # a descriptor, whose file was reported when it was opened
                _report(Access(use, Path(os.fsdecode(path or ".")), event, arguments))


def _use_and_paths(event: str, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """A last argument of -1 says that a path counts from the current folder, and not from a folder's descriptor."""
    match event, arguments:
        case "open", (path, _, flags):
            return Use.WRITE if flags & (os.O_WRONLY | os.O_RDWR | os.O_CREAT) else Use.READ, path
        case ("os.remove" | "os.rmdir" | "os.mkdir", (path, *_, -1)) | ("os.truncate" | "shutil.rmtree", (path, _)):
            return Use.WRITE, path
        case "os.rename", (source, target, -1, -1):
            return Use.WRITE, source, target
        case "sqlite3.connect", (path,):
            return Use.DATABASE, path
        case "os.listdir" | "os.scandir", (path,):
            return Use.LIST, path
    return (Use.ASSET, arguments[0]) if event.startswith(ASSET_EVENTS) else ()


def _report(access: Access) -> None:
    if access.path in _held_back:
        _held_back[access.path].append(access)
        return
    token = _is_reporting.set(True)
    try:
        for listener in list(_listeners):
            listener(access)
    finally:
        _is_reporting.reset(token)
