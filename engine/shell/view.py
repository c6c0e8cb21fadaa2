"""What the shell shows: plain data, which each front end lays out in its own way."""

from dataclasses import dataclass

from engine.play.frame import Effect, Frame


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


@dataclass(frozen=True, slots=True)
class View:
    """A game, a page, or both: the page then lies over the game, or beside it if the game is a `preview`."""

    frame: Frame | None = None
    effects: tuple[tuple[Effect, float], ...] = ()  # each with how far it has run, from 0 to 1
    page: Page | None = None
    preview: bool = False
