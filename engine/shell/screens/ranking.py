"""Which games count, what is kept of them, and the page on which a high score is signed."""

from __future__ import annotations

from dataclasses import replace
from string import ascii_uppercase, digits

from engine.game.discovery import is_installed
from engine.game.setup import Setup
from engine.render.frame import Frame
from engine.render.view import View
from engine.shell.screens.menu import Item, Menu
from engine.shell.screens.screen import Context
from engine.shell.session import Session
from engine.systems.outcome import Flow, Progress
from engine.userdata import Table

ALPHABET = ascii_uppercase + digits + "-"


def table_of(setup: Setup) -> Table:
    return Table(setup.game.name, setup.mode.name, setup.difficulty if setup.mode.has_difficulties else "normal")


def is_unchanged(setup: Setup) -> bool:
    """Is it an installed game as it ships: no mod, no level of the user's, and no changed setting?"""
    options = setup.mode.options
    changed = any(value != options[name].defaults[setup.difficulty] for name, value in setup.settings.items())
    return is_installed(setup.game) and not (setup.mods or setup.own_level or changed)


def level_key(setup: Setup, number: int) -> tuple[str, str]:
    """By name, so that it stays solved if levels are added before it."""
    return setup.game.name, setup.level(number).name or str(number)


def note_result(context: Context, session: Session) -> Initials | None:
    """Keeps a solved level or a high score. For the latter, returns the page on which to sign it."""
    sim, scores = session.sim, context.scores
    if sim.world[Flow].checkpoints:
        if sim.status == "lost":
            return None  # a puzzle is retried, and not over
        scores.solve(*level_key(sim.setup, sim.level))
    if sim.status == "playing" or session.ranked or session.rewound or not sim.world[Progress].ranked:
        return None
    session.ranked, table = True, table_of(sim.setup)
    if place := scores.place_for(table, sim.score):
        return Initials(context, scores.add(table, sim.score, sim.level, context.initials), place, sim.frame())
    return None


class Initials(Menu):
    """The score is saved already, under the last initials, so leaving in any way loses nothing."""

    hint = "Type, or use the arrows   Enter done"
    takes_text = True

    def __init__(self, context: Context, entry: int, place: int, frame: Frame) -> None:
        super().__init__(context)
        self._entry, self._place, self._frame = entry, place, frame
        self._letters, self._cursor = list(context.initials.ljust(3, "-")), 0
        self._typed = False

    @property
    def title(self) -> str:
        return "Best score!" if self._place == 1 else "High score!"

    def text(self) -> tuple[str, ...]:
        return (self._frame.message[0], self._frame.message[-1], f"Place {self._place}. Your initials:")

    def items(self) -> list[Item]:
        letters = (f"[{each}]" if place == self._cursor else f" {each} " for place, each in enumerate(self._letters))
        return [Item(" ".join(letters), self.close)]

    def press(self, key: str) -> None:
        letters, cursor = self._letters, min(self._cursor, 2)
        if key in ("enter", "escape"):
            self.close()
        elif key in ("up", "down"):
            letters[cursor] = ALPHABET[(ALPHABET.find(letters[cursor]) + (1 if key == "up" else -1)) % len(ALPHABET)]
        elif key in ("left", "right"):
            self._cursor = max(min(cursor + (1 if key == "right" else -1), 2), 0)
        elif key == "backspace":
            self._cursor = max(self._cursor - 1, 0)
            letters[self._cursor] = "-"
        elif len(key) == 1 and key.upper() in ALPHABET and self._cursor < 3:
            if not self._typed and cursor == 0:  # or two typed letters would keep the third of the last initials
                letters[:] = "---"
            letters[cursor], self._cursor, self._typed = key.upper(), cursor + 1, True

    def close(self) -> None:
        self.context.initials = "".join(self._letters).rstrip("-") or "-"
        with self.context.reporting():
            self.context.scores.sign(self._entry, self.context.initials)
        super().close()

    def backdrop(self) -> View:
        return View(replace(self._frame, message=()))
