"""A Setup as files hold it. Released files must go on opening, so a new field has a default."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.errors import PlayfieldError
from engine.game.game import Game
from engine.game.setup import Setup
from engine.levels.challenge import Challenge
from engine.levels.level import Level, checked_rows
from engine.levels.tiled.maps import rebuild_map
from engine.loader.choices import choose
from engine.loader.discovery import installed_game
from engine.plugin import Plugin
from engine.saves.archive import refusing_damage
from engine.saves.state import decode_values, encode_values

Positive = Annotated[int, Meta(ge=1)]
ShortText = Annotated[str, Meta(max_length=1000)]


class StoredLevel(Struct):
    name: str
    hint: str
    map: str
    legend: dict[str, str]
    settings: dict[str, bool | int | float]
    solution: list[str]
    author: str = ""
    extras: dict[str, Any] = {}
    tiled: str = ""  # in place of `map`: the whole map in Tiled's JSON format, without its pictures
    picture_sizes: dict[str, tuple[Positive, Positive]] = {}
    challenge: Challenge | None = None


class StoredSetup(Struct, kw_only=True):
    game: ShortText
    mode: ShortText
    difficulty: ShortText
    seed: int
    settings: dict[str, bool | int | float]
    first_level: int
    level: StoredLevel | None  # a user's own
    later_levels: list[StoredLevel] = []  # those that followed `level` in its file
    mods: list[ShortText]  # their plugins' names. A file never says where to find code
    saved: bytes = b""  # the opening values of what outlasts games

    @property
    def own_levels(self) -> list[StoredLevel]:
        return [self.level, *self.later_levels] if self.level else []


def stored_fields(setup: Setup) -> dict[str, Any]:
    """The fields of a StoredSetup, for a header that extends it."""
    levels = [_stored_level(level, setup) for level in setup.own_levels]
    return {
        "game": setup.game.name,
        "mode": setup.mode.name,
        "difficulty": setup.difficulty,
        "seed": setup.seed or 0,
        "settings": dict(setup.settings),
        "first_level": setup.first_level,
        "level": levels[0] if levels else None,
        "later_levels": levels[1:],
        "mods": [mod.name for mod in setup.mods],
        "saved": encode_values(setup.saved, setup) if setup.saved else b"",
    }


def _stored_level(level: Level, setup: Setup) -> StoredLevel:
    settings, rows = setup.settings_of(level), "\n".join(level.rows)
    stored = StoredLevel(level.name, level.hint, rows, dict(level.legend), settings, list(level.solution), level.author)
    stored.extras, stored.challenge = dict(level.extras), level.challenge
    if level.tiled:
        stored.tiled, stored.picture_sizes = level.tiled.json, level.tiled.picture_sizes
    return stored


def setup_of(
    stored: StoredSetup, game: Game | None, mods: Sequence[Plugin], pixels: Sequence[Mapping[str, bytes]] = ()
) -> Setup:
    """Uses only an installed game, and the code that it is given. `pixels` are each own level's Tiled pictures."""
    if missing := [name for name in stored.mods if name not in (mod.name for mod in mods)]:
        advice = "Give each with --mod FILE, or in Python with mods=."
        raise PlayfieldError(f"It was played with these mods: {', '.join(missing)}. {advice}")
    levels = [_level(each, pixels[place] if pixels else {}) for place, each in enumerate(stored.own_levels)]
    # The order in which the mods were played decides the order of their systems.
    ordered = sorted(mods, key=lambda mod: stored.mods.index(mod.name) if mod.name in stored.mods else len(stored.mods))
    setup = choose(
        game or game_of(stored),
        mode=stored.mode,
        seed=stored.seed,
        difficulty=stored.difficulty,
        settings=stored.settings,
        level=levels or stored.first_level,
        mods=ordered,
    )
    with refusing_damage("file", TypeError):
        return replace(setup, saved=decode_values(stored.saved, setup)) if stored.saved else setup


def game_of(stored: StoredSetup) -> Game:
    try:
        return installed_game(stored.game)
    except PlayfieldError:
        advice = "Give its path with --game, or in Python with game=."
        raise PlayfieldError(f"Its game {stored.game!r} is not installed. {advice}") from None


def _level(own: StoredLevel, pixels: Mapping[str, bytes]) -> Level:
    tiled = rebuild_map(own.tiled, own.picture_sizes, pixels) if own.tiled else None
    rows = checked_rows(own.map.split("\n")) if own.map else ()
    details: dict[str, Any] = {"solution": tuple(own.solution), "author": own.author, "extras": own.extras}
    return Level(own.name, own.hint, rows, own.legend, own.settings, tiled=tiled, challenge=own.challenge, **details)
