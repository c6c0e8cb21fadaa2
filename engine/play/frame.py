"""What a front end sees of a game: plain data, and nothing else."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from struct import Struct
from typing import Any, NamedTuple

from engine.play.art import Art, Bitmap, Colour

# An entity, x, y and the number of a look. Reading a crowd straight into bytes visits each object only once.
pack_figure = Struct("qddq").pack


class Look(NamedTuple):
    art: Art
    frame: int = 0
    mirrored: bool = False
    turns: int = 0
    layer: int = 0


class Figure(NamedTuple):
    """One sprite, centred at (x, y) in playfield pixels."""

    entity: int
    x: float
    y: float
    art: Art
    frame: int = 0
    mirrored: bool = False
    turns: int = 0
    layer: int = 0

    @property
    def bitmap(self) -> Bitmap:
        return self.art.frames[self.frame % len(self.art.frames)]


@dataclass(frozen=True, slots=True)
class Figures(Sequence[Figure]):
    """Kept in columns, so that thousands reach the screen without an object being made for each."""

    entities: Sequence[int] = ()
    xs: Sequence[float] = ()
    ys: Sequence[float] = ()
    numbers: Sequence[int] = ()  # of their looks
    looks: Sequence[Look] = ()

    @staticmethod
    def of(figures: Iterable[Figure]) -> "Figures":
        looks: dict[Look, int] = {}
        packed = [pack_figure(*each[:3], looks.setdefault(Look(*each[3:]), len(looks))) for each in figures]
        return Figures.unpack(packed, list(looks))

    @staticmethod
    def unpack(packed: list[bytes], looks: Sequence[Look]) -> "Figures":
        whole, real = array("q", data := b"".join(packed)), array("d", data)
        return Figures(whole[0::4], real[1::4], real[2::4], whole[3::4], looks)

    def by_layer(self) -> "Figures":
        """From back to front, and within a layer as they were."""
        layers = [look.layer for look in self.looks]
        if len(set(layers)) < 2:
            return self
        order = sorted(range(len(self)), key=[layers[number] for number in self.numbers].__getitem__)
        pick: Any = itemgetter(*order)
        columns = zip("qddq", (self.entities, self.xs, self.ys, self.numbers), strict=True)
        entities, xs, ys, numbers = (array(code, pick(column)) for code, column in columns)
        return Figures(entities, xs, ys, numbers, self.looks)

    def __len__(self) -> int:
        return len(self.entities)

    def __iter__(self) -> Iterator[Figure]:
        rows = zip(self.entities, self.xs, self.ys, self.numbers, strict=True)
        return (Figure(entity, x, y, *self.looks[number]) for entity, x, y, number in rows)

    def __getitem__(self, place: Any) -> Any:
        return list(self)[place]


@dataclass(frozen=True, slots=True)
class Effect:
    """A sprite played once, a short text, sparks or a shake, for a front end to run on its own clock."""

    x: float
    y: float
    seconds: float
    art: Art | None = None
    text: str = ""
    sparks: int = 0  # so many fly apart in the colour of the art, which is then not drawn itself
    shake: float = 0  # in the pixels of a sprite


@dataclass(frozen=True, slots=True)
class Readout:
    """One item of the status line. With an icon, it may be shown as that many icons."""

    label: str
    value: int
    icon: Art | None = None


@dataclass(frozen=True, slots=True)
class Frame:
    size: tuple[int, int]  # of the part of the playfield that is in sight, in playfield pixels
    corner: tuple[float, float]  # that part's top left
    cell: tuple[int, int]
    zoom: int  # playfield pixels to one pixel of a sprite
    smooth: bool  # things move by less than a cell, so a grid of characters cannot show them well
    focus: tuple[float, float]  # where the player is
    background: Colour
    figures: Figures  # from back to front
    status: tuple[Readout, ...]
    status_below: bool
    title: str  # the level's name
    hint: str
    message: tuple[str, ...]  # a headline, and any lines under it
    sounds: tuple[str, ...]
    effects: tuple[Effect, ...]
