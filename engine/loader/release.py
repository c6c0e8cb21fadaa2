"""What an exported site or app plays. The export writes it beside the games' files, and the page or app reads it."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import msgspec

from engine.game.game import Game
from engine.game.setup import Setup
from engine.left_out import expect_left_out_files
from engine.loader.choices import choose
from engine.loader.discovery import count_as_installed
from engine.loader.sources import import_game, import_mod
from engine.plugin import Plugin

RELEASE_FILE = "playfield-release.json"


@dataclass
class Release:
    """What a site or an app plays. Paths count from the folder of the release's file."""

    sources: list[str]  # for each game a path, which starts with "./", or else "module:name"
    import_roots: list[str] = field(default_factory=list)
    mod_paths: list[str] = field(default_factory=list)
    level_path: str = ""
    choices: dict[str, Any] = field(default_factory=dict)  # any other arguments for `choose`
    is_menu: bool = False  # open on a list of games, even if there is only one
    current_folder: str = ""  # for a game that opens its files by relative paths
    folder: str = "."
    site_id: str = ""  # names the site's own part of a browser's storage
    link: str = ""  # the page that a challenge links to, if that is not the site's own address

    @staticmethod
    def read(folder: Path) -> "Release":
        release = msgspec.json.decode((folder / RELEASE_FILE).read_bytes(), type=Release)
        release.folder = str(folder)
        sys.path += [str(folder / root) for root in release.import_roots]
        if release.current_folder:
            (folder / release.current_folder).mkdir(parents=True, exist_ok=True)
            os.chdir(folder / release.current_folder)
        expect_left_out_files()
        return release

    @cached_property
    def games(self) -> list[Game]:
        games = [
            import_game(Path(self.folder, source)) if source.startswith("./") else resolve_name(source)
            for source in self.sources
        ]
        count_as_installed(games)
        return games

    @cached_property
    def mods(self) -> list[Plugin]:
        return [import_mod(Path(self.folder, path)) for path in self.mod_paths]

    def setup(self, game: Game, wishes: Mapping[str, Any]) -> Setup:
        """`wishes` are arguments for `choose`, which win over the release's own."""
        level = {"level": Path(self.folder, self.level_path)} if self.level_path else {}
        return choose(game, mods=self.mods, **{**self.choices, **level, **wishes})

    def opening(self) -> list[Game] | Game | Setup:
        """What a shell opens on. A game's menu would drop the choices that were made for the player."""
        if self.is_menu:
            return self.games
        return self.setup(self.games[0], {}) if self.mod_paths or self.level_path or self.choices else self.games[0]
