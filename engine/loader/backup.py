"""Protects the files that a game writes, such as its creator's own saved game, while a tool plays the game."""

import filecmp
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.file_log import Access, Use, listen
from engine.files import staged
from engine.loader.libraries import caller


class Backup:
    """The state of each path before the game first changed it. The copies of files are kept in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._copies: dict[Path, Path] = {}
        self._folders: set[Path] = set()
        self._absent: set[Path] = set()
        self._opened_to_write: set[Path] = set()

    def note(self, access: Access) -> None:
        if access.use not in (Use.WRITE, Use.DATABASE) or caller() != "game":
            return
        path = access.path.resolve()
        if access.use is Use.WRITE:
            self._opened_to_write.add(path)
        for each in [path, *path.rglob("*")] if access.event in ("shutil.rmtree", "os.rename") else [path]:
            self._keep(each)

    def _keep(self, path: Path) -> None:
        if path in self._copies or path in self._absent:
            return
        if path.is_file():
            self._copies[path] = Path(shutil.copy2(path, self._folder / str(len(self._copies))))
        elif path.is_dir():
            self._folders.add(path)
        elif not path.exists():
            self._absent.add(path)

    def was_written(self, path: Path) -> bool:
        """A database is opened the same way to read as to write, so its content is compared."""
        path = path.resolve()
        return path in self._opened_to_write or path in self._absent or (path in self._copies and self._differs(path))

    def _differs(self, path: Path) -> bool:
        return not (path.is_file() and filecmp.cmp(self._copies[path], path, shallow=False))

    def restore(self) -> None:
        for path in sorted(self._absent, reverse=True):  # in reverse, so a new folder is empty when its turn comes
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
        for folder in self._folders:
            folder.mkdir(parents=True, exist_ok=True)
        for path in filter(self._differs, self._copies):
            with staged(path) as new:  # a new file, which a game that still has the old one open cannot spoil
                shutil.copy2(self._copies[path], new)


@contextmanager
def undoing_writes() -> Iterator[Backup]:
    """After the block, each file that a game's code wrote, moved or deleted is as it was before."""
    with TemporaryDirectory() as folder:
        backup = Backup(Path(folder))
        try:
            with listen(backup.note):
                yield backup
        finally:
            backup.restore()
