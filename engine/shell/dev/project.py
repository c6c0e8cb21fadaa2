"""A creator's project under `--dev`: how to load it, and whether any file that it read has changed."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic

from engine.file_log import Access, Use, listen, source_of
from engine.game.setup import Setup
from engine.loader.imports import is_a_creators

LOOK_EVERY = 0.15  # seconds
SOURCES = (".py", ".toml", ".tmx", ".tmj", ".json")  # a new file of these kinds in a folder that was listed is a change

Revision = tuple[int, int] | frozenset[str] | None


class Project:
    """A game under `--dev`. `paths` are the files and folders that the creator named."""

    def __init__(self, paths: Sequence[Path], load: Callable[[], Setup]) -> None:
        self.paths, self._load = paths, load
        self._revisions: dict[Path, Revision] = {}
        self._looked = monotonic()
        self._modules = set(sys.modules)  # the modules that were loaded after the last load

    def load(self) -> Setup:
        """Loads the game, and notes each file that was read or looked for, even if loading fails."""
        for name in self._imported_in_play():
            del sys.modules[name]
        read: set[Path] = set()

        def note(access: Access) -> None:
            if access.use in (Use.READ, Use.LIST):
                read.add(source_of(access.path.absolute()))

        try:
            with listen(note):
                return self._load()
        finally:
            self._modules = set(sys.modules)
            named = [path.absolute() for path in self.paths]
            watched = {*named, *self._revisions, *filter(_is_of_note, read)}
            self._revisions = {path: self._revisions.get(path) or _revision(path) for path in watched}

    def has_changed(self) -> bool:
        """It polls, which works alike on every system, network drive and editor."""
        if monotonic() - self._looked < LOOK_EVERY:
            return False
        before = {file: _revision(file) for file in self._imported_in_play().values()} | self._revisions
        self._revisions, self._looked = {path: _revision(path) for path in before}, monotonic()
        return before != self._revisions

    def _imported_in_play(self) -> dict[str, Path]:
        """The modules beside the creator's files that an `import` inside a function has brought in since the load."""
        folders = [path if path.is_dir() else path.parent for path in map(Path.resolve, self.paths)]
        files = {name: getattr(sys.modules[name], "__file__", None) for name in sys.modules.keys() - self._modules}
        return {
            name: Path(file)
            for name, file in files.items()
            if file and any(map(Path(file).is_relative_to, folders)) and is_a_creators(Path(file))
        }


def _is_of_note(file: Path) -> bool:
    return is_a_creators(file) and (file.is_file() or file.is_dir() or not file.exists())  # and so is no device


def _revision(path: Path) -> Revision:
    with suppress(OSError):  # an editor may be between deleting and writing
        if path.is_dir():
            return frozenset(each.name for each in path.iterdir() if each.suffix in SOURCES and each.name[0] != ".")
        return (status := path.stat()).st_mtime_ns, status.st_size
    return None
