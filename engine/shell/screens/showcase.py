"""The kind of page that the menu is made of: beside it, a game plays itself."""

from abc import abstractmethod
from functools import partial

from engine.game.game import Game
from engine.game.setup import Setup
from engine.media.sound import Sound
from engine.render.view import View
from engine.shell.ranking import is_solved
from engine.shell.screens.menu import Item, Menu, Shortcuts
from engine.shell.screens.options import PlayerSettings
from engine.shell.screens.preview import Preview
from engine.shell.screens.replays import ReplayList
from engine.shell.screens.screen import Context


class Showcase(Menu):
    def __init__(self, context: Context, preview: Preview) -> None:
        super().__init__(context)
        self.preview = preview

    @property
    @abstractmethod
    def shown(self) -> Setup: ...

    @property
    def game(self) -> Game:
        return self.shown.game

    @property
    def _is_first(self) -> bool:
        return self.context.stack[:1] == [self]

    def hint_text(self) -> str:
        leave = "Esc back" if not self._is_first else "" if self.context.host.is_page else "Q quit"
        return f"Enter choose   {leave}".strip()

    def last_items(self) -> list[Item]:
        """A page in a browser cannot be quit."""
        if not self._is_first:
            return [Item("Back", self.close)]
        settings = Item("Settings", partial(self.open, PlayerSettings(self.context)), "Sound, and a calmer picture.")
        replays = Item("Replays", lambda: self.open(ReplayList(self.context)), "Watch the replays that you have saved.")
        return [replays, settings, *[Item("Quit", self.close)] * (not self.context.host.is_page)]

    def shortcuts(self) -> Shortcuts:
        """Esc does not quit, since a player may press it once too often."""
        return {"q": self.close} if self._is_first else super().shortcuts()

    def advance(self, seconds: float) -> None:
        setup = self.shown
        is_known = setup.first_level == 1 or is_solved(self.context.scores, setup, setup.first_level)
        if is_known or not setup.flow.checkpoints:  # or it would spoil a puzzle
            self.preview.advance(setup, seconds)

    def backdrop(self) -> View:
        return self.preview.view(self.shown, self.context.host.reword)

    def tune(self) -> Sound | None:
        return self.shown.game.tune
