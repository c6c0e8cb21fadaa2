"""Decides which data files an export takes, and says why it leaves out any that the game used."""

import stat
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from engine.errors import PlayfieldError, unknown
from engine.export.receipt import is_an_export
from engine.export.usage import Usage
from engine.loader.libraries import absolute, is_a_games_file


@dataclass
class Selection:
    taken: set[Path] = field(default_factory=set)
    left_out: dict[Path, str] = field(default_factory=dict)  # each path, with the reason why


def select(usage: Usage, own_folders: Collection[Path], named: Iterable[Path]) -> Selection:
    """Takes the declared assets, the files that the game read in its `own_folders`, and all that is `named`."""
    selection = Selection(set(filter(is_a_games_file, usage.assets)))
    for path in named:
        _add_named(absolute(path), selection)
    for file in filter(is_a_games_file, usage.read):
        if objection := "it also writes it" if file in usage.written else _objection(file, own_folders):
            selection.left_out[file] = f"The game reads it, but {objection}."
        else:
            selection.taken.add(file)
    for folder in filter(Path.is_dir, usage.listed):
        unread = [each for each in _visible_in(folder) if each not in selection.taken and each not in usage.modules]
        if any(map(is_a_games_file, unread)):
            selection.left_out[folder] = "The game lists this folder, but was not seen to read all the files in it."
    return selection


def is_too_wide(folder: Path) -> bool:
    """True for the home folder and for any folder above it, which hold far more than a game."""
    return Path.home().resolve().is_relative_to(folder.resolve())


def _objection(file: Path, folders: Collection[Path]) -> str:
    """Why the file is not one of the game's own. Empty if it is."""
    around = [folder for folder in folders if file.is_relative_to(folder)]
    if not around:
        return "it is outside the game's folder"
    if is_too_wide(folder := max(around, key=lambda each: len(each.parts))):
        return "the game's folder holds all of your home folder"
    if not file.resolve().is_relative_to(folder.resolve()):
        return "a link leads to it from the game's folder"
    if _is_hidden_in(folder, file) or _is_hidden_in(folder.resolve(), file.resolve()):
        return "it is hidden"
    return ""


def _add_named(path: Path, selection: Selection) -> None:
    """A folder brings the files in it and in its subfolders, except hidden files and earlier exports."""
    if path.is_file():
        selection.taken.add(path)
        return
    if not path.is_dir():
        beside = [each.name for each in _visible_in(path.parent)] if path.parent.is_dir() else []
        raise PlayfieldError(f"Game.files names {path}, which is missing. {unknown('file', path.name, sorted(beside))}")
    if is_too_wide(path):
        raise PlayfieldError(f"Game.files names {path}, which holds all of your home folder. Name less.")
    for each in _walk(path, ()):
        if not each.resolve().is_relative_to(path.resolve()) or _is_hidden_in(path.resolve(), each.resolve()):
            selection.left_out[each] = "It is a link to something hidden, or outside the folder that is named."
        elif each.is_file():
            selection.taken.add(each)


def _walk(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    """Enters a linked folder only if that is inside the first folder, and the link closes no circle."""
    above = (*above, folder.resolve())
    for each in _visible_in(folder):
        if each.suffix == ".pyc" or is_an_export(each) or each.resolve() in above:
            continue
        yield from _walk(each, above) if each.is_dir() and each.resolve().is_relative_to(above[0]) else [each]


def _visible_in(folder: Path) -> list[Path]:
    return [each for each in folder.iterdir() if each.exists() and not _is_hidden_in(folder, each)]


def _is_hidden_in(folder: Path, path: Path) -> bool:
    """True if the path is hidden, or any folder between the two is: by its name, or by Windows' or macOS's flag."""
    for each in (path, *path.parents)[: len(path.relative_to(folder).parts)]:
        status = each.lstat()
        is_flagged = getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
        if each.name.startswith(".") or is_flagged or getattr(status, "st_flags", 0) & stat.UF_HIDDEN:
            return True
    return False
