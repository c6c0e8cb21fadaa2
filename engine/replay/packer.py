"""From Frames to the bytes of a replay's moments and album."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from engine.cache import cached
from engine.frame.figures import Figures, Look
from engine.frame.frame import Frame
from engine.frame.tiles import TileLayer
from engine.media.art import Art
from engine.media.sound import Sound
from engine.media.typeface import Font
from engine.replay import schema
from engine.replay.schema import (
    SUBPIXELS,
    Board,
    Moment,
    StoredArt,
    StoredBitmap,
    StoredEffect,
    StoredFont,
    StoredGlyph,
    StoredLook,
    StoredPatch,
    StoredTileLayer,
)
from engine.saves.archive import MOST_IN_ONE_PART

_NOWHERE = (0, 0.0, 0.0)
_encode, _decoder = msgspec.msgpack.Encoder().encode, cache(msgspec.msgpack.Decoder)


class UnfitError(Exception):
    """A replay cannot hold this picture. The message says why."""


class Packer:
    def __init__(self) -> None:
        self._heard: dict[Sound, None] = {}
        self._album: dict[str, dict[bytes, int]] = {"drawings": {}, "looks": {}, "mosaics": {}}  # each entry's number
        self._mosaics = WeakKeyDictionary[TileLayer[Look], int]()
        self._fonts: dict[Font, dict[str, StoredGlyph]] = {}  # the glyphs that have been shown
        self._sizes = Counter[str]()  # in bytes: of the album, of this reel, and of all
        self.start_reel()

    def start_reel(self) -> None:
        self._things = Figures()
        self._placed: dict[int, tuple[int, float, float]] = {}  # by key: a look, x and y
        self._rest: tuple[object, object, object] = (None, None, None)
        self._sizes["reel"] = 0

    def blank(self) -> msgspec.Raw:
        """A first moment for a replay that has no picture at all."""
        board = Board((160, 120), (0, 0), (8, 8), 1, False, (0, 0, 0), False, "", "")
        return msgspec.Raw(_encode(Moment(board=board)))

    def pack(self, frame: Frame, heard: Iterable[Sound], checksum: str = "") -> msgspec.Raw:
        moment = Moment(sounds=list(frame.sounds), checksum=checksum)
        if frame.things != self._things:
            self._note_changes(frame.things, moment)
        corner = round(frame.corner[0] * SUBPIXELS) / SUBPIXELS, round(frame.corner[1] * SUBPIXELS) / SUBPIXELS
        board = Board(
            frame.size, corner, frame.cell, frame.zoom, frame.smooth, frame.background, frame.status_below,
            frame.title, frame.hint, frame.music, frame.status_line,
            tuple(each.label for each in frame.status if not each.needs_label),
        )  # fmt: skip
        (old_status, old_message, old_board), self._rest = self._rest, (frame.status, frame.message, board)
        if frame.status != old_status:
            moment.status = [(each.label, each.value, self._drawing(each.icon)) for each in frame.status]
        moment.message = None if frame.message == old_message else list(frame.message)
        moment.board = None if board == old_board else board
        moment.effects = [
            StoredEffect(each.x, each.y, each.seconds, self._drawing(each.art), each.text, each.sparks, each.shake)
            for each in frame.effects
        ]
        for sound in heard:
            if sound not in self._heard and not self._has_room("album", len(sound.recipe)):
                raise UnfitError("a replay holds no more")
            self._heard[sound] = None
        return msgspec.Raw(self._store(_packed(moment), "reel"))

    def _note_changes(self, things: Figures, moment: Moment) -> None:
        plain = things.unturned()
        numbers = [self._look(look if isinstance(look.tiling, TileLayer) else _rounded(look)) for look in plain.looks]
        rows = zip(map(numbers.__getitem__, plain.numbers), things.xs, things.ys, strict=True)
        before, placed = self._placed, dict(zip(things.keys, rows, strict=True))
        for key, (look, x, y) in placed.items():
            if (was := before.get(key)) != (look, x, y):
                _, old_x, old_y = was or _NOWHERE
                dx, dy = (
                    round(x * SUBPIXELS) - round(old_x * SUBPIXELS),
                    round(y * SUBPIXELS) - round(old_y * SUBPIXELS),
                )
                moment.moved.append((key, look, dx, dy))
        moment.gone = sorted(before.keys() - placed.keys())
        self._things, self._placed = things, placed

    def _look(self, look: Look) -> int:
        stored: Any = look
        if isinstance(look.tiling, TileLayer):
            stored = stored._replace(tiling=self._mosaic(look.tiling))
        if look.lettering and (font := look.lettering.font):
            stored = stored._replace(lettering=(*look.lettering[:3], self._font(font, look.lettering.text)))
        return self._add("looks", _packed_look(self._drawing(look.art), *stored[1:]))

    def _font(self, font: Font, text: str) -> int:
        glyphs = self._fonts.setdefault(font, {})
        for character in sorted(set(text).difference(glyphs, "\n")):
            glyph = StoredGlyph(font.advance(character), *font.glyph(character))
            self._store(_packed(StoredFont(font.line, {character: glyph})), "album")
            glyphs[character] = glyph
        return list(self._fonts).index(font)

    def _mosaic(self, mosaic: TileLayer[Look]) -> int:
        if mosaic not in self._mosaics:
            looks = dict.fromkeys(look for held in mosaic.images.values() for each in held for look in each.looks)
            numbers = {look: self._look(look) for look in looks}
            patches = {
                key: [StoredPatch(*each[:3], [numbers[look] for look in each.looks], list(each.ends)) for each in held]
                for key, held in mosaic.images.items()
            }
            rest = mosaic.step, mosaic.backward, mosaic.repeats, mosaic.drift
            stored = StoredTileLayer(mosaic.cols, list(mosaic.cells), patches, *rest)
            self._mosaics[mosaic] = self._add("mosaics", _packed(stored))
        return self._mosaics[mosaic]

    def _drawing(self, art: Art | None) -> int | None:
        return self._add("drawings", _packed_art(art)) if art else None

    def _add(self, shelf: str, content: bytes) -> int:
        """Entries are known by their bytes, so the album takes little more memory than it will in the file."""
        numbers = self._album[shelf]
        if content not in numbers:
            numbers[self._store(content, "album")] = len(numbers)
        return numbers[content]

    def _store(self, content: bytes, part: str) -> bytes:
        if not self._has_room(part, len(content)):
            raise UnfitError("a replay holds no more")
        return content

    def _has_room(self, part: str, size: int) -> bool:
        """Takes the room if there is any."""
        sizes = self._sizes
        if fits := sizes[part] + size < MOST_IN_ONE_PART * 0.99 and sizes["all"] + size < schema.MOST_PICTURES:
            sizes[part] += size
            sizes["all"] += size
        return fits

    def fit_sounds(self) -> list[str]:
        """Gives the sound files the room that the last picture has left, and names those that get none."""
        files = sorted((sound for sound in self._heard if sound.file), key=lambda sound: len(sound.file))
        unfit = [sound for sound in files if not self._has_room("album", len(sound.file))]
        for sound in unfit:
            del self._heard[sound]
        return [sound.name for sound in unfit]

    def album(self) -> bytes:
        recipes = {each.name: each.recipe for each in self._heard if not (each.file or each.loops)}
        files = {each.name: each.file for each in self._heard if each.file and not each.loops}
        tunes = {each.name: (each.recipe, each.file, each.volume) for each in self._heard if each.loops}
        shelves = {name: [*map(msgspec.Raw, entries)] for name, entries in self._album.items()}
        fonts = [StoredFont(font.line, glyphs) for font, glyphs in self._fonts.items()]
        return _encode({**shelves, "recipes": recipes, "files": files, "tunes": tunes, "fonts": fonts})


def _packed(value: msgspec.Struct) -> bytes:
    """Encodes the value and reads it back at once, so that a replay never holds what it could not open."""
    try:
        _decoder(type(value)).decode(content := _encode(value))
    except (msgspec.MsgspecError, OverflowError, UnicodeError) as error:
        raise UnfitError(f"a replay cannot hold the next one ({error})") from None
    return content


@cached(lambda content, _: 2 * len(content))
def _packed_art(art: Art) -> bytes:
    frames = [StoredBitmap(each.width, each.height, each.rgba) for each in art.frames]
    return _packed(StoredArt(art.name, art.glyph, list(art.tiles), art.colour, frames))


@cached(lambda content, *_: 2 * len(content))
def _packed_look(*fields: Any) -> bytes:
    return _packed(StoredLook(*fields))


@cached(lambda look, _: look.nbytes)
def _rounded(look: Look) -> Look:
    """Finer than shows, and coarse enough that something which spins or grows does not fill the album."""
    across, down = (round(each * 256) / 256 for each in look.scale)
    frame, angle = look.frame % len(look.art.frames), round(look.angle * 4) / 4
    return look._replace(frame=frame, turns=look.turns % 4, angle=angle, scale=(across, down))
