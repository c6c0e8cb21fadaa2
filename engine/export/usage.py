"""Records what a game does with files while the export loads and plays it."""

import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from engine.file_log import Access, Use, listen, source_of
from engine.loader.backup import undoing_writes
from engine.loader.libraries import absolute, caller, libraries
from engine.media.art import PICTURE_READ, decoded_name, decoded_picture
from engine.media.font_files import FONT_READ


@dataclass
class Usage:
    modules: set[Path] = field(default_factory=set)
    assets: set[Path] = field(default_factory=set)  # declared to the engine as pictures, sounds or levels
    read: set[Path] = field(default_factory=set)
    read_by_game: set[Path] = field(default_factory=set)  # by the game's own code, and not by the engine
    read_by_relative_path: set[Path] = field(default_factory=set)  # by the game's own code, from the current folder
    written: set[Path] = field(default_factory=set)  # the files in `read` that the game also wrote
    listed: set[Path] = field(default_factory=set)  # the folders that the game's own code has listed
    pictures: dict[str, bytes] = field(default_factory=dict)  # decoded, by their names in a browser
    fonts: dict[Path, set[int]] = field(default_factory=dict)  # the sizes at which each file is declared

    def add_picture(self, path: Path) -> None:
        if (name := decoded_name(path)) not in self.pictures:
            self.pictures[name] = decoded_picture(path)


@contextmanager
def record_usage() -> Iterator[Usage]:
    """Afterwards each file that the game wrote is as it was before."""
    libraries()  # before listening, since the first call opens many files
    usage, known, start = Usage(), dict(sys.modules), Path.cwd()

    def note(access: Access) -> None:
        if (asker := caller()) == "library" and access.use is not Use.ASSET:
            return
        path = _meant_by(access.path)
        if access.use is Use.ASSET:
            usage.assets.add(path)
            if access.event == PICTURE_READ:
                usage.add_picture(path)  # now, since a picture that is embedded in a map is soon deleted
            if access.event == FONT_READ:
                usage.fonts.setdefault(path, set()).add(access.arguments[1])
        if access.use in (Use.READ, Use.DATABASE):
            usage.read.add(path)
            if asker == "game":
                usage.read_by_game.add(path)
            if asker == "game" and not access.path.is_absolute() and Path.cwd() == start:
                usage.read_by_relative_path.add(path)
        if access.use is Use.LIST and asker == "game":
            usage.listed.add(path)

    with undoing_writes() as backup:
        with chdir(start), listen(note):  # a game may change the current folder
            yield usage
        usage.written = set(filter(backup.was_written, usage.read))
    modules = (module for name, module in list(sys.modules.items()) if known.get(name) is not module)
    usage.modules.update(absolute(file) for module in modules if (file := getattr(module, "__file__", None)))


def _meant_by(path: Path) -> Path:
    """The path without `..`, and for cached bytecode its source. After a link, `..` counts from the link's target."""
    plain = absolute(path := source_of(path))
    return plain if ".." not in path.parts or plain.resolve() == path.resolve() else path.resolve()
