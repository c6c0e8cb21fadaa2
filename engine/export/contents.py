"""Gathers everything that the chosen games need."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from engine.errors import PlayfieldError, match
from engine.export.imports import Import, follow_imports
from engine.export.layout import PACKAGES, Layout, imported_packages
from engine.export.playtest import playtest
from engine.export.selection import select
from engine.export.usage import record_usage
from engine.game.game import Game
from engine.loader.discovery import find_game, game_path
from engine.loader.examples import example_mods
from engine.loader.imports import GROUP
from engine.loader.libraries import absolute, is_a_games_file
from engine.loader.release import Release
from engine.loader.sources import import_mod
from engine.media.sound import Sound


@dataclass
class Contents:
    release: Release
    games: list[Game]
    files: dict[str, Path] = field(default_factory=dict)  # each file, by its path inside the export
    imports: list[Import] = field(default_factory=list)  # the imports of Python, the engine and libraries
    pictures: dict[str, bytes] = field(default_factory=dict)
    fonts: dict[Path, set[int]] = field(default_factory=dict)  # the sizes of each font file
    sounds: set[Sound] = field(default_factory=set)
    data_files: set[Path] = field(default_factory=set)  # read by the games' own code, or named singly in Game.files
    left_out: dict[Path, str] = field(default_factory=dict)  # the files that were used but not taken, and why
    warnings: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return "Playfield" if self.release.is_menu else self.games[0].title


def gather(names: Sequence[str], mods: Sequence[Path], choices: dict[str, Any]) -> Contents:
    """With no names, every installed game is gathered. `choices` are arguments for `choose`."""
    if len(names) != 1 and (mods or choices):
        raise PlayfieldError("A mod, a level or any other choice is for one game. Name that game, and no other.")
    roots = [absolute(root) for root in sys.path]
    contents = Contents(Release([], is_menu=len(names) != 1), [])
    names = names or sorted(entry_points(group=GROUP).names)
    sources, mods = [_source_of(name) for name in names], [mod.resolve() for mod in mods]
    is_a_file = isinstance(choices.get("level"), str) and Path(choices["level"]).exists()  # or a challenge's name
    level = absolute(choices["level"]) if is_a_file else None
    with record_usage() as usage:
        for name in names:
            contents.games.append(game := find_game(name))
            contents.sounds |= playtest(game, mods, choices, contents.warnings.append)
    if len({game.name.lower() for game in contents.games}) < len(contents.games):
        raise PlayfieldError("Two of these games have the same name.")

    modules = [sys.modules[source.partition(":")[0]] for source in sources if isinstance(source, str)]
    own_code = [*(source for source in sources if isinstance(source, Path)), *mods]
    own_folders = [path if path.is_dir() else path.parent for path in own_code]
    own_folders += [folder for module in modules for folder in _folders_of(module)]
    named = [Path(str(path)) for game in contents.games for path in game.files]
    selection = select(usage, own_folders, named)
    given = [*own_code, *filter(None, [level]), *(absolute(module.__file__ or "") for module in modules)]
    code = [*filter(is_a_games_file, usage.modules), *filter(Path.is_file, given)]
    files, contents.imports = follow_imports([*code, *selection.taken])
    contents.left_out = {path: reason for path, reason in sorted(selection.left_out.items()) if path not in files}
    for file in files - usage.assets:
        with suppress(PlayfieldError):  # any picture may be declared late in a game, so every file is tried
            usage.add_picture(file)
    contents.pictures, contents.fonts = usage.pictures, usage.fonts
    contents.data_files = usage.read_by_game | set(map(absolute, named))

    current = Path.cwd() if files & usage.read_by_relative_path else None
    layout = Layout(files, given, roots + [_root_of(module) for module in modules], current)
    contents.files = {layout.place(file): file for file in sorted(files)}
    if contents.release.is_menu:
        _add_example_mods(contents)
    release = contents.release
    release.sources = [each if isinstance(each, str) else f"./{layout.place(each)}" for each in sources]
    release.import_roots = [PACKAGES, *layout.import_roots]
    release.mod_paths = [layout.place(mod) for mod in mods]
    release.level_path = layout.place(level) if level else ""
    release.choices = {name: value for name, value in choices.items() if not (level and name == "level")}
    release.current_folder = layout.place(current) if current else ""
    return contents


def _add_example_mods(contents: Contents) -> None:
    """They go beside the package `assets`, where the menu looks for them."""
    for file in (file for game in contents.games for file in example_mods(game)):
        contents.files[f"{PACKAGES}/examples/{file.name}"] = file
        contents.sounds.update(import_mod(file).audio.values())


def _source_of(name: str) -> Path | str:
    """A game's path, or "module:name" for an installed game."""
    points = entry_points(group=GROUP)
    return path.resolve() if (path := game_path(name)) else points[match("game", name, sorted(points.names))].value


def _root_of(module: ModuleType) -> Path:
    """The folder that the module's top-level package was imported from."""
    top: Any = sys.modules[module.__name__.partition(".")[0]]
    return absolute(next(iter(getattr(top, "__path__", [top.__file__])))).parent


def _folders_of(module: ModuleType) -> list[Path]:
    """An installed game's own folders: its package and those installed beside it, such as one for its assets."""
    return imported_packages([_root_of(module)]) if module.__package__ else [_root_of(module)]
