"""Everything that is chosen before a game starts, checked once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from engine.errors import PlayfieldError, blame, match
from engine.files import FilePath
from engine.game.discovery import find_game
from engine.game.game import Game, Mode
from engine.game.level_files import read_level_file
from engine.game.levels import Level
from engine.game.loading import load_mod
from engine.game.settings import DIFFICULTIES, Value, plain, validate_settings
from engine.plugin import Plugin
from engine.space.grid import Grid
from engine.systems.outcome import Flow

T = TypeVar("T")

_LAST_ENDLESS_START = 999


@dataclass(frozen=True)
class Setup:
    game: Game
    mode: Mode
    difficulty: str = "normal"
    settings: Mapping[str, Value] = field(default_factory=dict)  # only those that the user chose
    seed: int | None = None  # None: a new one for each game
    first_level: int = 1
    own_levels: tuple[Level, ...] = ()  # a user's, which are then the whole game
    mods: tuple[Plugin, ...] = ()

    def __deepcopy__(self, memo: object) -> "Setup":
        return self  # it never changes

    @property
    def plugins(self) -> list[Plugin]:
        """The game's and then the mods, in the order in which they declare."""
        return [*self.mode.plugins, *(() if self.own_levels else self.mode.opening), *self.mods]

    @cached_property
    def flow(self) -> Flow:
        flow = self._resource(self.mode.flow)
        return replace(flow, endless=False) if self.own_levels else flow

    def grid_for(self, level: Level) -> Grid:
        grid = self._resource(self.mode.grid)
        if not level.size:
            return grid
        grid = replace(grid, cols=level.size[0], rows=level.size[1])
        return self.mode.fit(grid) if self.mode.fit else grid

    def settings_of(self, level: Level) -> dict[str, Value]:
        """A Tiled map has no sections, so any of its properties that has a setting's name is that setting."""
        loose = {key: each for key, each in level.extras.items() if level.tiled and key.lower() in self.mode.options}
        return validate_settings(self.mode.settings, loose | dict(level.settings))

    def _resource(self, the_modes: T) -> T:
        """The mode's own, unless a plugin gives another."""
        given = [each for plugin in self.plugins for each in plugin.resources if type(each) is type(the_modes)]
        return given[-1] if given else the_modes

    @property
    def levels(self) -> Sequence[Level]:
        return self.own_levels or self.mode.levels

    @property
    def last_level(self) -> int:
        """Unless the flow is endless."""
        return max(len(self.levels), 1)

    def level(self, number: int) -> Level:
        if number <= len(self.levels):
            return self.levels[number - 1]
        return replace(self.own_levels[-1], rows=(), tiled=None) if self.own_levels else Level()  # a game may go on


def choose(
    game: FilePath | Game,
    *,
    mode: str | None = None,
    seed: int | None = None,
    difficulty: str = "normal",
    settings: Mapping[str, object] | None = None,
    level: int | FilePath | Level | Sequence[Level] | None = None,
    mods: Sequence[FilePath | Plugin] = (),
) -> Setup:
    """A Setup from what a user typed. What they pass here wins over what a level file says."""
    found = game if isinstance(game, Game) else find_game(game if isinstance(game, str) else Path(game))
    seed, level = plain(seed), plain(level)
    if isinstance(level, str | PathLike):
        level = read_level_file(Path(level), found.level_readers)
    listed: Sequence[Any] = level if isinstance(level, list | tuple) else [level]
    own_levels = tuple(listed) if all(isinstance(each, Level) for each in listed) else ()
    chosen = found.mode(mode)
    for own_level in own_levels[:1]:
        with blame(own_level.source):
            if own_level.game is not None and own_level.game.strip().lower() != found.name.lower():
                raise PlayfieldError(f"This is a level for {own_level.game!r}, not for {found.name!r}.")
            suggested = found.mode(own_level.mode)
        chosen = suggested if mode is None else chosen
        seed = own_level.seed if seed is None else seed
    if seed is not None and type(seed) is not int:
        raise PlayfieldError(f"The seed must be a whole number, not {seed!r}.")
    if not isinstance(mods, list | tuple) or not all(isinstance(mod, str | PathLike | Plugin) for mod in mods):
        raise PlayfieldError(f"Give mods as a list of paths or plugins, not {mods!r}.")
    if not isinstance(settings, Mapping | None):
        raise PlayfieldError(f"Give settings as a dict, not {settings!r}.")
    _check_settings_belong(found, chosen, settings or {})
    setup = Setup(
        found,
        chosen,
        match("difficulty", difficulty, DIFFICULTIES),
        validate_settings(chosen.settings, settings or {}),
        seed,
        1,
        own_levels,
        tuple(mod if isinstance(mod, Plugin) else load_mod(Path(mod)) for mod in mods),
    )
    for own_level in own_levels:
        with blame(own_level.source):
            setup.settings_of(own_level)
    return setup if level is None or own_levels else replace(setup, first_level=_level_number(setup, level))


def _check_settings_belong(game: Game, mode: Mode, names: Iterable[str]) -> None:
    for name in (str(each).strip().lower() for each in names):
        owner = next((other for other in game.modes if name in other.options), mode)
        if name in owner.options and name not in mode.options:
            raise PlayfieldError(f"The setting {name!r} belongs to the mode {owner.name!r}, not to {mode.name!r}.")


def _level_number(setup: Setup, level: object) -> int:
    mode, last = setup.mode, _LAST_ENDLESS_START if setup.flow.endless else setup.last_level
    if type(level) is not int or not 1 <= level <= last:
        there = f"levels 1 to {last}" if last > 1 else "only level 1"
        raise PlayfieldError(f"There is no level {level!r}: the mode {mode.name!r} has {there}.")
    return level
