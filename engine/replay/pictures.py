"""Between Frames and the stored moments."""

from collections import Counter
from collections.abc import Sequence

import msgspec

from engine.media.art import Art, Bitmap
from engine.render.frame import Figure, Figures, Frame, Look, Readout
from engine.replay.schema import (
    SUBPIXELS,
    TILE_BITS,
    Album,
    Board,
    Moment,
    StoredArt,
    StoredBitmap,
    StoredEffect,
    StoredLook,
)
from engine.systems.cues import Effect

Placed = tuple[int, int, int]  # a look, and x and y in subpixels

_NOWHERE: Placed = (0, 0, 0)


class Packer:
    def __init__(self) -> None:
        self._drawings: dict[Art, int] = {}
        self._looks: dict[Look, int] = {}
        self.start_reel()

    def start_reel(self) -> None:
        self._placed: dict[int, Placed] = {}
        self._rest: tuple[object, object, object] = (None, None, None)

    def pack(self, frame: Frame) -> Moment:
        placed, seen = {}, Counter[int]()
        figures = frame.figures
        numbers = [self._looks.setdefault(_normal(look), len(self._looks)) for look in figures.looks]
        for entity, x, y, number in zip(figures.entities, figures.xs, figures.ys, figures.numbers, strict=True):
            placed[entity << TILE_BITS | seen[entity]] = numbers[number], round(x * SUBPIXELS), round(y * SUBPIXELS)
            seen[entity] += 1
        moved = [
            (key, now[0], now[1] - was[1], now[2] - was[2])
            for key, now in placed.items()
            if (was := self._placed.get(key, _NOWHERE)) != now or key not in self._placed
        ]
        gone = [key for key in self._placed if key not in placed]
        status = [(each.label, each.value, self._number(each.icon)) for each in frame.status]
        message = list(frame.message)
        board = Board(
            frame.size, frame.corner, frame.cell, frame.zoom, frame.smooth, frame.background, frame.status_below,
            frame.title, frame.hint,
        )  # fmt: skip
        old_status, old_message, old_board = self._rest
        self._placed, self._rest = placed, (status, message, board)
        return Moment(
            moved=moved,
            gone=gone,
            status=None if status == old_status else status,
            message=None if message == old_message else message,
            board=None if board == old_board else board,
            sounds=list(frame.sounds),
            effects=[
                StoredEffect(each.x, each.y, each.seconds, self._number(each.art), each.text, each.sparks, each.shake)
                for each in frame.effects
            ],
        )

    def _number(self, art: Art | None) -> int | None:
        return None if art is None else self._drawings.setdefault(art, len(self._drawings))

    def album(self) -> Album:
        looks = [
            StoredLook(self._drawings.setdefault(look.art, len(self._drawings)), *look[1:]) for look in self._looks
        ]
        return Album([_drawing(art) for art in self._drawings], looks)


def _normal(look: Look) -> Look:
    return look._replace(frame=look.frame % len(look.art.frames), turns=look.turns % 4)


def _drawing(art: Art) -> StoredArt:
    frames = [StoredBitmap(each.width, each.height, each.rgba) for each in art.frames]
    return StoredArt(art.name, art.glyph, list(art.tiles), art.colour, frames)


class Unpacker:
    """Raises a LookupError or a ValueError if the stored parts contradict each other."""

    def __init__(self, album: Album) -> None:
        self._art = [
            Art(each.name, each.glyph, tuple(each.tiles), each.colour, tuple(map(_bitmap, each.frames)))
            for each in album.drawings
        ]
        self._looks = [Look(self._art[look.drawing], *msgspec.structs.astuple(look)[1:]) for look in album.looks]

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

    def unpack(self, moments: Sequence[Moment]) -> Frame:
        """The picture of the last of these moments, which run from the start of their reel."""
        placed: dict[int, Placed] = {}
        for moment in moments:
            for key in moment.gone:
                placed.pop(key, None)
            for key, number, dx, dy in moment.moved:
                _, x, y = placed.get(key, _NOWHERE)
                placed[key] = number, x + dx, y + dy
        figures = [
            Figure(key >> TILE_BITS, x / SUBPIXELS, y / SUBPIXELS, self._looks[number])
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
            figures=Figures.of(figures).by_layer(),
            status=next((self._status(each) for each in reversed(moments) if each.status is not None), ()),
            status_below=board.status_below,
            title=board.title,
            hint=board.hint,
            message=next((tuple(each.message) for each in reversed(moments) if each.message is not None), ()),
            sounds=tuple(moments[-1].sounds),
            effects=self.effects(moments[-1]),
        )

    def effects(self, moment: Moment) -> tuple[Effect, ...]:
        return tuple(
            Effect(each.x, each.y, each.seconds, "", each.text, each.sparks, each.shake, self._maybe(each.drawing))
            for each in moment.effects
        )

    def _status(self, moment: Moment) -> tuple[Readout, ...]:
        return tuple(Readout(label, value, self._maybe(icon)) for label, value, icon in moment.status or ())

    def _maybe(self, number: int | None) -> Art | None:
        return None if number is None else self._art[number]


def _bitmap(image: StoredBitmap) -> Bitmap:
    if len(image.rgba) != 4 * image.width * image.height:
        raise ValueError("a sprite has the wrong number of pixels")
    return Bitmap(image.width, image.height, image.rgba)
