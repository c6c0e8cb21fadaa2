"""From Frames to the bytes of a replay's moments and album."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec

from engine.media.art import Art
from engine.media.sound import Sound
from engine.render.figures import Figures, Look
from engine.render.frame import Frame
from engine.render.tiling import Mosaic
from engine.replay import schema
from engine.replay.schema import (
    SUBPIXELS,
    Board,
    Moment,
    StoredArt,
    StoredBitmap,
    StoredEffect,
    StoredLook,
    StoredMosaic,
    StoredPatch,
)
from engine.space.position import Point

_NOWHERE = (0, 0.0, 0.0)
_encode, _decoder = msgspec.msgpack.Encoder().encode, cache(msgspec.msgpack.Decoder)


class UnfitError(Exception):
    """A replay cannot hold this picture. The message says why."""


class Packer:
    def __init__(self) -> None:
        self._drawings: dict[Art, int] = {}
        self._looks: dict[Look, int] = {}
        self._heard: dict[Sound, None] = {}
        self._album: dict[str, list[msgspec.Raw]] = {"drawings": [], "looks": [], "mosaics": []}
        self._mosaics: dict[Mosaic[Look], int] = {}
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

    def pack(
        self,
        frame: Frame,
        heard: Iterable[Sound],
        actions: int | None = None,
        pointer: Point | None = None,
        checksum: str = "",
    ) -> msgspec.Raw:
        moment = Moment(actions, pointer, sounds=list(frame.sounds), checksum=checksum)
        if frame.things != self._things:
            self._note_changes(frame.things, moment)
        corner = round(frame.corner[0] * SUBPIXELS) / SUBPIXELS, round(frame.corner[1] * SUBPIXELS) / SUBPIXELS
        board = Board(
            frame.size, corner, frame.cell, frame.zoom, frame.smooth, frame.background, frame.status_below,
            frame.title, frame.hint, frame.music,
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
        return self._store(moment, "reel")

    def _note_changes(self, things: Figures, moment: Moment) -> None:
        plain = things.unturned()
        numbers = [self._look(look) for look in plain.looks]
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
        if look not in self._looks:
            rounded = _rounded(look)
            if rounded not in self._looks:
                self._looks[rounded] = self._add_look(rounded)
            return self._looks[rounded]
        return self._looks[look]

    def _add_look(self, look: Look) -> int:
        drawing = self._drawing(look.art)
        assert drawing is not None
        stored: Any = look._replace(tiling=None) if isinstance(look.tiling, Mosaic) else look
        entry = StoredLook(drawing, *stored[1:])
        if isinstance(look.tiling, Mosaic):
            entry = msgspec.structs.replace(entry, tiling=self._mosaic(look.tiling))
        return self._add("looks", entry)

    def _mosaic(self, mosaic: Mosaic[Look]) -> int:
        if mosaic not in self._mosaics:
            looks = dict.fromkeys(look for held in mosaic.patches.values() for each in held for look in each.looks)
            numbers = {look: self._add_look(look) for look in looks}
            patches = {
                key: [StoredPatch(*each[:3], [numbers[look] for look in each.looks], list(each.ends)) for each in held]
                for key, held in mosaic.patches.items()
            }
            rest = mosaic.step, mosaic.backward, mosaic.repeats, mosaic.drift
            self._mosaics[mosaic] = self._add("mosaics", StoredMosaic(mosaic.cols, list(mosaic.cells), patches, *rest))
        return self._mosaics[mosaic]

    def _drawing(self, art: Art | None) -> int | None:
        if art and art not in self._drawings:
            frames = [StoredBitmap(each.width, each.height, each.rgba) for each in art.frames]
            self._drawings[art] = self._add(
                "drawings", StoredArt(art.name, art.glyph, list(art.tiles), art.colour, frames)
            )
        return self._drawings[art] if art else None

    def _add(self, shelf: str, entry: msgspec.Struct) -> int:
        self._album[shelf].append(self._store(entry, "album"))
        return len(self._album[shelf]) - 1

    def _store(self, value: msgspec.Struct, part: str) -> msgspec.Raw:
        """It is read back at once, so that nothing goes into a file that would keep the file from opening."""
        try:
            _decoder(type(value)).decode(content := _encode(value))
        except (msgspec.MsgspecError, OverflowError, UnicodeError) as error:
            raise UnfitError(f"a replay cannot hold the next one ({error})") from None
        if not self._has_room(part, len(content)):
            raise UnfitError("a replay holds no more")
        return msgspec.Raw(content)

    def _has_room(self, part: str, size: int) -> bool:
        """Takes the room if there is any."""
        sizes = self._sizes
        if fits := sizes[part] + size < schema.MOST_IN_ONE_PART * 0.99 and sizes["all"] + size < schema.MOST_PICTURES:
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
        return _encode({**self._album, "recipes": recipes, "files": files, "tunes": tunes})


def _rounded(look: Look) -> Look:
    """Finer than shows, and coarse enough that something which spins or grows does not fill the album."""
    if isinstance(look.tiling, Mosaic):
        return look
    across, down = (round(each * 256) / 256 for each in look.scale)
    frame, angle = look.frame % len(look.art.frames), round(look.angle * 4) / 4
    return look._replace(frame=frame, turns=look.turns % 4, angle=angle, scale=(across, down))
