"""Saves a replay without ever overwriting a file."""

import os
from itertools import count
from pathlib import Path
from stat import S_ISREG
from zipfile import BadZipFile, ZipFile

from engine.errors import PlayfieldError
from engine.replay import schema


def check_destination(path: Path) -> None:
    """Refuses, before any game is played, a place that could not be written or that holds something else."""
    if not os.access(path.parent, os.W_OK):
        raise PlayfieldError(f"Cannot save to {path}: its folder is missing or read-only.")
    if path.suffix.lower() in (".png", ".gif"):  # a screenshot or an export would replace it
        raise PlayfieldError(f"{path} is a picture's name. Choose one like {path.stem}.replay.")
    if not _may_be_moved_aside(path):
        raise PlayfieldError(f"{path} exists and is not a replay. Choose another name.")


def _may_be_moved_aside(path: Path) -> bool:
    """True for a replay or an empty regular file. A device such as /dev/null is never renamed."""
    try:
        status = path.stat()
        if S_ISREG(status.st_mode) and status.st_size:
            with ZipFile(path) as archive:
                return schema.HEADER in archive.namelist()
        return S_ISREG(status.st_mode)
    except FileNotFoundError:
        return True  # the name is free, or another copy of the program has just moved the file
    except (OSError, BadZipFile):
        return False


def store(content: bytes, path: Path, *, take_the_name: bool = False) -> str:
    """Returns what to tell the user. If the name is taken, this file or else the earlier one gets a number."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not take_the_name:
            return f"Saved {_create_numbered(path, content, first=1)}"
        aside = None
        try:
            while not _create(path, content):
                aside = _move_aside(path) or aside
        except BaseException:
            if aside and not path.exists():
                aside.rename(path)  # the earlier replay gets its name back
            raise
        return f"Saved {path}\nThe earlier replay of that name is now {aside}" if aside else f"Saved {path}"
    except OSError as error:
        raise PlayfieldError(f"Cannot save to {path}: {error.strerror}.") from None


def _create(path: Path, content: bytes) -> bool:
    """False if the name is taken. The system decides that, so two copies of the program cannot both get it."""
    try:
        file = path.open("xb", buffering=0)
    except FileExistsError:
        return False
    try:
        with file:
            unwritten = memoryview(content)
            while unwritten:
                unwritten = unwritten[file.write(unwritten) :]
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise
    return True


def _create_numbered(path: Path, content: bytes, first: int) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(first))
    return next(name for name in names if _create(name, content))


def _move_aside(path: Path) -> Path | None:
    aside = _create_numbered(path, b"", first=2)
    try:
        return path.replace(aside)
    except OSError as error:
        aside.unlink()
        if isinstance(error, FileNotFoundError):  # another copy of the program has moved it
            return None
        raise
