"""A game that plays itself beside the menu."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from engine.game.setup import Setup
from engine.loader.faults import describe_fault
from engine.render.view import View
from engine.shell.mods import Mods
from engine.shell.session import Session
from engine.sim.driver import LocalDriver


class Preview:
    """A game that raises loses its preview, and does not take the menu down with it."""

    def __init__(self, mods: Mods) -> None:
        self._mods = mods
        self._setup: Setup | None = None
        self._session: Session | None = None
        self._fault = ""

    def advance(self, setup: Setup, seconds: float) -> None:
        with self._guard():
            if (session := self._of(setup)) and setup.mode.bot:
                session.advance(seconds, lambda: session.sim.idle)

    def view(self, setup: Setup, reword: Callable[[str], str]) -> View:
        view = View()
        with self._guard():
            view = session.view() if (session := self._of(setup)) else view
        return replace(view, preview=True, notice=reword(self._fault))

    def _of(self, setup: Setup) -> Session | None:
        if setup != self._setup or (self._session and self._session.finished):
            self._setup, self._fault = setup, ""
            self._session = Session(LocalDriver.starting(setup, bots=setup.mode.seats))
        return self._session

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            is_told = self._setup and self._mods.take_blame(self._setup, error)
            self._session, self._fault = None, "" if is_told else describe_fault(error.__cause__ or error)
