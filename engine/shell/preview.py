"""A game that plays itself beside the menu."""

from dataclasses import replace

from engine.play.setup import Setup
from engine.play.simulation import Simulation
from engine.shell.session import Session
from engine.shell.view import View
from engine.systems.controls import Input


class Preview:
    def __init__(self) -> None:
        self._session: Session | None = None

    def _of(self, setup: Setup) -> Session:
        if not self._session or self._session.sim.setup != setup or self._session.finished:
            sim, bot = Simulation(setup), setup.mode.bot
            self._session = Session(sim, lambda: bot(sim.world) if bot else Input())
        return self._session

    def advance(self, setup: Setup, seconds: float) -> None:
        self._of(setup).advance(seconds)

    def view(self, setup: Setup) -> View:
        return replace(self._of(setup).view(), preview=True)
