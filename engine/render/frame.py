"""What a front end sees of a game: plain data, and nothing else."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import hypot
from struct import Struct
from typing import Any, NamedTuple

from engine.media.art import Art, Bitmap, oriented
from engine.media.colours import WHITE, Colour, Tint
from engine.systems.cues import Effect

# A figure as bytes: its entity, x, y and the number of its look. numpy reads columns of these without a Python loop.
pack_figure = Struct("qddq").pack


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

    @property
    def bitmap(self) -> Bitmap:
        """Its frame, mirrored and turned by quarters."""
        return oriented(self.art.frames[self.frame % len(self.art.frames)], self.mirrored, self.turns % 4)

    @property
    def size(self) -> tuple[float, float]:
        """In the pixels of a sprite, before the `angle` turns it."""
        bitmap = self.bitmap
        return bitmap.width * self.scale[0], bitmap.height * self.scale[1]

    @property
    def reach(self) -> float:
        """No part of it is farther than this from its centre, in the pixels of a sprite."""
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
    """Kept in columns, so that thousands reach the screen without an object being made for each."""

    entities: Sequence[int] = ()
    xs: Sequence[float] = ()
    ys: Sequence[float] = ()
    numbers: Sequence[int] = ()  # the place of each one's look in `looks`
    looks: Sequence[Look] = ()

    @staticmethod
    def of(figures: Iterable[Figure]) -> "Figures":
        looks: dict[Look, int] = {}
        packed = [pack_figure(entity, x, y, looks.setdefault(look, len(looks))) for entity, x, y, look in figures]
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
        return self.picked(sorted(range(len(self)), key=lambda place: layers[self.numbers[place]]))

    def picked(self, places: Sequence[int]) -> "Figures":
        entities, xs, ys, numbers = self.entities, self.xs, self.ys, self.numbers
        return Figures.unpack([pack_figure(entities[at], xs[at], ys[at], numbers[at]) for at in places], self.looks)

    def __len__(self) -> int:
        return len(self.entities)

    def __iter__(self) -> Iterator[Figure]:
        return map(Figure, self.entities, self.xs, self.ys, map(self.looks.__getitem__, self.numbers))

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return list(self.picked(range(len(self))[place]))
        return Figure(self.entities[place], self.xs[place], self.ys[place], self.looks[self.numbers[place]])


@dataclass(frozen=True, slots=True)
class Readout:
    """One item of the status line. With an icon, it may be shown as that many icons."""

    label: str
    value: int | str
    icon: Art | None = None

    @property
    def text(self) -> str:
        return f"{self.value:,}" if isinstance(self.value, int) else self.value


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


def aged(effects: Iterable[Effect], seconds: float) -> tuple[Effect, ...]:
    """The effects a little later, less those that are over."""
    later = (replace(each, progress=each.progress + seconds / each.seconds) for each in effects if each.seconds)
    return tuple(each for each in later if each.progress < 1)
