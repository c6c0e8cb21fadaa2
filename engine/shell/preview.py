"""A game that plays itself beside the menu."""

from dataclasses import replace
from functools import partial

from engine.play.history import History
from engine.play.setup import Setup
from engine.play.simulation import Simulation
from engine.shell.session import Session
from engine.shell.view import View


class Preview:
    def __init__(self) -> None:
        self._session: Session | None = None

    def _of(self, setup: Setup) -> Session:
        if not self._session or self._session.sim.setup != setup or self._session.finished:
            self._session = Session(History(Simulation(setup)))
        return self._session

    def advance(self, setup: Setup, seconds: float) -> None:
        session, bot = self._of(setup), setup.mode.bot
        session.advance(seconds, partial(bot, session.sim.world) if bot else None)

    def view(self, setup: Setup) -> View:
        return replace(self._of(setup).view(), preview=True)
