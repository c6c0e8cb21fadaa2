"""Finds everything that the chosen games need, and gives each file its place in an export."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.machinery import PathFinder
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from engine.errors import PlayfieldError, match
from engine.export.sources import Import, SourceReader
from engine.export.watching import Loaded, absolute, is_installed_file, libraries, noting
from engine.game.game import Game
from engine.loader.choices import choose
from engine.loader.discovery import find_game, game_path
from engine.loader.faults import describe_fault
from engine.loader.imports import GROUP, is_a_creators
from engine.loader.release import Release
from engine.media.sound import Sound
from engine.sim.simulation import Simulation

PACKAGES, OWN = "packages", "own"  # the folders for installed packages, and for all other files


@dataclass
class Cargo:
    release: Release
    games: list[Game]
    files: dict[str, Path] = field(default_factory=dict)  # by their place, from the release's folder
    imports: list[Import] = field(default_factory=list)  # of what is not among the files
    pictures: dict[str, bytes] = field(default_factory=dict)
    sounds: set[Sound] = field(default_factory=set)
    data_files: set[Path] = field(default_factory=set)  # opened by the game other than as a sound

    @property
    def title(self) -> str:
        return "Playfield" if self.release.is_menu else self.games[0].title


def gather(names: Sequence[str], mods: Sequence[Path], choices: dict[str, Any]) -> Cargo:
    """With no names it takes every installed game. `choices` are arguments for `choose`."""
    if len(names) != 1 and (mods or choices):
        raise PlayfieldError("A mod, a level or any other choice is for one game. Name that game, and no other.")
    points, roots = entry_points(group=GROUP), [absolute(root) for root in sys.path]
    libraries()  # now, since it opens many files
    cargo, loaded = Cargo(Release([], is_menu=len(names) != 1), []), Loaded()
    sources: list[Path | str] = []
    for name in names or sorted(points.names):
        with noting(loaded):
            cargo.games.append(game := find_game(name))
            _start_each_level(game, mods, choices, cargo.sounds)
        path = game_path(name)
        sources.append(path.resolve() if path else points[match("game", name, points.names)].value)
    if len({game.name.lower() for game in cargo.games}) < len(cargo.games):
        raise PlayfieldError("Two of these games have the same name.")

    modules = [sys.modules[source.partition(":")[0]] for source in sources if isinstance(source, str)]
    level = absolute(choices["level"]) if isinstance(choices.get("level"), str) else None
    given = [*(each for each in sources if isinstance(each, Path)), *(mod.resolve() for mod in mods)]
    given += filter(None, [level, *(absolute(module.__file__ or "") for module in modules)])
    files = _with_all_they_name({*filter(_is_the_games, loaded.files), *filter(Path.is_file, given)}, cargo.imports)
    for file in files - loaded.files:
        with suppress(PlayfieldError):  # it is not a picture
            loaded.add_picture(file)
    cargo.pictures = loaded.pictures
    cargo.data_files = {file for file, count in loaded.data_reads.items() if count > 0}
    layout = _Layout(files, given, roots + [_root_of(module) for module in modules])
    cargo.files = {layout.place(file): file for file in sorted(files)}
    cargo.release = replace(
        cargo.release,
        sources=[each if isinstance(each, str) else f"./{layout.place(each)}" for each in sources],
        import_roots=[PACKAGES, *layout.import_roots],
        mod_paths=[layout.place(mod.resolve()) for mod in mods],
        level_path=layout.place(level) if level else "",
        choices={name: value for name, value in choices.items() if not (level and name == "level")},
    )
    return cargo


def _start_each_level(game: Game, mods: Sequence[Path], choices: dict[str, Any], sounds: set[Sound]) -> None:
    """So that each loads its files. A mode that the mods or the choices do not suit is passed over."""
    chosen = choose(game, mods=mods, **choices)
    for mode in game.modes:
        try:
            wishes: dict[str, Any] = choices | {"mode": mode.name}
            setup = choose(game, mods=chosen.mods, **wishes)
            for number in range(1, setup.last_level + 1):
                sim = Simulation(replace(setup, first_level=number))
                sounds.update(sim.assets.sounds.values(), sim.assets.tunes.values(), filter(None, [game.tune]))
        except PlayfieldError:
            if mode is chosen.mode or not (mods or choices):
                raise


def _is_the_games(file: Path) -> bool:
    if not file.is_file() or file.suffix == ".pyc" or file.parent.suffix in (".dist-info", ".egg-info"):
        return False
    if is_installed_file(file):
        top = next(folder for folder in (file, *file.parents) if not is_installed_file(folder.parent.parent))
        return top.name.partition(".")[0] not in (*libraries(), "engine") and not top.name.endswith(".libs")
    return is_a_creators(file)


def _with_all_they_name(files: set[Path], outside: list[Import]) -> set[Path]:
    """Follows imports and names of files, as far as they lead. Other imports are added to `outside`."""
    found, waiting = set(files), sorted(files)
    while waiting:
        if (file := waiting.pop()).suffix != ".py":
            continue
        try:
            source = SourceReader(file)
        except SyntaxError as error:
            raise PlayfieldError(describe_fault(error)) from None
        named = {absolute(each) for each in source.files}
        for statement in source.imports:
            named.update(modules := list(filter(_is_the_games, _files_of(statement))))
            outside += [] if modules or statement.module.startswith(".") else [statement]
        waiting += sorted(named - found)
        found |= named
    return found


def _files_of(statement: Import) -> Iterator[Path]:
    dots = len(statement.module) - len(statement.module.lstrip("."))
    parts = statement.module[dots:].split(".")
    if dots:
        starts: Iterable[Path] = [statement.file.parents[dots - 1]]
    elif parts[0] in sys.stdlib_module_names:
        return
    elif spec := getattr(sys.modules.get(parts[0]), "__spec__", None) or PathFinder.find_spec(parts[0]):
        starts = [Path(each).parent for each in spec.submodule_search_locations or [spec.origin or ""]]
    else:
        return
    for start in starts:
        for path in [parts[:end] for end in range(1, len(parts) + 1)] + [[*parts, name] for name in statement.names]:
            stem = start.joinpath(*path)
            yield from map(absolute, (stem / "__init__.py", Path(f"{stem}.py")))


def _root_of(module: Any) -> Path:
    """The folder that it was imported from."""
    top = sys.modules[module.__name__.partition(".")[0]]
    return absolute(next(iter(getattr(top, "__path__", [top.__file__])))).parent


class _Layout:
    """Files keep their places beside each other. The folders above them all, on the creator's disk, are left out.

    Those that lie between files which are far apart lose their names.
    """

    def __init__(self, files: set[Path], given: Sequence[Path], roots: Sequence[Path]) -> None:
        tops = (module for name, module in list(sys.modules.items()) if "." not in name)
        folders = (
            absolute(folder) for module in tops for folder in getattr(module, "__dict__", {}).get("__path__", ())
        )
        self._packages = [folder for folder in folders if folder.parent in roots]
        own = [path for path in (*files, *given) if not self._package_of(path)]
        try:
            self._top = Path(os.path.commonpath([path.parent for path in own] or [Path()]))
        except ValueError:
            raise PlayfieldError("The game's files must all be on one drive.") from None
        self._aliases = {folder: f"_{number}" for number, folder in enumerate(_private_folders(own, given, self._top))}
        self.import_roots = sorted({self.place(path.parent) for path in own if path.parent in roots})

    def _package_of(self, path: Path) -> Path | None:
        return next((folder for folder in self._packages if path.is_relative_to(folder)), None)

    def place(self, path: Path) -> str:
        folder, top = (PACKAGES, package.parent) if (package := self._package_of(path)) else (OWN, self._top)
        steps = [each for each in (*reversed(path.parents), path) if top in each.parents]
        return Path(folder, *(self._aliases.get(each, each.name) for each in steps)).as_posix()


def _private_folders(paths: Sequence[Path], given: Sequence[Path], top: Path) -> list[Path]:
    """Those that only lead from the top to a game, a mod or a level, like a home folder, and that no file names."""
    leading = {folder for path in given if path in paths for folder in path.parent.parents if top in folder.parents}
    leading -= {path.parent for path in paths}
    texts = [path.read_bytes() for path in paths if path.is_file()] if leading else []
    patterns = {folder: rb"\b%s[/\\.'\"]" % re.escape(os.fsencode(folder.name)) for folder in leading}
    return sorted(folder for folder in leading if not any(re.search(patterns[folder], text) for text in texts))
