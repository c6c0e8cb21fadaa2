"""A game from its instructions to its closing message."""

from dataclasses import replace

from engine.play.game import Mode
from engine.play.keys import ARROWS
from engine.play.setup import Setup
from engine.play.simulation import Simulation
from engine.shell.keyboard import Keyboard
from engine.shell.screen import Item, Menu, Screen, Shortcuts
from engine.shell.session import Session
from engine.shell.view import View
from engine.systems.controls import Point


class Instructions(Menu):
    hint = "Enter start   Esc back"

    def __init__(self, stack: list[Screen], setup: Setup, solved: set[int]) -> None:
        super().__init__(stack)
        self._game = Playing(stack, setup, solved)  # now, so that a bad level is reported before a window opens

    @property
    def title(self) -> str:
        return self._game.setup.game.title

    def text(self) -> tuple[str, ...]:
        return tuple(self._game.setup.mode.instructions.splitlines())

    def keys(self) -> tuple[tuple[str, str], ...]:
        return describe_keys(self._game.setup.mode)

    def items(self) -> list[Item]:
        return [Item("Start", self._start), Item("Back", self.close)]

    def _start(self) -> None:
        self.close()
        self.open(self._game)

    def backdrop(self) -> View:
        return View(self._game.session.sim.frame())


class Playing(Screen):
    def __init__(self, stack: list[Screen], setup: Setup, solved: set[int]) -> None:
        super().__init__(stack)
        self.setup = setup
        self.session = Session(Simulation(setup))
        self._keyboard = Keyboard(setup.mode)
        self._solved = solved

    def resume(self) -> None:
        """Comes back from under whatever pages lie over it."""
        self.close()
        self.open(self)
        self._keyboard.release_all()

    def restart(self) -> None:
        if self.setup.mode.flow.checkpoints:
            self.session.retry()
        else:
            self.session = Session(Simulation(self.setup))
        self.resume()

    def go_on(self) -> None:
        self.session.go_on()
        self.resume()

    def undo(self) -> None:
        if self.setup.mode.turn_based:
            self.session.undo()
            self.resume()

    def press(self, key: str) -> None:
        if key == "r":
            self.restart()
        elif key == "backspace":
            self.undo()
        elif key not in ("escape", "p", "q", "enter"):
            self._keyboard.press(key)
            if self.setup.mode.turn_based and (turn := self._keyboard.next_turn()):
                self.session.play(turn)
                self._note_solved()
        elif self.session.halted:
            self._cover(Closing(self))
        elif key != "enter":
            self._cover(Leaving(self) if key == "q" else Paused(self))

    def _cover(self, page: Menu) -> None:
        self._keyboard.release_all()  # the page will get the releases
        self.open(page)

    def _note_solved(self) -> None:
        if self.setup.mode.flow.checkpoints and self.session.halted and self.session.sim.status != "lost":
            self._solved.add(self.session.sim.level)

    def strike(self, key: str) -> None:
        self.press(key)
        self._keyboard.expect_no_release(key)

    def release(self, key: str) -> None:
        self._keyboard.release(key)

    def point(self, pointer: Point | None) -> None:
        if self.setup.mode.pointer:
            self._keyboard.pointer = pointer

    def interrupt(self) -> None:
        self.press("p")

    def advance(self, seconds: float) -> None:
        turn_based = self.setup.mode.turn_based
        self.session.advance(seconds, self._keyboard.repeats(seconds) if turn_based else self._keyboard.next_input)
        self._note_solved()
        if self.session.finished:
            self._cover(Closing(self))

    def view(self) -> View:
        return self.session.view()


class OverGame(Menu):
    """A menu over a game that stands still."""

    def __init__(self, game: Playing) -> None:
        super().__init__(game.stack)
        self.game = game

    @property
    def leave(self) -> Item:
        return Item("Quit" if self.stack[0] is self.game else "Back to the menu", self.game.close)

    def backdrop(self) -> View:
        return View(replace(self.game.session.sim.frame(), message=()))


class Paused(OverGame):
    title = "Paused"
    hint = "Enter choose   Esc resume"

    def keys(self) -> tuple[tuple[str, str], ...]:
        return describe_keys(self.game.setup.mode)

    def items(self) -> list[Item]:
        return [Item("Resume", self.close), Item("Restart", self.game.restart), self.leave]

    def shortcuts(self) -> Shortcuts:
        return {
            "escape": self.close,
            "p": self.close,
            "r": self.game.restart,
            "q": lambda: self.open(Leaving(self.game)),
        }


class Leaving(OverGame):
    title = "Leave this game?"
    hint = "Enter choose   Esc stay"

    def items(self) -> list[Item]:
        return [self.leave, Item("Keep playing", self.close)]

    def shortcuts(self) -> Shortcuts:
        return {"q": self.game.close, "y": self.game.close, "n": self.close, "escape": self.close}


class Closing(OverGame):
    hint = "Enter choose   Esc leave"
    aside = True

    @property
    def title(self) -> str:
        return self.game.session.sim.frame().message[0]

    def text(self) -> tuple[str, ...]:
        return self.game.session.sim.frame().message[1:]

    def items(self) -> list[Item]:
        game, mode = self.game, self.game.setup.mode
        if game.session.sim.at_checkpoint:
            return [
                Item(f"Next {mode.level_noun.lower()}", game.go_on),
                Item("Play it again", game.restart),
                self.leave,
            ]
        if game.session.sim.status == "won":
            again = Item("Play again", game.restart)
            return [self.leave, again] if mode.flow.checkpoints else [again, self.leave]
        undo = [Item("Undo the last turn", game.undo)] if mode.turn_based else []
        return [Item("Try again", game.restart), *undo, self.leave]

    def shortcuts(self) -> Shortcuts:
        return {"r": self.game.restart, "q": self.game.close, "escape": self.game.close, "backspace": self.game.undo}


def describe_keys(mode: Mode) -> tuple[tuple[str, str], ...]:
    """The bindings in force. Those with the same help share a line: first keys, then second keys."""
    lines = []
    for help in dict.fromkeys([*(binding.help for binding in mode.bindings), *filter(None, [mode.pointer])]):
        keys = [binding.keys for binding in mode.bindings if binding.help == help]
        ways = [
            _spell([each[rank] for each in keys if rank < len(each)]) for rank in range(max(map(len, keys), default=0))
        ]
        lines.append((help, ", ".join(ways + ["Mouse"] * (help == mode.pointer))))
    undo = [("Undo", "Backspace")] if mode.turn_based else []
    return (*lines, *undo, ("Pause", "Esc, P"), ("Restart", "R"), ("Leave", "Q"))


def _spell(keys: list[str]) -> str:
    if set(keys) == set(ARROWS):
        return "Arrows"
    if len(keys) > 3 and all(key.isdigit() for key in keys):
        return f"{keys[0]} to {keys[-1]}"
    return " ".join(key.title() for key in keys)
