"""Turns the names and paths that a user typed into a checked Setup."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from engine.ecs.validation import admit
from engine.errors import PlayfieldError, blame, match
from engine.files import FilePath
from engine.game.game import Game, Mode
from engine.game.settings import DIFFICULTIES, plain, validate_settings
from engine.game.setup import Setup
from engine.levels.files import read_level_file
from engine.levels.level import Level
from engine.loader.discovery import find_game
from engine.loader.sources import import_mod
from engine.plugin import Plugin

_LAST_ENDLESS_START = 999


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
    """A Setup from what a user typed. What they pass here wins over what a level file says.

    A mod that is not for the mode is left out.
    """
    found = game_meant(game)
    seed, level = plain(seed), plain(level)
    if isinstance(level, str | PathLike):
        level = _challenge_named(found, level) or read_level_file(Path(level), found.level_readers)
    listed: Sequence[Any] = level if isinstance(level, list | tuple) else [level]
    own_levels = tuple(listed) if all(isinstance(each, Level) for each in listed) else ()
    plugins = mods_meant(mods)
    chosen = _mode_for(found, mode, plugins, own_levels)
    for own_level in own_levels[:1]:
        with blame(own_level.source):
            if own_level.game is not None and own_level.game.strip().lower() != found.name.lower():
                raise PlayfieldError(f"This is a level for {own_level.game!r}, not for {found.name!r}.")
            found.mode(own_level.mode)
        seed = own_level.seed if seed is None else seed
    if seed is not None and type(seed) is not int:
        raise PlayfieldError(f"The seed must be a whole number, not {seed!r}.")
    if not isinstance(settings, Mapping | None):
        raise PlayfieldError(f"Give settings as a dict, not {settings!r}.")
    _check_settings_belong(found, chosen, settings or {})
    setup = Setup(
        found,
        chosen,
        match("difficulty", difficulty, DIFFICULTIES),
        validate_settings(chosen.settings, settings or {}),
        seed,
        mods=tuple(mod for mod in plugins if mod.fits(chosen.name)),
    )
    for own_level in own_levels:
        with blame(own_level.source):
            setup.settings_of(own_level)
    setup = replace(setup, own_levels=own_levels)
    return setup if level is None or own_levels else replace(setup, first_level=_level_number(setup, level))


def modes_for(game: Game, mods: Sequence[Plugin]) -> list[Mode]:
    """The game's modes in which all these mods load."""
    for mod in mods:
        with blame(f"The mod {mod.name!r} does not suit {game.title}"):
            for name in mod.modes:
                game.mode(name)
    return [mode for mode in game.modes if all(mod.fits(mode.name) for mod in mods)]


def _mode_for(game: Game, name: str | None, mods: Sequence[Plugin], own_levels: Sequence[Level]) -> Mode:
    """The mode that the user names, or else that their level names, or else the first that their mods fit."""
    fitting = modes_for(game, mods)
    if name is not None:
        return game.mode(name)
    if own_levels and own_levels[0].mode is not None:
        with blame(own_levels[0].source):
            return game.mode(own_levels[0].mode)
    if not fitting:
        wishes = "; ".join(f"{mod.name!r} is for {', '.join(mod.modes)}" for mod in mods if mod.modes)
        raise PlayfieldError(f"These mods have no mode in common: {wishes}.")
    return fitting[0]


def _challenge_named(game: Game, name: FilePath) -> list[Level]:
    """A file of that name comes first."""
    named = [level for level in game.challenges if level.name.lower() == str(name).strip().lower()]
    return [] if named and Path(name).is_file() else named


def with_saved(setup: Setup, saved: Sequence[object]) -> Setup:
    """Gives the opening values of what the game declares with `plugin.saved`."""
    if not isinstance(saved, list | tuple):
        raise PlayfieldError(f"Give `saved` as a list, such as [Unlocks(gold=5)], and not {saved!r}.")
    for kind in (type(admit(each, "A saved resource")) for each in saved):
        if kind not in setup.saved_kinds:
            is_namesake = kind.__name__ in (each.__name__ for each in setup.saved_kinds)
            advice = (
                "Its file was loaded twice, so import the game and pass that" if is_namesake else "Use plugin.saved"
            )
            raise PlayfieldError(f"The game does not declare this {kind.__name__} as saved. {advice}.")
    return replace(setup, saved=tuple(map(admit, saved)))


def game_meant(game: FilePath | Game) -> Game:
    return game if isinstance(game, Game) else find_game(game if isinstance(game, str) else Path(game))


def mods_meant(mods: Sequence[FilePath | Plugin]) -> tuple[Plugin, ...]:
    if not isinstance(mods, list | tuple) or not all(isinstance(mod, str | PathLike | Plugin) for mod in mods):
        raise PlayfieldError(f"Give mods as a list of paths or plugins, not {mods!r}.")
    return tuple(mod if isinstance(mod, Plugin) else import_mod(Path(mod)) for mod in mods)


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
