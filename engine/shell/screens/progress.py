"""A long job, done a slice at a time so that the screen stays alive."""

from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

from engine.render.view import Keycap, View
from engine.shell.screens.screen import Context, Screen

SLICE = 0.05  # seconds


class ProgressBar(Screen):
    """`steps` yields its progress, from 0 to 1. The player can cancel it.

    With `finishes_on_exit`, any other way out, such as closing the program, lets the job finish first.
    """

    waiting = False

    def __init__(
        self, context: Context, doing: str, steps: Iterator[float], backdrop: View, *, finishes_on_exit: bool = False
    ) -> None:
        super().__init__(context)
        self._doing, self._steps, self._backdrop = doing, steps, backdrop
        self._progress, self._finishes_on_exit = 0.0, finishes_on_exit

    def advance(self, seconds: float) -> None:
        deadline = perf_counter() + SLICE
        for progress in self._steps:
            if perf_counter() > deadline:
                self._progress = progress
                return
        if self in self.context.stack:  # the job's last step may have closed it
            self.close()

    def press(self, key: str) -> None:
        if key == "escape":
            super().close()

    def close(self) -> None:
        if self._finishes_on_exit:
            list(self._steps)
        super().close()

    def view(self) -> View:
        notice = f"{self._doing}: {self._progress:.0%}   {self.context.device.hint('Esc stop')}".strip()
        page = self._backdrop.page and replace(self._backdrop.page, hint="")  # its keys do nothing meanwhile
        return replace(
            self._backdrop, page=page, notice=notice, progress=self._progress, toolbar=(Keycap("Cancel", "escape"),)
        )
