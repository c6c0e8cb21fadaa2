"""What a front end sees of a game: plain data, and nothing else."""

from dataclasses import dataclass

from engine.play.art import Art, Bitmap, Colour


@dataclass(frozen=True, slots=True)
class Figure:
    """One sprite, centred at (x, y) in playfield pixels."""

    entity: int
    art: Art
    x: float
    y: float
    frame: int = 0
    mirrored: bool = False
    turns: int = 0
    layer: int = 0

    @property
    def bitmap(self) -> Bitmap:
        return self.art.frames[self.frame % len(self.art.frames)]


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
    figures: tuple[Figure, ...]  # from back to front
    status: tuple[Readout, ...]
    status_below: bool
    title: str  # the level's name
    hint: str
    message: tuple[str, ...]  # a headline, and any lines under it
    sounds: tuple[str, ...]
    effects: tuple[Effect, ...]
