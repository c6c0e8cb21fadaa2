"""A game in play."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf

from engine.errors import blame
from engine.game.setup import Setup
from engine.render.view import View
from engine.shell.input.keyboard import REPEAT_DELAY, Keyboard
from engine.shell.input.pad import in_play
from engine.shell.input.rebinding import bindings_for
from engine.shell.screens.menu import Menu
from engine.shell.screens.overlays import Closing, GameScreen, Leaving, Paused
from engine.shell.screens.ranking import Initials, is_unchanged, note_result
from engine.shell.screens.screen import Context
from engine.shell.session import Session
from engine.sim.history import History
from engine.sim.simulation import Simulation
from engine.space.position import Point
from engine.systems.outcome import Flow

QUIET = 0.5  # seconds without a key before the closing page, or a player who is still firing would answer it
REWIND_SPEED = 2
REWIND_TAP = 0.25  # seconds that one press rewinds for, where no release will come


class Playing(GameScreen):
    def __init__(self, context: Context, setup: Setup) -> None:
        super().__init__(context)
        self.take_up(History(Simulation(setup)))

    def take_up(self, history: History) -> None:
        self.setup, self.session = history.sim.setup, Session(history, self.context.sounds)
        self.bindings, preferences = self.setup.mode.bindings, self.context.preferences
        with self.context.reporting(), blame(f"The usual keys hold, because of {preferences.path}"):
            self.bindings = bindings_for(self.setup.game, self.setup.mode, preferences.keys)
        self._keyboard = Keyboard(self.setup.mode, self.bindings)
        self._quiet_for = 0.0  # seconds since a key of the game's
        self._signing: Initials | None = None
        self._rewinding = self._rewound_for = 0.0  # seconds still to go, and gone
        if self.context.recordings is not None:
            self.context.recordings.append(history.recording)

    @property
    def waiting(self) -> bool:
        return self.setup.mode.turn_based and not self.session.halted

    @property
    def pad(self) -> Mapping[str, str]:
        return in_play(self.bindings, turn_based=self.setup.mode.turn_based)

    def resume(self) -> None:
        """Comes back from under whatever pages lie over it."""
        self.close()
        self.open(self)
        self._let_go()
        self._signing = None

    def restart(self) -> None:
        if self.session.sim.world[Flow].checkpoints:
            self.session.retry()
        else:
            self.take_up(History(Simulation(self.setup)))
        self.resume()

    def go_on(self) -> None:
        self.session.go_on()
        self.resume()

    def press(self, key: str) -> None:
        if key == "r":
            self.restart()
        elif key == "backspace":
            self._rewinding, self._rewound_for = inf, 0
            self.session.go_back(1)
        elif key not in ("escape", "p", "q", "enter"):
            self._keyboard.press(key)
            self._quiet_for = 0
            if self.setup.mode.turn_based and (turn := self._keyboard.next_turn()):
                self.session.play(turn)
                self._note_result()
        elif self.session.halted:
            self._show_closing()
        elif key != "enter":
            self._cover(Leaving(self) if key == "q" else Paused(self))

    def strike(self, key: str) -> None:
        self.press(key)
        self._keyboard.expect_no_release(key)
        if key == "backspace":
            self._rewinding = 0 if self.setup.mode.turn_based else REWIND_TAP

    def release(self, key: str) -> None:
        self._keyboard.release(key)
        if key == "backspace":
            self._rewinding = 0

    def point(self, pointer: Point | None) -> None:
        if self.setup.mode.pointer:
            self._keyboard.pointer = pointer

    def interrupt(self) -> None:
        self._let_go()
        if not self.waiting:
            self.press("p")

    def advance(self, seconds: float) -> None:
        session, keyboard, turn_based = self.session, self._keyboard, self.setup.mode.turn_based
        if self._rewinding > 0:
            self._rewinding, self._rewound_for = self._rewinding - seconds, self._rewound_for + seconds
            session.advance(seconds, None)
            if not turn_based or self._rewound_for > REPEAT_DELAY:
                session.rewind(seconds * REWIND_SPEED)
            return
        session.advance(seconds, keyboard.repeat_after(seconds) if turn_based else keyboard.next_input)
        self._note_result()
        self._quiet_for += seconds
        if session.finished and self._quiet_for > QUIET:
            self._show_closing()

    def view(self) -> View:
        view = self.session.view()
        if self._rewinding > 0 and not self.setup.mode.turn_based:
            spare = (self.session.sim.tick - self.session.history.earliest) / self.setup.mode.tick_rate
            return replace(view, notice=f"◀◀ Rewinding. {spare:.0f} s to go back on.")
        return view

    def _cover(self, page: Menu) -> None:
        self._let_go()  # the page will get the releases
        self.open(page)

    def _let_go(self) -> None:
        self._keyboard.release_all()
        self._rewinding = 0

    def _show_closing(self) -> None:
        self._cover(Closing(self))
        if self._signing:
            self.open(self._signing)
            self._signing = None

    def _note_result(self) -> None:
        """Saves the result on the tick that the game ends, so that nothing the player does next can lose it."""
        if self.session.halted and self.counts:
            with self.context.reporting():
                self._signing = note_result(self.context, self.session) or self._signing

    @property
    def counts(self) -> bool:
        return is_unchanged(self.setup)
