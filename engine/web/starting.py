"""Gets Python ready on Pyodide. A module that no game needs at its start is fetched when first imported."""

import json
import re
import sys
import sysconfig
from collections.abc import Callable
from functools import cache
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec
from io import BytesIO
from pathlib import Path
from tempfile import gettempdir
from zipfile import ZipFile
from zipimport import zipimporter

from engine.loader.release import Release

ROOT = Path("/playfield")  # where the page unpacks the games' files
LATE_FILE = "late.json"  # for each module that is fetched late, the name of the zip file that holds it


class LateModules:
    """A finder for `sys.meta_path` that fetches a module or a part of a package, for Python's finders to import."""

    def __init__(self, archives: dict[str, str], fetch: Callable[[str], bytes]) -> None:
        self._archives, self._fetch = archives, cache(fetch)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name in self._archives and "." in name:  # its package is loaded already, and looks only in its own folder
            if not (file := Path(gettempdir(), self._archives[name])).exists():
                file.write_bytes(self._fetch(file.name))
            return zipimporter(str(file.joinpath(*name.split(".")[:-1]))).find_spec(name)
        if name in self._archives:
            archive = ZipFile(BytesIO(self._fetch(self._archives[name])))
            archive.extractall(
                sysconfig.get_path("purelib"), [it for it in archive.namelist() if module_of(it) == name]
            )
            del self._archives[name]
            invalidate_caches()
        return None


def module_of(path: str) -> str:
    """The top-level module that a file in an archive belongs to."""
    return re.split(r"[./]", path)[0]


def open_release(fetch: Callable[[str], bytes]) -> Release:
    sys.meta_path.insert(0, LateModules(json.loads((ROOT / LATE_FILE).read_bytes()), fetch))
    return Release.read(ROOT)
