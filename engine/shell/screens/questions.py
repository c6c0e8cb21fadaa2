"""The pages that ask before a player gives something up."""

from collections.abc import Callable
from math import inf

from engine.shell.rewind import TAP
from engine.shell.screens.game_pages import OverGame
from engine.shell.screens.game_screen import GameScreen
from engine.shell.screens.menu import Item, Shortcuts


class Question(OverGame):
    """A question with two answers. Pressing again the key that raised the question agrees."""

    hint = "Enter choose   Esc stay"

    def __init__(
        self, game: GameScreen, question: str, answer: str, key: str, agree: Callable[[], None], note: str = ""
    ) -> None:
        super().__init__(game)
        self._note = note
        self._question, self._answer, self._key, self._agree = question, answer, key, agree

    @property
    def title(self) -> str:
        return self._question

    def text(self) -> tuple[str, ...]:
        return (self._note,) if self._note else ()

    def items(self) -> list[Item]:
        return [Item(self._answer, self._agree), Item("Keep playing", self.close)]

    def shortcuts(self) -> Shortcuts:
        return {self._key: self._agree, "y": self._agree, "n": self.close, "escape": self.close}


class Rewinding(Question):
    """`agree` is given the seconds to go back for: those of a tap, or as long as Backspace is held."""

    def __init__(self, game: GameScreen, agree: Callable[[float], None]) -> None:
        verb = "Undo" if game.setup.mode.turn_based else "Rewind"
        super().__init__(game, f"{verb}?", verb, "y", lambda: agree(0 if game.setup.mode.turn_based else TAP))
        self._hold = lambda: agree(inf)

    def text(self) -> tuple[str, ...]:
        if self.game.setup.referee:
            return ("After going back, this run earns no further medal.",)
        if score := self.game.session.sim.score:
            return (f"Your score of {score:,} counts for the high scores. Points gained after going back will not.",)
        return ("Points gained after going back will not count for the high scores.",)

    def shortcuts(self) -> Shortcuts:
        return super().shortcuts() | {"backspace": self._hold}

    def strike(self, key: str) -> None:
        if key != "backspace":  # which may only be the terminal repeating the press that asked
            super().strike(key)
