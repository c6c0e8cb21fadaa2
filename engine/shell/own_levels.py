"""The player's own levels: those in their folder, and a file that is dropped on the window or the page."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.errors import PlayfieldError, blame
from engine.files import read_file
from engine.game.game import Game
from engine.game.setup import Setup
from engine.levels.files import read_level_file
from engine.levels.level import Level
from engine.levels.tiled import limits, packer
from engine.loader.choices import choose
from engine.loader.faults import describe_fault
from engine.shell.mods import Mods
from engine.sim.simulation import Simulation
from engine.userdata.collection import files_in, folder_for
from engine.userdata.home import home

SUFFIXES = (".toml", ".tmx", ".tmj")  # a file with one of these is meant as a level, even if it cannot be read


def own_levels(game: Game, *, is_release: bool) -> Iterator[tuple[Path, list[Level]]]:
    """Each file for this game, with its levels. A damaged file has none."""
    loose = [] if is_release else files_in(home() / "levels")
    for path in (*files_in(folder_for("levels", game.name)), *loose):
        try:
            levels = read_level_file(path, game.level_readers)
        except PlayfieldError:
            if path.suffix.lower() in SUFFIXES:
                yield path, []
        else:
            if _is_for(game, levels):
                yield path, levels


def _is_for(game: Game, levels: Sequence[Level]) -> bool:
    return (levels[0].game or game.name).strip().lower() == game.name.lower()


def setup_for(game: Game, levels: Sequence[Level], mods: Mods) -> Setup:
    """In the mode that the levels name, or else in the first in which they start. Raises the first mode's error."""
    faults = []
    for mode in [levels[0].mode] if levels[0].mode else [each.name for each in game.modes]:
        try:
            Simulation(setup := mods.added_to(choose(game, mode=mode, level=levels)))
        except Exception as error:
            faults.append(describe_fault(error))
        else:
            return setup
    raise PlayfieldError(faults[0])


def adopt(file: Path, games: Sequence[Game], mods: Mods) -> tuple[Game, str, bytes]:
    """The first of the games that can play the file, and the name and content for a copy in that game's folder."""
    unplayable, unread, other = [], [], ""
    for game in games:
        try:
            levels = read_level_file(file, game.level_readers)
        except PlayfieldError as error:
            unread.append(error)
            continue
        if not _is_for(game, levels):
            other = f"{file}: This is a level for {levels[0].game!r}, which is not open here."
            continue
        try:
            setup_for(game, levels, mods)
        except PlayfieldError as error:
            unplayable.append(error)
            continue
        if tiled := levels[0].tiled:
            return game, file.stem + packer.SUFFIX, packer.packed(tiled)
        with blame(file):
            return game, file.name, read_file(file, limits.MOST_MEGABYTES)
    if unplayable or other or file.suffix.lower() in SUFFIXES or not file.is_file():
        raise [*unplayable, *([PlayfieldError(other)] if other else unread)][0]
    raise PlayfieldError(f"{file}: This is not a replay, nor a level that can be read.")
