"""From a replay's moments and album back to Frames."""

from array import array

import msgspec

from engine.frame.figures import KEY_BITS, Figure, Figures, Look
from engine.frame.frame import Frame, Readout
from engine.frame.tiles import Repeat, TileImage, TileLayer
from engine.media.art import Art, Bitmap
from engine.media.lettering import Lettering
from engine.media.typeface import Font, Glyph
from engine.replay.schema import (
    SUBPIXELS,
    Album,
    Moment,
    StoredBitmap,
    StoredFont,
    StoredLettering,
    StoredLook,
    StoredPatch,
    StoredTileLayer,
)
from engine.systems.cues import Effect

Placed = tuple[int, int, int]  # a look, and x and y in subpixels

_NOWHERE: Placed = (0, 0, 0)
_decode_look = msgspec.msgpack.Decoder(StoredLook).decode


class Unpacker:
    """Raises a LookupError or a ValueError if the stored parts contradict each other."""

    def __init__(self, album: Album) -> None:
        self._art = [
            Art(each.name, each.glyph, tuple(each.tiles), each.colour, tuple(map(_bitmap, each.frames)))
            for each in album.drawings
        ]
        self._fonts = [*map(_font, album.fonts)]
        self._looks: list[msgspec.Raw] = []
        self._mosaics: dict[int, TileLayer[Look]] = {}
        for content in album.looks:
            stored = _decode_look(content)
            if stored.drawing >= len(self._art):
                raise ValueError("a look has no sprite")
            if stored.lettering:
                self._lettering(stored.lettering).checked()
            if isinstance(stored.tiling, int) and stored.tiling not in self._mosaics:
                self._mosaics[stored.tiling] = self._unpack_mosaic(album.mosaics[stored.tiling])
            self._looks.append(content)
        self._shown: dict[int, Look] = {}  # the looks of the last picture, by number
        # The last unpacked picture: its reel, its index in the reel, and its figures' places.
        self._reached: tuple[list[Moment], int, dict[int, Placed]] = [], 0, {}

    def _look(self, number: int) -> Look:
        stored = _decode_look(self._looks[number])
        look = Look(self._art[stored.drawing], *msgspec.structs.astuple(stored)[1:])
        tiling = stored.tiling
        return look._replace(
            tiling=self._mosaics[tiling] if isinstance(tiling, int) else tiling and Repeat(*tiling),
            lettering=self._lettering(stored.lettering) if stored.lettering else None,
        )

    def _lettering(self, stored: StoredLettering) -> Lettering:
        font = None if stored.font is None else self._fonts[stored.font]
        return Lettering(stored.text, stored.align, stored.width, font)

    def _unpack_mosaic(self, stored: StoredTileLayer) -> TileLayer[Look]:
        if len(stored.cells) % stored.cols:
            raise ValueError("a layer is not a rectangle")
        patches = {key: tuple(map(self._patch, held)) for key, held in stored.patches.items()}
        return TileLayer(stored.cols, array("I", stored.cells), patches, *msgspec.structs.astuple(stored)[3:])

    def _patch(self, stored: StoredPatch) -> TileImage[Look]:
        looks, ends = tuple(map(self._look, stored.looks)), stored.ends
        if ends and not (len(ends) == len(looks) and ends == sorted(ends) and ends[-1]):
            raise ValueError("an animation does not match its frames")
        return TileImage(stored.x, stored.y, stored.reach, looks, tuple(ends))

    def check(self, reel: list[Moment]) -> None:
        """Raises for whatever `unpack` would raise for, without the cost of making a Frame."""
        if reel[0].board is None:
            raise ValueError("a reel starts with no board")
        for moment in reel:
            if moment.board and any(
                cell > size for cell, size in zip(moment.board.cell, moment.board.size, strict=True)
            ):
                raise ValueError("a board is smaller than its cell")
            if any(look >= len(self._looks) for _, look, _, _ in moment.moved):
                raise ValueError("a figure has no sprite")
            self._status(moment)
            self.effects(moment)

    def unpack(self, reel: list[Moment], place: int) -> Frame:
        """Goes on from the last picture where it can, so that watching does not add up a reel for each."""
        last_reel, start, placed = self._reached
        if last_reel is not reel or start > place + 1:
            start, placed = 0, {}
        self._reached, moments = (reel, place + 1, placed), reel[: place + 1]
        for moment in moments[start:]:
            for key in moment.gone:
                placed.pop(key, None)
            for key, number, dx, dy in moment.moved:
                _, x, y = placed.get(key, _NOWHERE)
                placed[key] = number, x + dx, y + dy
        self._shown = {each: self._shown.get(each) or self._look(each) for each in {row[0] for row in placed.values()}}
        figures = [
            Figure(key >> KEY_BITS, x / SUBPIXELS, y / SUBPIXELS, self._shown[number])
            for key, (number, x, y) in sorted(placed.items())
        ]
        board = next(each.board for each in reversed(moments) if each.board)
        return Frame(
            size=board.size,
            corner=board.corner,
            cell=board.cell,
            zoom=board.zoom,
            smooth=board.smooth,
            focus=board.corner,
            background=board.background,
            things=Figures.of(figures),
            status=next(
                (self._status(each, board.spare_labels) for each in reversed(moments) if each.status is not None), ()
            ),
            status_below=board.status_below,
            title=board.title,
            hint=board.hint,
            message=next((tuple(each.message) for each in reversed(moments) if each.message is not None), ()),
            sounds=tuple(moments[-1].sounds),
            effects=self.effects(moments[-1]),
            music=board.music,
            status_line=board.status_line,
        )

    def effects(self, moment: Moment) -> tuple[Effect, ...]:
        return tuple(
            Effect(each.x, each.y, each.seconds, "", each.text, each.sparks, each.shake, self._maybe(each.drawing))
            for each in moment.effects
        )

    def _status(self, moment: Moment, spare_labels: tuple[str, ...] = ()) -> tuple[Readout, ...]:
        shown = moment.status or ()
        return tuple(
            Readout(label, value, self._maybe(icon), label not in spare_labels) for label, value, icon in shown
        )

    def _maybe(self, number: int | None) -> Art | None:
        return None if number is None else self._art[number]


def _font(stored: StoredFont) -> Font:
    glyphs = {character: Glyph(each.left, each.top, each.width, each.ink) for character, each in stored.glyphs.items()}
    return Font(stored.line, {character: each.advance for character, each in stored.glyphs.items()}, glyphs.get)


def _bitmap(image: StoredBitmap) -> Bitmap:
    if len(image.rgba) != 4 * image.width * image.height:
        raise ValueError("a sprite has the wrong number of pixels")
    return Bitmap(image.width, image.height, image.rgba)
