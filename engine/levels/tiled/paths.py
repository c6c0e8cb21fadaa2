"""The paths in Tiled's files. Each counts from the folder of the file that holds it."""

import os
from pathlib import Path

from engine.errors import PlayfieldError


def beside(folder: Path, name: object) -> Path:
    """As in Tiled, `..` cancels the folder before it, even if that is a link."""
    if not isinstance(name, str) or "\0" in name:
        raise PlayfieldError(f"The file is damaged: {name!r} is not a path.")
    return Path(os.path.normpath(folder / name.replace("\\", "/")))


def rebased(path: str, old: Path, new: Path) -> str:
    """A path that counts from the folder `old`, made to count from `new`. An address or an absolute path is kept."""
    if not path or ":" in path or path.startswith("/"):
        return path
    target = beside(old.absolute(), path)
    is_on_the_same_drive = target.drive == new.absolute().drive
    return Path(os.path.relpath(target, new) if is_on_the_same_drive else target).as_posix()


def move_file_properties(table: object, old: Path, new: Path) -> None:
    """Rebases every property of the type `file`, however deep in the table."""
    waiting = [table] if old != new else []
    while waiting:
        match waiting.pop():
            case {"type": "file", "value": str(path)} as record if isinstance(record, dict):
                record["value"] = rebased(path, old, new)
            case dict(part):
                waiting += part.values()
            case list(parts):
                waiting += parts
