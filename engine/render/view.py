"""What the shell shows: plain data, which each front end lays out in its own way."""

from dataclasses import dataclass

from engine.frame.frame import Frame, Readout
from engine.space.shapes import Bounds
from engine.systems.cues import Effect

PAGER = -1  # in place of a row's number, on a button that moves the selection by its step


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    value: str | None = None  # one that left and right can change
    detail: str = ""  # for its right end
    lines: tuple[str, ...] = ()  # for under its label


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    rows: tuple[Row, ...]
    selected: int
    text: tuple[str, ...] = ()  # paragraphs
    keys: tuple[tuple[str, str], ...] = ()  # what can be done, and with which keys
    note: str = ""  # about the selected row
    hint: str = ""
    aside: bool = False  # it stands beside the game, and leaves that in sight
    scores: tuple[tuple[str, str], ...] = ()  # the best, each as who and how much
    scores_title: str = "Best scores"
    own_score: int | None = None  # the place among them, from 0, of the one that was just set
    subtitle: str = ""
    columns: int = 0  # if its rows are tiles in a grid; the last one then stands beneath that


@dataclass(frozen=True, slots=True)
class Inspection:
    boxes: tuple[Bounds, ...]  # every collider
    chosen: Bounds | None
    entity: tuple[str, ...]  # the chosen one's name, and then its components
    systems: tuple[tuple[str, str, float | None], ...]  # in order: phase, name, and seconds if it has run


@dataclass(frozen=True, slots=True)
class View:
    """A game, a page, or both: the page then lies over the game, or beside it if the game is a `preview`."""

    frame: Frame | None = None
    effects: tuple[Effect, ...] = ()  # those that are running
    page: Page | None = None
    preview: bool = False
    glided: Frame | None = None  # the frame with things on their way between cells, for a front end that can show it
    notice: str = ""  # for the bottom of the screen
    progress: float | None = None  # from 0 to 1, for a bar beside the notice
    calm: bool = False  # no shaking, and no flashing
    inspection: Inspection | None = None
    records: tuple[Readout, ...] = ()  # what there is to beat, and the like
    overview: bool = False  # the frame is a whole level, which may be shown at any size
