"""The pages that lie over a game, from its instructions to its closing message."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine import replay
from engine.errors import PlayfieldError
from engine.game.bindings import Binding
from engine.game.levels import Level
from engine.game.setup import Setup
from engine.render.view import View
from engine.shell.input.help import describe_keys
from engine.shell.screens.menu import Item, Menu, Shortcuts
from engine.shell.screens.progress import ProgressBar
from engine.shell.screens.screen import Screen
from engine.shell.session import Session
from engine.systems.outcome import Flow
from engine.userdata.home import new_replay_path


class GameScreen(Screen):
    """What the pages need of the game that they lie over."""

    setup: Setup
    session: Session
    bindings: Sequence[Binding]

    @property
    @abstractmethod
    def counts(self) -> bool:
        """It may set a high score."""

    @abstractmethod
    def resume(self) -> None: ...

    @abstractmethod
    def restart(self) -> None: ...

    @abstractmethod
    def go_on(self) -> None: ...


class OverGame(Menu):
    """A menu over a game that stands still."""

    def __init__(self, game: GameScreen) -> None:
        super().__init__(game.context)
        self.game = game

    @property
    def leave(self) -> Item:
        return Item("Quit" if self.context.stack[0] is self.game else "Back to the menu", self.game.close)

    def _keys(self) -> tuple[tuple[str, str], ...]:
        game = self.game
        return describe_keys(game.setup.mode, game.bindings, game.pad if self.context.has_pad else {})

    def backdrop(self) -> View:
        return View(replace(self.game.session.sim.frame(), message=()))


class Instructions(OverGame):
    hint = "Enter start   Esc back"

    @property
    def title(self) -> str:
        return self.game.setup.game.title

    def text(self) -> tuple[str, ...]:
        setup = self.game.setup
        own = setup.own_level or Level()
        doomed = "This level cannot be won." * (bool(own.rows) and not self.game.session.sim.can_be_won)
        about = " ".join(filter(None, (own.name and f"{own.name.rstrip('.')}.", own.hint, doomed)))
        return (*setup.mode.instructions.splitlines(), *filter(None, [about]))

    def keys(self) -> tuple[tuple[str, str], ...]:
        return self._keys()

    def items(self) -> list[Item]:
        return [Item("Start", self._start), Item("Back", self.close)]

    def _start(self) -> None:
        self.close()
        self.open(self.game)


class Interlude(OverGame):
    """A page from which Backspace goes straight back into the game, and back in time."""

    def press(self, key: str) -> None:
        if key == "backspace":
            self.game.resume()
            self.game.press(key)
        else:
            super().press(key)

    def strike(self, key: str) -> None:
        if key == "backspace":
            self.game.resume()
            self.game.strike(key)
        else:
            super().strike(key)


class Paused(Interlude):
    title = "Paused"
    hint = "Enter choose   Esc resume"

    def keys(self) -> tuple[tuple[str, str], ...]:
        return self._keys()

    def items(self) -> list[Item]:
        return [Item("Resume", self.close), Item("Restart", self.game.restart), self.leave]

    def shortcuts(self) -> Shortcuts:
        leave = Leaving(self.game)
        return {"escape": self.close, "p": self.close, "r": self.game.restart, "q": lambda: self.open(leave)}


class Leaving(OverGame):
    title = "Leave this game?"
    hint = "Enter choose   Esc stay"

    def items(self) -> list[Item]:
        return [self.leave, Item("Keep playing", self.close)]

    def shortcuts(self) -> Shortcuts:
        return {"q": self.game.close, "y": self.game.close, "n": self.close, "escape": self.close}


class Closing(Interlude):
    hint = "Enter choose   Esc leave"
    aside = True

    @property
    def title(self) -> str:
        return self.game.session.sim.frame().message[0]

    def text(self) -> tuple[str, ...]:
        session = self.game.session
        spoiled = session.rewound and session.sim.score and self.game.counts and not session.sim.world[Flow].checkpoints
        return session.sim.frame().message[1:] + ("Going back forfeits a high score.",) * bool(spoiled)

    def items(self) -> list[Item]:
        game, mode, sim = self.game, self.game.setup.mode, self.game.session.sim
        keep = Item("Save a replay (V)", self._save_replay)
        if sim.at_checkpoint:
            onward = Item(f"Next {mode.level_noun.lower()}", game.go_on)
            return [onward, Item("Play it again", game.restart), keep, self.leave]
        if sim.status == "won":
            return [Item("Play again", game.restart), keep, self.leave]
        undo = [Item("Undo the last turn", lambda: self.strike("backspace"))] if mode.turn_based else []
        return [Item("Try again", game.restart), *undo, keep, self.leave]

    def shortcuts(self) -> Shortcuts:
        return {"r": self.game.restart, "q": self.game.close, "escape": self.game.close, "v": self._save_replay}

    def _save_replay(self) -> None:
        def steps() -> Iterator[float]:
            path = new_replay_path(self.game.setup.game.name)
            try:
                yield from replay.save(self.game.session.history.recording, path)
                self.context.tell(f"Saved {path}", 30)
            except PlayfieldError as error:
                self.context.tell(str(error), 30)

        self.open(ProgressBar(self.context, "Saving", steps(), self.backdrop()))
