"""Opens a replay. It is only ever data: nothing in it is run, and no game or mod is loaded for it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path

import msgspec

from engine.errors import blame
from engine.frame.frame import Frame
from engine.input.codec import decode_inputs, encode_inputs
from engine.input.inputs import Inputs
from engine.media.sound import Sound, parse
from engine.replay import schema
from engine.replay.older_inputs import older_inputs
from engine.replay.schema import INPUTS_LENGTH, REEL_LENGTH, Album, Header, Moment, Version
from engine.replay.unpacker import Unpacker
from engine.saves.archive import Archive, open_archive, require_format
from engine.systems.cues import Effect


def read_header(path: Path) -> Header:
    """The header alone, which is quick enough for a list of replays."""
    with blame(path), open_archive(path, "replay", schema.MOST_UNPACKED) as archive:
        return msgspec.json.decode(archive[schema.HEADER], type=Header)


class Replay:
    """Checked whole when it is opened, so that it cannot fail in mid-play."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with blame(path), open_archive(path, "replay", schema.MOST_UNPACKED) as archive:
            require_format(msgspec.json.decode(archive[schema.HEADER], type=Version).playfield_replay, schema.FORMAT)
            self.header = msgspec.json.decode(archive[schema.HEADER], type=Header)
            self.opening = archive.optional(schema.OPENING)
            self._read_pictures(archive)
            self._read_inputs(archive)

    def _read_pictures(self, archive: Archive) -> None:
        album = msgspec.msgpack.decode(archive[schema.ALBUM], type=Album)
        self._unpacker = Unpacker(album)
        self.sprite_names = {each.name for each in album.drawings}
        self._sounds = {name: Sound(name, recipe) for name, recipe in album.recipes.items() if parse(recipe)}
        self._sounds |= {name: Sound(name, file=content) for name, content in album.files.items()}
        self._tunes = {name: Sound(name, *tune, loops=True) for name, tune in album.tunes.items()}
        reels = [archive[schema.REEL.format(each)] for each in range(self.header.ticks // REEL_LENGTH + 1)]
        self._reels = reels
        # The cache does not refer to `self`, so a replay that is closed is freed at once.
        self._reel = lru_cache(maxsize=2)(lambda number: msgspec.msgpack.decode(reels[number], type=list[Moment]))
        for number in range(len(reels)):
            reel = self._reel(number)
            if len(reel) != min(self.header.ticks + 1 - number * REEL_LENGTH, REEL_LENGTH):
                raise ValueError("a reel has the wrong length")
            self._unpacker.check(reel)

    def _read_inputs(self, archive: Archive) -> None:
        header = self.header
        played = header.ticks + header.unpictured
        if header.playfield_replay < 3:
            ticks = older_inputs(archive, self.moments())
            self._inputs = list(map(encode_inputs, iter(lambda: list(islice(ticks, INPUTS_LENGTH)), [])))
        else:
            parts = range(-(-(played + header.faulted) // INPUTS_LENGTH))
            self._inputs = [archive[schema.INPUTS.format(each)] for each in parts]
        if sum(len(decode_inputs(part, INPUTS_LENGTH)) for part in self._inputs) - played not in (0, 1):
            raise ValueError("an input is missing")

    def inputs(self) -> Iterator[Inputs]:
        """One for each tick, with a picture or without, and last the one that the game raised on, if it did."""
        return (each for part in self._inputs for each in decode_inputs(part, INPUTS_LENGTH))

    def moments(self) -> Iterator[Moment]:
        """One for the start, and one for each tick."""
        return (moment for number in range(len(self._reels)) for moment in self._reel(number))

    def frame(self, tick: int) -> Frame:
        number, place = divmod(tick, REEL_LENGTH)
        return self._unpacker.unpack(self._reel(number), place)

    def effects(self, tick: int) -> tuple[Effect, ...]:
        return self._unpacker.effects(self._moment(tick))

    def heard(self, tick: int) -> list[Sound]:
        return [self._sounds[name] for name in self._moment(tick).sounds if name in self._sounds]

    def tune(self, tick: int) -> Sound | None:
        moments = reversed(self._reel(tick // REEL_LENGTH)[: tick % REEL_LENGTH + 1])
        return self._tunes.get(next(each.board.music for each in moments if each.board))

    def _moment(self, tick: int) -> Moment:
        return self._reel(tick // REEL_LENGTH)[tick % REEL_LENGTH]
