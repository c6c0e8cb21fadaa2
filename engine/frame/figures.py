"""What is drawn: how each thing looks, and where."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, count, product
from math import ceil, hypot, inf
from operator import eq, itemgetter
from struct import Struct
from sys import getsizeof
from typing import Any, NamedTuple

from engine.cache import cached
from engine.frame.tiles import Repeat, TileLayer
from engine.media.art import Art, Bitmap, oriented
from engine.media.colours import WHITE, Colour, Tint, tinted
from engine.media.lettering import Lettering
from engine.space.angles import direction
from engine.space.colliders import Bounds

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
        if len(places := list(places)) < 2:  # for which itemgetter gives no tuple
            return self.part(slice(places[0], places[0] + 1) if places else slice(0))
        pick = itemgetter(*places)
        return Figures(
            pick(self.entities), pick(self.xs), pick(self.ys), pick(self.numbers), pick(self.angles), self.looks
        )

    def _sorted(self, keys: Sequence[int]) -> "Figures":
        """In the order of the keys, of which each figure has one. Figures with equal keys keep their order."""
        return self.picked(sorted(range(len(keys)), key=keys.__getitem__))

    def part(self, which: slice) -> "Figures":
        return Figures(
            self.entities[which], self.xs[which], self.ys[which], self.numbers[which], self.angles[which], self.looks
        )

    def merged(self, more: Sequence[Figure]) -> "Figures":
        """Adds figures, keeping spawn order. One entity's shapes come first, then its sprite, then its text."""
        if not more:
            return self
        others, first = Figures.of(more), len(self.looks)
        both = Figures(
            [*self.entities, *others.entities],
            [*self.xs, *others.xs],
            [*self.ys, *others.ys],
            [*self.numbers, *(first + number for number in others.numbers)],
            [*self.angles, *others.angles],
            [*self.looks, *others.looks],
        )
        ranks = [2 if look.lettering else 1 if look.art.name else 0 for look in both.looks]
        return both._sorted(
            [3 * entity + ranks[number] for entity, number in zip(both.entities, both.numbers, strict=True)]
        )

    def unturned(self) -> "Figures":
        """The same figures, with each figure's angle moved into its look."""
        if not any(self.angles):
            return self
        numbers, turned = list(self.numbers), dict[Look, int]()
        for place in compress(count(), self.angles):
            look = self.looks[numbers[place]].turned(self.angles[place])
            numbers[place] = turned.setdefault(look, len(self.looks) + len(turned))
        return replace(self, numbers=numbers, angles=[0.0] * len(self), looks=[*self.looks, *turned])

    @property
    def keys(self) -> list[int]:
        """An id for each figure that lasts between frames: its entity, plus its index within that entity."""
        entities, keys = self.entities, [entity << KEY_BITS for entity in self.entities]
        for place in compress(count(1), map(eq, entities, entities[1:])):
            keys[place] = keys[place - 1] + 1
        return keys

    def within(self, bounds: Bounds, zoom: int) -> "Figures":
        """The figures that may overlap the bounds, and all that are tiled or fixed to the screen."""
        reaches = [inf if look.tiling or look.on_screen else _reach(look) * zoom for look in self.looks]
        left, top, right, bottom = bounds
        places = [
            place
            for place, x, y, number in zip(count(), self.xs, self.ys, self.numbers)
            if (left < x < right and top < y < bottom)
            or (left - (reach := reaches[number]) < x < right + reach and top - reach < y < bottom + reach)
        ]
        return self if len(places) == len(self) else self.picked(places)

    def laid_out(self, bounds: Bounds, zoom: int) -> "Figures":
        """Sorts the figures by layer, and expands each tiled figure into the tiles within the bounds."""
        layers = [look.layer for look in self.looks]
        ordered = self._sorted([layers[number] for number in self.numbers]) if len(set(layers)) > 1 else self
        if not any(look.tiling for look in self.looks):
            return ordered
        looks = self.looks
        packed, plain = [], [look._replace(tiling=None) if look.tiling else look for look in looks]
        for entity, x, y, number, angle in ordered._rows():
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


@cached(lambda _, look: look.nbytes)
def _reach(look: Look) -> float:
    return look.reach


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


def _steps(start: float, step: int, most: int, low: float, high: float) -> list[float]:
    """Of `most` evenly spaced positions, the ones from `low` to `high`."""
    first, last = max(ceil((low - start) / step), 0), min(ceil((high - start) / step), most)
    return [start + step * each for each in range(first, last)]
