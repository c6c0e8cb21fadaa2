"""Reads levels from files: TOML, Tiled's maps, and a game's own format."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.resources.abc import Traversable
from pathlib import Path

from engine.errors import PlayfieldError, blame
from engine.file_log import hold_back
from engine.files import FilePath, beside_the_caller, read_file
from engine.levels.file_format import MAX_MEGABYTES, read_tiled_level, read_toml_level
from engine.levels.level import Level, LevelReader, checked_rows
from engine.levels.tiled import limits, reader

MOST_IN_ONE_FILE = 1000


def read_levels(folder: FilePath | Traversable, readers: Sequence[LevelReader] = ()) -> list[Level]:
    """The levels of every level file in a folder, in the order of the files' names."""
    folder = beside_the_caller(folder)
    try:
        files = [file for file in folder.iterdir() if file.name[0] != "." and not file.is_dir()]
    except OSError as error:
        raise PlayfieldError(f"Cannot read the folder {folder}: {error.strerror}.") from None
    levels: list[Level] = []
    for file in sorted(files, key=lambda file: file.name):
        with blame(file), hold_back(file) as reads:
            levels += (found := in_own_format(file, readers) or ([_in_ours(file)] if _is_ours(file) else []))
            if not found:
                reads.clear()  # an export must not take a file that only lies beside the levels
    return levels


def read_level_file(file: Path, readers: Sequence[LevelReader] = ()) -> list[Level]:
    """Tries the game's own readers before TOML and Tiled."""
    with blame(file):
        return in_own_format(file, readers) or [_in_ours(file)]


def _is_tiled(file: Path) -> bool:
    return file.suffix.lower() in reader.SUFFIXES


def _is_ours(file: Path) -> bool:
    return file.suffix.lower() == ".toml" or (_is_tiled(file) and reader.is_a_map(file))


def _in_ours(file: Path) -> Level:
    if file.suffix.lower() in (".tsx", ".tsj", ".tx", ".tj"):
        raise PlayfieldError("This is a Tiled tileset or template. A level is a map: a .tmx, .tmj or .json file.")
    return read_tiled_level(file) if _is_tiled(file) else read_toml_level(file)


def in_own_format(file: Path, readers: Sequence[LevelReader]) -> list[Level]:
    content = read_file(file, limits.MOST_MEGABYTES if _is_tiled(file) else MAX_MEGABYTES) if readers else b""
    for read in readers:
        if (levels := read(content)) is None:
            continue
        if not isinstance(levels, list | tuple) or not all(isinstance(each, Level) for each in levels):
            raise PlayfieldError(f"A level reader returns a list of Level or None, and not {levels!r:.60}.")
        if not 1 <= len(levels) <= MOST_IN_ONE_FILE:
            raise PlayfieldError(f"The file holds {len(levels):,} levels, and must hold 1 to {MOST_IN_ONE_FILE:,}.")
        return [_checked(each, file, f"level {n}" if len(levels) > 1 else "") for n, each in enumerate(levels, 1)]
    return []


def _checked(level: Level, file: Path, which: str) -> Level:
    with blame(which):
        return replace(
            level, rows=level.rows and checked_rows(level.rows), source=f"{file}, {which}" if which else str(file)
        )
