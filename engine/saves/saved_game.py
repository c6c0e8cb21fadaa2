"""A saved game's file: a zip of its setup, its state, and whatever else its keeper adds."""

from collections.abc import Mapping, Sequence
from itertools import count, takewhile
from pathlib import Path

import msgspec

from engine.ecs import Snapshot
from engine.errors import PlayfieldError
from engine.game.game import Game
from engine.game.setup import Setup
from engine.plugin import Plugin
from engine.saves.archive import MOST_IN_ONE_PART, describe_limit, open_archive, pack_archive, require_format
from engine.saves.state import encode_snapshot
from engine.saves.stored_setup import Positive, StoredSetup, game_of, setup_of, stored_fields

NOUN = "saved game"
FORMAT = 1
HEADER, STATE, PICTURE, EXTRA = "save.json", "state.msgpack", "pictures/{}/{}.rgba", "extras/{}"
MOST_UNPACKED = 128_000_000  # bytes


class _Version(msgspec.Struct):
    playfield_save: Positive


class _Header(StoredSetup, kw_only=True):
    playfield_save: Positive


def pack_saved_game(setup: Setup, snapshot: Snapshot, extras: Sequence[bytes] = ()) -> bytes:
    parts = {
        HEADER: msgspec.json.encode(_Header(playfield_save=FORMAT, **stored_fields(setup))),
        STATE: encode_snapshot(snapshot, setup),
        **{EXTRA.format(number): extra for number, extra in enumerate(extras)},
    }
    for place, level in enumerate(setup.own_levels):
        for number, picture in enumerate(level.tiled.pictures.values() if level.tiled else ()):
            parts[PICTURE.format(place, number)] = picture.rgba
    sizes = list(map(len, parts.values()))
    if sum(sizes) > MOST_UNPACKED or max(sizes) > MOST_IN_ONE_PART:
        raise PlayfieldError(f"The game is too large to save. The limit is {describe_limit(MOST_UNPACKED)}.")
    return pack_archive(parts, level=1)  # games are saved in mid-play, where time counts for more than size


class SavedGame:
    """The parts of a file, before any game is loaded for them."""

    def __init__(self, source: Path | bytes) -> None:
        with open_archive(source, NOUN, MOST_UNPACKED) as archive:
            require_format(msgspec.json.decode(archive[HEADER], type=_Version).playfield_save, FORMAT)
            self.header: StoredSetup = msgspec.json.decode(archive[HEADER], type=_Header)
            self.state = archive[STATE]
            self.extras = [archive[name] for name in takewhile(archive.__contains__, map(EXTRA.format, count()))]
            self._pixels: list[Mapping[str, bytes]] = [
                {key: archive[PICTURE.format(place, number)] for number, key in enumerate(level.picture_sizes)}
                for place, level in enumerate(self.header.own_levels)
            ]

    def setup(self, game: Game | None, mods: Sequence[Plugin]) -> Setup:
        """A setting that the game has lost since is dropped, like any other lost field."""
        header = self.header
        if game and game.name.lower() != header.game.lower():
            raise PlayfieldError(f"This is a saved game of {header.game!r}, not of {game.name!r}.")
        options = (game or game_of(header)).mode(header.mode).options
        settings = {name: value for name, value in header.settings.items() if name in options}
        return setup_of(msgspec.structs.replace(header, settings=settings), game, mods, self._pixels)
