"""A game that was played up to some tick before the player came."""

from engine.shell.run import Run
from engine.shell.screens.play import Playing
from engine.shell.screens.screen import Context
from engine.sim.driver import Driver


class HeadStart(Playing):
    """It stands still until a key is pressed. Its start was not the player's, so it sets no high score."""

    can_be_continued = False

    def __init__(self, context: Context, driver: Driver) -> None:
        super().__init__(context, driver.sim.setup, Run(context, driver, counts=False, is_live=False))
        self.awaited_key = f"Tick {driver.sim.tick:,}. {{}} plays on."
