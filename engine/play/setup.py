"""Everything that is chosen before a game starts, checked once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from engine.errors import PlayfieldError, blame, match
from engine.play.catalogue import find_game
from engine.play.game import Game, Mode
from engine.play.levels import Level, read_level
from engine.play.loading import load_mod
from engine.play.plugin import Plugin
from engine.play.settings import DIFFICULTIES, Value, plain, validate

FilePath = str | PathLike[str]

_LAST_ENDLESS_START = 999


@dataclass(frozen=True)
class Setup:
    game: Game
    mode: Mode
    difficulty: str = "normal"
    settings: Mapping[str, Value] = field(default_factory=dict)  # only those that the user chose
    seed: int | None = None  # None: a new one for each game
    first_level: int = 1
    own_level: Level | None = None  # a user's, which is then the whole game
    mods: tuple[Plugin, ...] = ()

    def __deepcopy__(self, memo: object) -> "Setup":
        return self  # it never changes

    @property
    def last_level(self) -> int | None:
        if self.own_level:
            return 1
        return None if self.mode.flow.endless else max(len(self.mode.levels), 1)

    def level(self, number: int) -> Level:
        if self.own_level:
            return self.own_level if number == 1 else replace(self.own_level, rows=())  # a game may go on from it
        return self.mode.levels[number - 1] if number <= len(self.mode.levels) else Level()


def choose(
    game: FilePath | Game,
    *,
    mode: str | None = None,
    seed: int | None = None,
    difficulty: str = "normal",
    settings: Mapping[str, object] | None = None,
    level: int | FilePath | Level | None = None,
    mods: Sequence[FilePath | Plugin] = (),
) -> Setup:
    """A Setup from what a user typed. What they pass here wins over what a level file says."""
    found = game if isinstance(game, Game) else find_game(game if isinstance(game, str) else Path(game))
    seed, level = plain(seed), plain(level)
    if isinstance(level, str | PathLike):
        level = read_level(Path(level))
    own_level = level if isinstance(level, Level) else None
    chosen = found.mode(mode)
    if own_level:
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
    return Setup(
        found,
        chosen,
        match("difficulty", difficulty, DIFFICULTIES),
        validate(chosen.settings, settings or {}),
        seed,
        1 if level is None or own_level else _level_number(chosen, level),
        own_level,
        tuple(mod if isinstance(mod, Plugin) else load_mod(Path(mod)) for mod in mods),
    )


def _check_settings_belong(game: Game, mode: Mode, names: Iterable[str]) -> None:
    for name in (str(each).strip().lower() for each in names):
        owner = next((other for other in game.modes if name in other.options), mode)
        if name in owner.options and name not in mode.options:
            raise PlayfieldError(f"The setting {name!r} belongs to the mode {owner.name!r}, not to {mode.name!r}.")


def _level_number(mode: Mode, level: object) -> int:
    last = _LAST_ENDLESS_START if mode.flow.endless else max(len(mode.levels), 1)
    if type(level) is not int or not 1 <= level <= last:
        there = f"levels 1 to {last}" if last > 1 else "only level 1"
        raise PlayfieldError(f"There is no level {level!r}: the mode {mode.name!r} has {there}.")
    return level
