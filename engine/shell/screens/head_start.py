"""A game that was played up to some tick before the player came."""

from dataclasses import replace

from engine.render.view import View
from engine.shell.ranking import unranked_notice
from engine.shell.screens.play import Playing
from engine.shell.screens.screen import Context
from engine.sim.driver import Driver


class Resuming(Playing):
    """It stands still until a key is pressed. Its start was not the player's, so it sets no high score."""

    def __init__(self, context: Context, driver: Driver) -> None:
        super().__init__(context, driver)
        self._stopped = True

    @property
    def counts(self) -> bool:
        return False

    @property
    def waiting(self) -> bool:
        return self._stopped or super().waiting

    def press(self, key: str) -> None:
        self._stopped = False
        super().press(key)

    def advance(self, seconds: float) -> None:
        if not self._stopped:
            super().advance(seconds)

    def view(self) -> View:
        view = super().view()
        notice = f"Tick {self.session.sim.tick:,}. Any key plays on. {unranked_notice(self.setup)}".strip()
        return replace(view, notice=notice) if self._stopped else view
