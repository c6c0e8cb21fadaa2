"""Tells a creator what an export is about to publish, and what it leaves out."""

import os
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path, PurePosixPath

from engine.export.contents import Contents
from engine.export.layout import OWN, PACKAGES


def files_taken(contents: Contents) -> Iterator[str]:
    """A line for each of the creator's files, and a line for each folder of an installed game."""
    places = {PurePosixPath(place): file for place, file in contents.files.items()}
    yield f"Taking {len(places)} {'file' if len(places) == 1 else 'files'}, which every player can read:"
    yield from (f"  {_short(file)}" for place, file in places.items() if place.is_relative_to(OWN))
    installed = [place.relative_to(PACKAGES) for place in places if place.is_relative_to(PACKAGES)]
    for folder, files in groupby(sorted(installed, key=lambda file: file.parent), lambda file: file.parent):
        yield f"  {folder}/: {', '.join(file.name for file in files)}"


def warnings(contents: Contents) -> Iterator[str]:
    yield from contents.warnings
    for path, reason in contents.left_out.items():
        yield f"Left out: {_short(path)}. {reason}"
    if contents.left_out:
        yield 'If players need a file or a folder that was left out, name it, as in Game(files=["maps"]).'
    for file in filter(_mentions_home, contents.files.values()):
        yield f"{_short(file)} holds the path of your home folder. Players can read that path, and have no such folder."


def _mentions_home(file: Path) -> bool:
    home, content = Path.home(), file.read_bytes()
    spellings = f"{home.as_posix()}/", f"{home}\\", f"{home}\\".replace("\\", "\\\\")
    return home != home.parent and any(os.fsencode(each) in content for each in spellings)


def _short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if Path.cwd() in path.parents else path
