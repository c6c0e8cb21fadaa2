"""The shell as a front end sees it: events and time go in, and a View comes out."""

from collections.abc import Sequence

from engine.play.game import Game
from engine.play.setup import Setup
from engine.play.simulation import Simulation
from engine.shell.menus import GameList
from engine.shell.playing import Instructions, Playing
from engine.shell.screen import Menu, Screen
from engine.shell.view import View
from engine.systems.controls import Point


class Shell:
    """Opens on a menu of games, or on the instructions of one that is already set up."""

    def __init__(self, first: Sequence[Game] | Setup) -> None:
        self._stack: list[Screen] = []
        self._stack.append(
            Instructions(self._stack, first, set()) if isinstance(first, Setup) else GameList(self._stack, first)
        )

    @property
    def closed(self) -> bool:
        return not self._stack

    @property
    def sim(self) -> Simulation | None:
        """The game in hand, whether it is running, paused or over."""
        return next((screen.session.sim for screen in self._stack if isinstance(screen, Playing)), None)

    @property
    def waiting(self) -> bool:
        """Nothing that matters will change until the next input: a page is up, or a turn is awaited."""
        games = (screen for screen in self._top() if isinstance(screen, Playing))
        return all(game.setup.mode.turn_based and not game.session.halted for game in games)

    def view(self) -> View:
        return self._stack[-1].view() if self._stack else View()

    def advance(self, seconds: float) -> None:
        for screen in self._top():
            screen.advance(seconds)

    def press(self, key: str) -> None:
        """Takes the names in `engine.play.keys`."""
        for screen in self._top():
            screen.press(key)

    def release(self, key: str) -> None:
        for screen in self._top():
            screen.release(key)

    def strike(self, key: str) -> None:
        """A press, or a repeat, from a keyboard that will not report the release."""
        for screen in self._top():
            screen.strike(key)

    def point(self, pointer: Point | None) -> None:
        """The pointer has moved to here, in playfield pixels."""
        for screen in self._top():
            screen.point(pointer)

    def hover(self, row: int) -> None:
        for screen in self._top():
            if isinstance(screen, Menu) and row < len(screen.items()):
                screen.selected = row

    def click(self, row: int, step: int = 1) -> None:
        """A click on a row of the page. On one with a value, `step` says which way to change it."""
        self.hover(row)
        for screen in self._top():
            if isinstance(screen, Menu) and screen.selected == row:
                screen.click(step)

    def interrupt(self) -> None:
        """Focus is lost: every key is released, and a game pauses."""
        for screen in self._top():
            screen.interrupt()

    def leave(self) -> None:
        """Leaves the game in hand, or else the menu in sight, without asking."""
        games = [screen for screen in self._stack if isinstance(screen, Playing)]
        for screen in games or self._top():
            screen.close()

    def _top(self) -> list[Screen]:
        """The top screen, or none: events may still come after the last has closed."""
        return self._stack[-1:]
