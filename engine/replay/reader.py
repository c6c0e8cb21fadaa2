"""Opens a replay. It is only ever data: nothing in it is run, and no game or mod is loaded for it."""

import zlib
from collections.abc import Iterator
from functools import lru_cache
from io import BufferedReader, FileIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from engine.errors import PlayfieldError, blame
from engine.media.sound import Sound, parse
from engine.render.frame import Frame
from engine.replay import schema
from engine.replay.schema import REEL_LENGTH, Album, Header, Moment, StoredInput, Version
from engine.replay.unpacker import Unpacker
from engine.systems.cues import Effect

_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, LookupError, ValueError, OverflowError)


class _LimitedReads(BufferedReader):
    """Limits each read, since zipfile reads an archive's directory whole, however large that claims to be."""

    most = 4_000_000

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > self.most:
            raise BadZipFile("it has too many parts")
        return super().read(size)


class Replay:
    """Checked whole when it is opened, so that it cannot fail in mid-play."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._reel = lru_cache(maxsize=2)(self._decode)
        with blame(path):
            try:
                with _LimitedReads(FileIO(path)) as file, ZipFile(file) as archive:
                    file.most = schema.MOST_IN_ONE_PART + 1
                    self._read(archive)
            except OSError as error:
                raise PlayfieldError(f"Cannot read the file: {error.strerror}.") from None
            except (*_DAMAGE, msgspec.MsgspecError) as error:
                raise PlayfieldError(f"This is not a Playfield replay, or it is cut or damaged ({error}).") from None

    def _read(self, archive: ZipFile) -> None:
        sizes = [part.file_size for part in archive.infolist()]
        if sum(sizes) > schema.MOST_UNPACKED or max(sizes, default=0) > schema.MOST_IN_ONE_PART:
            limits = f"{schema.MOST_UNPACKED // 10**6} MB in all and {schema.MOST_IN_ONE_PART // 10**6} MB in one part"
            raise PlayfieldError(f"It would unpack to more than the limit, which is {limits}.")
        header = _part(archive, schema.HEADER)
        if (version := msgspec.json.decode(header, type=Version).playfield_replay) > schema.FORMAT:
            raise PlayfieldError(f"It is in format {version}, and needs a newer Playfield than this one.")
        self.header = msgspec.json.decode(header, type=Header)
        album = msgspec.msgpack.decode(_part(archive, schema.ALBUM), type=Album)
        self._unpacker = Unpacker(album)
        self.sprite_names = {each.name for each in album.drawings}
        self._sounds = {name: Sound(name, recipe) for name, recipe in album.recipes.items() if parse(recipe)}
        self._sounds |= {name: Sound(name, file=content) for name, content in album.files.items()}
        self._tunes = {name: Sound(name, *tune, loops=True) for name, tune in album.tunes.items()}
        self._reels = [_part(archive, schema.REEL.format(each)) for each in range(self.header.ticks // REEL_LENGTH + 1)]
        for number in range(len(self._reels)):
            reel = self._reel(number)
            if len(reel) != min(self.header.ticks + 1 - number * REEL_LENGTH, REEL_LENGTH):
                raise ValueError("a reel has the wrong length")
            if any((moment.actions or 0) > max(len(self.header.actions) - 1, 0) for moment in reel):
                raise ValueError("an input is missing")
            self._unpacker.check(reel)
        parts = range(-(-self.header.unpictured // schema.INPUTS_LENGTH))
        self._inputs = [_part(archive, schema.INPUTS.format(each)) for each in parts]
        if sum(number < len(self.header.actions) for number, _ in self.unpictured()) != self.header.unpictured:
            raise ValueError("an input is missing")

    def unpictured(self) -> Iterator[StoredInput]:
        """The inputs of the ticks after the last picture."""
        return (each for part in self._inputs for each in msgspec.msgpack.decode(part, type=list[StoredInput]))

    def _decode(self, number: int) -> list[Moment]:
        return msgspec.msgpack.decode(self._reels[number], type=list[Moment])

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


def _part(archive: ZipFile, name: str) -> bytes:
    if name not in archive.NameToInfo:
        raise BadZipFile(f"it has no {name}")
    if archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # only these unpack a bit at a time
        raise BadZipFile("it is packed in another way")
    with archive.open(name) as part:
        return part.read(schema.MOST_IN_ONE_PART + 1)
