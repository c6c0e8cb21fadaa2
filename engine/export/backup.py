"""Puts back the files that a game changes while the export plays it, such as the creator's own saved game."""

import filecmp
import shutil
from contextlib import suppress
from pathlib import Path

from engine.files import staged


class Backup:
    """Keeps its copies in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._copies: dict[Path, Path] = {}
        self._folders: set[Path] = set()
        self._absent: set[Path] = set()

    def keep(self, path: Path) -> None:
        """Call it before each change to the path. Only the first state is kept."""
        path = path.resolve()
        if path in self._copies or path in self._absent:
            return
        if path.is_file():
            self._copies[path] = Path(shutil.copy2(path, self._folder / str(len(self._copies))))
        elif path.is_dir():
            self._folders.add(path)
        elif not path.exists():
            self._absent.add(path)

    def has_changed(self, path: Path) -> bool:
        copy = self._copies.get(path.resolve())
        return not (copy and path.is_file() and filecmp.cmp(copy, path, shallow=False))

    def restore(self) -> None:
        for path in sorted(self._absent, reverse=True):  # so a new folder is empty when its turn comes
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
        for folder in self._folders:
            folder.mkdir(parents=True, exist_ok=True)
        for path, copy in self._copies.items():
            with staged(path) as new:  # a new file, so a game that still has the old one open cannot spoil it
                shutil.copy2(copy, new)
