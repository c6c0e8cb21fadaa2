"""Gets Python ready on Pyodide. A module that no game needs at its start is fetched when first imported."""

import json
import re
import sys
import sysconfig
from collections.abc import Callable
from functools import cache
from importlib import invalidate_caches
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from engine.loader.release import Release

ROOT = Path("/playfield")  # where the page unpacks the games' files
LATE_FILE = "late.json"  # for each module that is fetched late, the name of the zip file that holds it


class LateModules:
    """A finder for `sys.meta_path` that fetches and unpacks a module, and leaves the import to Python's finders."""

    def __init__(self, archives: dict[str, str], fetch: Callable[[str], bytes]) -> None:
        self._archives, self._fetch = archives, cache(fetch)

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._archives:
            archive = ZipFile(BytesIO(self._fetch(self._archives[name])))
            archive.extractall(
                sysconfig.get_path("purelib"), [it for it in archive.namelist() if module_of(it) == name]
            )
            del self._archives[name]
            invalidate_caches()


def module_of(path: str) -> str:
    """The top-level module that a file in an archive belongs to."""
    return re.split(r"[./]", path)[0]


def open_release(fetch: Callable[[str], bytes]) -> Release:
    sys.meta_path.insert(0, LateModules(json.loads((ROOT / LATE_FILE).read_bytes()), fetch))
    return Release.read(ROOT)
