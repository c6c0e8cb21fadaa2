"""What the shell shows: plain data, which each front end lays out in its own way."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.frame.frame import Frame, Readout
from engine.media.art import Art
from engine.space.colliders import Shape
from engine.systems.cues import Effect

PAGER = -1  # a Button's `row` when the button turns a list's page, by moving the selection by its `step`


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    value: str | None = None  # a setting that the left and right keys change
    detail: str = ""  # shown at the row's right end
    lines: tuple[str, ...] = ()  # shown under the label
    note: str = ""
    picture: Art | None = None  # shown before the label, or on a tile


class Keycap(NamedTuple):
    """A button on the screen that presses a key."""

    label: str
    key: str
    is_marked: bool = False


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    rows: tuple[Row, ...]
    selected: int
    text: tuple[str, ...] = ()  # paragraphs
    keys: tuple[tuple[str, str], ...] = ()  # pairs of an action and its keys
    note: str = ""  # about the selected row
    hint: str = ""
    aside: bool = False  # the page stands beside the game instead of covering it
    scores: tuple[tuple[str, str], ...] = ()  # the best scores, each a name and a result
    scores_title: str = "Best scores"
    own_score: int | None = None  # the index in `scores` of the score that was just set
    subtitle: str = ""
    columns: int = 0  # if not 0, the rows are tiles in a grid this wide, with the last row beneath the grid
    entry: tuple[Keycap, ...] = ()  # the letters that are being entered
    keypad: tuple[Keycap, ...] = ()  # the letters to enter, for a mouse or a finger
    spare_rows: int = 0  # the rows that may yet appear. A box keeps room for them, so that no row moves
    scroll: int | None = None  # in screen pixels, once a pointer has scrolled the page


@dataclass(frozen=True, slots=True)
class Inspection:
    colliders: tuple[Shape, ...]
    chosen: Shape | None
    entity: tuple[str, ...]  # the chosen entity's name, and then its components
    # In running order: each system's phase, name, and seconds if it has run.
    systems: tuple[tuple[str, str, float | None], ...]
    whereabouts: str = ""  # the room, the open overlays and the tweens


@dataclass(frozen=True, slots=True)
class View:
    """A game, a page, or both. The page lies over the game, or beside a game that is a `preview`."""

    frame: Frame | None = None
    effects: tuple[Effect, ...] = ()  # the effects that are still running
    page: Page | None = None
    preview: bool = False
    glided: Frame | None = None  # the frame with positions interpolated, for front ends that draw in pixels
    notice: str = ""  # for the bottom of the screen
    progress: float | None = None  # from 0 to 1, for a bar beside the notice
    calm: bool = False  # no shaking, and no flashing
    inspection: Inspection | None = None
    records: tuple[Readout, ...] = ()  # results to beat, such as the best score or a level's par
    overview: bool = False  # the frame is a whole level, which may be shown at any size
    toolbar: tuple[Keycap, ...] = ()  # for the bottom of a screen that has no rows to click
    pause_button: bool = False
    touch: bool = False  # a finger works the pages

    @property
    def is_bare(self) -> bool:
        """True for a game with no status line, whose playfield fills the picture."""
        return bool(self.frame and not (self.frame.status_line or self.preview))
