"""What is drawn: how each thing looks, and where."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product, starmap
from math import ceil, hypot
from struct import Struct
from sys import getsizeof
from typing import Any, NamedTuple

from engine.cache import cached
from engine.frame.tiles import Repeat, TileLayer
from engine.media.art import Art, Bitmap, oriented
from engine.media.colours import WHITE, Colour, Tint, tinted
from engine.media.lettering import Lettering
from engine.space.angles import direction
from engine.space.shapes import Bounds

# Packs a figure as bytes: entity, x, y, look number and angle. The columns are then sliced out at once.
pack_figure = Struct("qddqd").pack

PAPER = " "  # the glyph of scenery that a terminal shows only as the colour behind its characters
KEY_BITS = 17  # the low bits of a key, which count one entity's figures. Replays store keys, so never change this


class Look(NamedTuple):
    """How a thing looks, wherever it is. This one record goes from the world to the screen, and into a replay."""

    art: Art
    frame: int = 0
    mirrored: bool = False
    turns: int = 0  # quarter turns clockwise, which keep every pixel square
    layer: int = 0
    angle: float = 0  # further degrees clockwise
    scale: tuple[float, float] = (1, 1)  # across and down
    tint: Tint = WHITE
    tiling: "Repeat | TileLayer[Look] | None" = None  # for a TileLayer, `frame` is the time in milliseconds
    lettering: Lettering | None = None  # shown in place of the art
    on_screen: bool = False  # the figure's position counts from the top left of the view
    seamless: bool = False  # part of a larger picture, such as a map's tile, so it must meet its neighbours
    menu_part: str = ""  # of a Menu: an "option", the "selected" option, or the "band" behind that one

    def turned(self, angle: float) -> "Look":
        """The look turned by `angle` degrees. A multiple of 90 is added to `turns`, which keeps pixels square."""
        if not angle:
            return self
        if angle % 90 == 0:
            return self._replace(turns=self.turns + int(angle // 90))
        return self._replace(angle=(self.angle + angle) % 360)

    @property
    def bitmap(self) -> Bitmap:
        """The current frame of the art, mirrored and turned by quarters."""
        if self.lettering:
            return self.lettering.bitmap
        frame = self.art.frames[self.frame % len(self.art.frames)]
        return oriented(frame, self.mirrored, self.turns % 4) if self.mirrored or self.turns % 4 else frame

    @property
    def size(self) -> tuple[float, float]:
        """The width and height in sprite pixels, before `angle` is applied."""
        bitmap = self.bitmap
        return bitmap.width * self.scale[0], bitmap.height * self.scale[1]

    @property
    def extent(self) -> tuple[float, float]:
        """The width and height of the bounding box, after `angle` is applied."""
        (width, height), (x, y) = self.size, map(abs, direction(self.angle)) if self.angle else (1, 0)
        return width * x + height * y, width * y + height * x

    @property
    def colour(self) -> Colour:
        """The art's main colour, multiplied by the tint."""
        return tinted(self.art.colour, self.tint)

    @property
    def nbytes(self) -> int:
        """The memory that the look keeps alive, for a cache to count."""
        return self.art.nbytes + (getsizeof(self.lettering.text) if self.lettering else 0)

    @property
    def reach(self) -> float:
        """The radius of the bounding circle, in sprite pixels."""
        return hypot(*self.size) / 2


class Figure(NamedTuple):
    """One thing, centred at (x, y) in playfield pixels."""

    entity: int
    x: float
    y: float
    look: Look

    @property
    def art(self) -> Art:
        return self.look.art

    @property
    def bitmap(self) -> Bitmap:
        return self.look.bitmap


@dataclass(frozen=True, slots=True)
class Figures(Sequence[Figure]):
    """Figures stored as columns, so that thousands reach the screen without an object for each."""

    entities: Sequence[int] = ()
    xs: Sequence[float] = ()
    ys: Sequence[float] = ()
    numbers: Sequence[int] = ()  # each figure's index into `looks`
    angles: Sequence[float] = ()  # each figure's own rotation, so that spinning things can share a look
    looks: Sequence[Look] = ()

    @staticmethod
    def of(figures: Iterable[Figure]) -> "Figures":
        looks: dict[Look, int] = {}
        packed = [pack_figure(entity, x, y, looks.setdefault(look, len(looks)), 0) for entity, x, y, look in figures]
        return Figures.unpack(packed, list(looks))

    @staticmethod
    def unpack(packed: list[bytes], looks: Sequence[Look]) -> "Figures":
        whole, real = array("q", data := b"".join(packed)), array("d", data)
        return Figures(whole[0::5], real[1::5], real[2::5], whole[3::5], real[4::5], looks)

    def _rows(self) -> Iterator[tuple[int, float, float, int, float]]:
        return zip(self.entities, self.xs, self.ys, self.numbers, self.angles, strict=True)

    def picked(self, places: Iterable[int]) -> "Figures":
        return Figures.unpack([*starmap(pack_figure, map([*self._rows()].__getitem__, places))], self.looks)

    def part(self, which: slice) -> "Figures":
        return Figures(
            self.entities[which], self.xs[which], self.ys[which], self.numbers[which], self.angles[which], self.looks
        )

    def merged(self, more: Sequence[Figure]) -> "Figures":
        """Adds figures, keeping spawn order. One entity's shapes come first, then its sprite, then its text."""
        if not more:
            return self
        others, first = Figures.of(more), len(self.looks)
        looks = [*self.looks, *others.looks]
        ranks = [2 if look.lettering else 1 if look.art.name else 0 for look in looks]
        rows = [*self._rows(), *((entity, x, y, first + number, 0) for entity, x, y, number, _ in others._rows())]
        rows.sort(key=lambda row: (row[0], ranks[row[3]]))
        return Figures.unpack([*starmap(pack_figure, rows)], looks)

    def unturned(self) -> "Figures":
        """The same figures, with each figure's angle moved into its look."""
        return Figures.of(self) if any(self.angles) else self

    @property
    def keys(self) -> list[int]:
        """An id for each figure that lasts between frames: its entity, plus its index within that entity."""
        entities, keys = self.entities, [entity << KEY_BITS for entity in self.entities]
        for place in range(1, len(keys)) if len(set(keys)) < len(keys) else ():
            if entities[place] == entities[place - 1]:
                keys[place] = keys[place - 1] + 1
        return keys

    def within(self, bounds: Bounds, zoom: int) -> "Figures":
        """The figures that may overlap the bounds, and all that are tiled or fixed to the screen."""
        reaches = [float("inf") if look.tiling or look.on_screen else look.reach * zoom for look in self.looks]
        left, top, right, bottom = bounds
        rows = enumerate(zip(self.xs, self.ys, map(reaches.__getitem__, self.numbers), strict=True))
        return self.picked(
            place
            for place, (x, y, reach) in rows
            if left - reach < x < right + reach and top - reach < y < bottom + reach
        )

    def laid_out(self, bounds: Bounds, zoom: int) -> "Figures":
        """Sorts the figures by layer, and expands each tiled figure into the tiles within the bounds."""
        layers = [look.layer for look in self.looks]
        if len(set(layers)) < 2 and not any(look.tiling for look in self.looks):
            return self
        rows, looks = self._rows(), self.looks
        packed, plain = [], [look._replace(tiling=None) if look.tiling else look for look in looks]
        for entity, x, y, number, angle in sorted(rows, key=lambda row: layers[row[3]]):
            if not (tiling := looks[number].tiling):
                packed.append(pack_figure(entity, x, y, number, angle))
            elif isinstance(tiling, Repeat):
                packed.append(_tiles((entity, x, y, number, angle), tiling, looks[number].reach * zoom, bounds))
            else:
                images, their_looks = _layer_figures(Figure(entity, x, y, looks[number]), len(plain), bounds)
                packed.append(images)
                plain += their_looks
        return Figures.unpack(packed, plain)

    def __len__(self) -> int:
        return len(self.entities)

    def __iter__(self) -> Iterator[Figure]:
        looks = map(Look.turned, map(self.looks.__getitem__, self.numbers), self.angles)
        return map(Figure, self.entities, self.xs, self.ys, looks)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return list(self.part(place))
        look = self.looks[self.numbers[place]].turned(self.angles[place])
        return Figure(self.entities[place], self.xs[place], self.ys[place], look)


@cached(lambda packed, *_: len(packed))
def _tiles(row: tuple[int, float, float, int, float], tiling: Repeat, reach: float, bounds: Bounds) -> bytes:
    (entity, x, y, number, angle), (cols, rows, (width, height)), (left, top, right, bottom) = row, tiling, bounds
    xs, ys = _steps(x, width, cols, left - reach, right + reach), _steps(y, height, rows, top - reach, bottom + reach)
    return b"".join(pack_figure(entity, x, y, number, angle) for x, y in product(xs, ys))


@cached(lambda size, _: size)
def _layer_bytes(layer: TileLayer[Look]) -> int:
    arts = {look.art for held in layer.images.values() for image in held for look in image.looks}
    return layer.cells.itemsize * len(layer.cells) + sum(art.nbytes for art in arts)


@cached(lambda made, figure, *_: len(made[0]) + _layer_bytes(figure.look.tiling))
def _layer_figures(figure: Figure, first_number: int, bounds: Bounds) -> tuple[bytes, list[Look]]:
    """A TileLayer's packed figures within the bounds, and their looks, numbered from `first_number`."""
    (entity, x, y, look), numbers = figure, dict[Look, int]()
    assert isinstance(look.tiling, TileLayer)
    packed = [
        pack_figure(entity, x, y, numbers.setdefault(image.look_at(look.frame), first_number + len(numbers)), 0)
        for x, y, image in look.tiling.within(x, y, bounds)
    ]
    return b"".join(packed), list(numbers)


def _steps(start: float, step: int, count: int, low: float, high: float) -> list[float]:
    """Of `count` evenly spaced positions, the ones from `low` to `high`."""
    first, last = max(ceil((low - start) / step), 0), min(ceil((high - start) / step), count)
    return [start + step * each for each in range(first, last)]
