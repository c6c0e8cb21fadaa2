"""Gives each file its place in an export, without the names of the creator's outer folders."""

import os
import re
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

from engine.errors import PlayfieldError
from engine.loader.libraries import absolute

PACKAGES, OWN = "packages", "own"  # the export's folders for installed packages, and for all other files


def imported_packages(roots: Collection[Path]) -> list[Path]:
    """The folder of each top-level package that has been imported from one of the roots."""
    tops = (module for name, module in list(sys.modules.items()) if "." not in name)
    folders = (absolute(folder) for module in tops for folder in getattr(module, "__dict__", {}).get("__path__", ()))
    return [folder for folder in folders if folder.parent in roots]


class Layout:
    """Files keep their places relative to each other, so that relative paths still work.

    The folders above all the files are left out. Where files lie far apart, the home folder gets a number for a name,
    and so does each folder that only leads to a game, a mod or a level.

    `given` are the paths of the games, the mods and the level, and `roots` the folders that Python imports from.
    `current` is the current folder, if the games' paths count from there.
    """

    def __init__(
        self, files: Collection[Path], given: Sequence[Path], roots: Sequence[Path], current: Path | None
    ) -> None:
        self._packages = imported_packages(roots)
        own = [path for path in (*files, *given) if not self._package_of(path)]
        folders = [path.parent for path in own]
        try:
            self._top = Path(os.path.commonpath([*folders, *filter(None, [current])] or [Path()]))
        except ValueError:
            raise PlayfieldError("The game's files must all be on one drive.") from None
        ends = [*(path.parent for path in given if path in own), *filter(None, [current])]
        private = {folder for end in ends for folder in (end, *end.parents)} - {*folders, *given}
        private |= {Path.home(), Path.home().resolve()}
        unnamed = _unmentioned([folder for folder in sorted(private) if self._top in folder.parents], own)
        self._aliases = {folder: f"_{number}" for number, folder in enumerate(unnamed)}
        self.import_roots = sorted({self.place(path.parent) for path in own if path.parent in roots})

    def _package_of(self, path: Path) -> Path | None:
        return next((folder for folder in self._packages if path.is_relative_to(folder)), None)

    def place(self, path: Path) -> str:
        folder, top = (PACKAGES, package.parent) if (package := self._package_of(path)) else (OWN, self._top)
        steps = [each for each in (*reversed(path.parents), path) if top in each.parents]
        return Path(folder, *(self._aliases.get(each, each.name) for each in steps)).as_posix()


def _unmentioned(folders: Sequence[Path], paths: Sequence[Path]) -> list[Path]:
    """The folders whose names no file holds. Any other name may be needed for a path, and is published anyway."""
    texts = [path.read_bytes() for path in paths if path.is_file()] if folders else []
    patterns = {folder: rb"\b%s[/\\.'\"]" % re.escape(os.fsencode(folder.name)) for folder in folders}
    return [folder for folder in folders if not any(re.search(patterns[folder], text) for text in texts)]
