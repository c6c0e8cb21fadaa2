"""Records what a game does with files while the export loads and plays it."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass, field
from importlib.util import source_from_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.export.backup import Backup
from engine.export.libraries import absolute, libraries
from engine.file_log import Access, Use, listen
from engine.media.art import PICTURE_READ, decoded_name, decoded_picture


@dataclass
class Usage:
    modules: set[Path] = field(default_factory=set)
    assets: set[Path] = field(default_factory=set)  # declared to the engine as pictures, sounds or levels
    read: set[Path] = field(default_factory=set)
    read_by_game: set[Path] = field(default_factory=set)  # by the game's own code, and not by the engine
    read_by_relative_path: set[Path] = field(default_factory=set)  # by the game's own code, from the current folder
    written: set[Path] = field(default_factory=set)
    listed: set[Path] = field(default_factory=set)  # the folders whose names the game's own code has read
    pictures: dict[str, bytes] = field(default_factory=dict)  # decoded, by their names in a browser

    def add_picture(self, path: Path) -> None:
        if (name := decoded_name(path)) not in self.pictures:
            self.pictures[name] = decoded_picture(path)


@contextmanager
def record_usage() -> Iterator[Usage]:
    """Afterwards each file that the game wrote is as it was before."""
    libraries()  # before listening, since the first call opens many files
    usage, known, databases, start = Usage(), dict(sys.modules), set[Path](), Path.cwd()

    def note(access: Access) -> None:
        if (caller := _caller()) == "library" and access.use is not Use.ASSET:
            return
        path = absolute(access.path) if access.use is Use.WRITE else _meant_by(access.path)
        if access.use is Use.ASSET:
            usage.assets.add(path)
            if access.event == PICTURE_READ:
                usage.add_picture(path)  # now, since a picture that is embedded in a map is soon deleted
        if access.use in (Use.READ, Use.DATABASE):
            usage.read.add(path)
            if caller == "game":
                usage.read_by_game.add(path)
            if caller == "game" and not access.path.is_absolute() and Path.cwd() == start:
                usage.read_by_relative_path.add(path)
        if access.use is Use.DATABASE:
            databases.add(path)
            backup.keep(path)
        if access.use is Use.WRITE:
            usage.written.add(path)
            for each in [access.path, *path.rglob("*")] if access.event == "shutil.rmtree" else [access.path]:
                backup.keep(each)
        if access.use is Use.LIST and caller == "game":
            usage.listed.add(path)

    with TemporaryDirectory() as folder:
        backup = Backup(Path(folder))
        try:
            with chdir(start), listen(note):  # a game may change the current folder
                yield usage
            usage.written.update(filter(backup.has_changed, databases))
        finally:
            backup.restore()
    modules = (module for name, module in list(sys.modules.items()) if known.get(name) is not module)
    usage.modules.update(absolute(file) for module in modules if (file := getattr(module, "__file__", None)))


def _meant_by(path: Path) -> Path:
    """The path without `..`, and for cached bytecode its source. After a link, `..` counts from the link's target."""
    with suppress(ValueError):
        path = Path(source_from_cache(str(path)))
    plain = absolute(path)
    return plain if ".." not in path.parts or plain.resolve() == path.resolve() else path.resolve()


def _caller() -> str:
    """Whose code asks for the file: the "game", the "engine", or a "library" that Python is importing.

    A library that is called asks on its caller's behalf. One that is being imported reads only its own settings.
    """
    frame = inspect.currentframe()
    while frame:
        module = str(frame.f_globals.get("__name__"))
        top = module.partition(".")[0]
        if module == "importlib._bootstrap":  # which runs each import statement
            return "library"
        if top == "engine" and module not in (__name__, listen.__module__):
            return "engine"
        if not (top == "engine" or top in sys.stdlib_module_names or top in libraries()):
            return "game"
        frame = frame.f_back
    return "game"  # in a thread of its own
