"""What a front end sees of a game: plain data, and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from engine.frame.figures import Figure, Figures
from engine.media.art import Art
from engine.media.colours import Colour
from engine.systems.cues import Effect


@dataclass(frozen=True, slots=True)
class Readout:
    """One item of the status line. A readout with an icon may be shown as `value` icons."""

    label: str
    value: int | str
    icon: Art | None = None
    needs_label: bool = True  # or else its label is the first to go where room is short

    @property
    def text(self) -> str:
        return f"{self.value:,}" if isinstance(self.value, int) else self.value


@dataclass(frozen=True)
class Board:
    """The part of the playfield that is in view."""

    size: tuple[int, int]  # the view's width and height, in playfield pixels
    corner: tuple[float, float]  # the view's top left
    cell: tuple[int, int]
    zoom: int  # playfield pixels to one pixel of a sprite
    smooth: bool  # things move by less than a cell, so a grid of characters cannot show them well
    focus: tuple[float, float]  # where the player is
    background: Colour
    things: Figures  # in spawn order. A thing with an Area is one figure here

    @cached_property
    def figures(self) -> Figures:
        """What to draw, from back to front."""
        (left, top), (width, height) = self.corner, self.size
        return self.things.laid_out((left, top, left + width, top + height), self.zoom)

    def in_view(self, figure: Figure) -> tuple[float, float]:
        """The figure's position, counted from the top left of the view."""
        left, top = (0, 0) if figure.look.on_screen else self.corner
        return figure.x - left, figure.y - top


@dataclass(frozen=True)
class Frame(Board):
    """The board, with what is written around it and what is heard."""

    status: tuple[Readout, ...]
    status_below: bool
    title: str  # the level's name
    hint: str
    message: tuple[str, ...]  # a headline, and any lines under it
    sounds: tuple[str, ...]
    effects: tuple[Effect, ...]
    music: str = ""  # the name of the tune that is playing
    status_line: bool = True  # or else the board has no strip for `status`, and no border


def aged(effects: Iterable[Effect], seconds: float) -> tuple[Effect, ...]:
    """Advances the effects by `seconds`, and drops those that are over."""
    later = (each.progressed_to(each.progress + seconds / each.seconds) for each in effects if each.seconds)
    return tuple(each for each in later if each.progress < 1)
