"""What the shell shows: plain data, which each front end lays out in its own way."""

from dataclasses import dataclass

from engine.render.frame import Frame
from engine.space.shapes import Bounds
from engine.systems.cues import Effect


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    value: str | None = None  # one that left and right can change


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    rows: tuple[Row, ...]
    selected: int
    text: tuple[str, ...] = ()  # paragraphs
    keys: tuple[tuple[str, str], ...] = ()  # what can be done, and with which keys
    note: str = ""  # about the selected row
    hint: str = ""
    aside: bool = False  # it should leave the frame's focus in sight
    scores: tuple[tuple[str, str], ...] = ()  # the best, each as who and how much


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

    @property
    def page_height(self) -> float:
        """Where a page over the game belongs, from 0 at the top to 1 at the bottom."""
        if not (self.frame and self.page and self.page.aside):
            return 0.5
        return 0.03 if self.frame.focus[1] - self.frame.corner[1] >= self.frame.size[1] / 2 else 0.97
