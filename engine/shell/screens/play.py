"""A game in play."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from math import inf

from engine.frame.frame import Readout
from engine.frame.key_names import KeyNames
from engine.game.bindings import CLICKS, spell_key
from engine.input.ui_actions import CONTINUE
from engine.media.sound import Sound
from engine.render.view import View
from engine.shell.input.devices import Device
from engine.shell.input.help import OVERVIEW, REDO
from engine.shell.input.input_queue import InputQueue
from engine.shell.input.pad import BUTTONS, REWIND, in_play
from engine.shell.input.page_keys import PageKeys
from engine.shell.input.touch import TouchControls, gear_for
from engine.shell.results import par_of
from engine.shell.rewind import TAP, Rewind
from engine.shell.run import Run
from engine.shell.screens.controls import names_in_force, seats_from_the_left, touch_controls
from engine.shell.screens.game_pages import Closing, Paused
from engine.shell.screens.game_screen import GameScreen
from engine.shell.screens.initials import Initials
from engine.shell.screens.key_list import controls_in_force
from engine.shell.screens.overview import Overview, has_overview_key
from engine.shell.screens.questions import Question, Rewinding
from engine.shell.screens.screen import Screen
from engine.space.position import Point
from engine.systems.outcome import Flow
from engine.systems.requests import GameContinued
from engine.ui.gestures import is_holding, takes_clicks

QUIET = 0.5  # seconds without a key before the closing page, or a player who is still firing would answer it
SETTLED = 1.3  # seconds without a key before that page takes a tap, a click or a gamepad's button
WORTH_ASKING = 10  # seconds or turns of play, from which a restart asks first


class Playing(GameScreen):
    def take_up(self, run: Run) -> None:
        super().take_up(run)
        self._rewind, self._page_keys = Rewind(self.session), PageKeys(self.driver)
        self._quiet_for = 0.0  # seconds since a key of the game's
        self._aimed_at: Point | None = None
        self._warned = False  # the player knows that going back ends a ranked run
        self._seats = seats_from_the_left(self.session.sim)
        self.awaited_key = ""  # the notice while the game stands still until a key is pressed. {} is "Any key"

    def take_controls(self) -> None:
        self.bindings, self._buttons = controls_in_force(self.context, self.setup.game, self.setup.mode)
        self._queue = InputQueue(self.setup.mode, self.bindings, self.context.sticks, self._pointer)
        self._bound = {key for binding in self.bindings for key in binding.keys}
        self._gear = {seat: gear_for(self.setup.mode, self.bindings, seat) for seat in self.setup.mode.seats}
        self._key_names: dict[Device, KeyNames] = {}

    def welcome_back(self) -> None:
        """A continued game waits for a key, unless it greets the player itself or waits anyway."""
        sim = self.session.sim
        if sim.world.handlers(GameContinued):
            self._queue.press(f"1:{CONTINUE}")
            self._queue.release(f"1:{CONTINUE}")
            self.session.play(self._queue.next_inputs())
        elif not (self.setup.mode.turn_based or sim.overlay or takes_clicks(sim.world)):
            self.awaited_key = "{} plays on."

    @property
    def waiting(self) -> bool:
        return bool(self.awaited_key) or (self.setup.mode.turn_based and not self.session.halted)

    @property
    def bound(self) -> Container[str]:
        return self._bound | {OVERVIEW} if self._has_overview_key else self._bound

    def touch_controls(self) -> TouchControls:
        return touch_controls(self, [self._gear[seat] for seat in self._seats if seat in self.people])

    def key_names(self) -> KeyNames:
        if (device := self.context.device) not in self._key_names:
            self._key_names[device] = names_in_force(self, device)
        return self._key_names[device]

    def buttons(self, pad: int) -> Mapping[str, str]:
        return self._page_keys.buttons(pad % self.setup.mode.players + 1, self.buttons_in_play(pad))

    def buttons_in_play(self, pad: int) -> Mapping[str, str]:
        keys = in_play(pad % self.setup.mode.players + 1, self.bindings, self._buttons)
        spare = [button for button in ("y", *BUTTONS) if button not in keys][:1]
        return keys | dict.fromkeys(spare, OVERVIEW) if self._has_overview_key else keys

    @property
    def _has_overview_key(self) -> bool:
        return has_overview_key(self.session.sim, self.bindings)

    def tune(self) -> Sound | None:
        return self.session.sim.tune()

    def ask_to_restart(self) -> None:
        sim, mode = self.session.sim, self.setup.mode
        began = self.driver.checkpoint if sim.world[Flow].checkpoints else 0
        played = (sim.tick - began) / (1 if mode.turn_based else mode.tick_rate)
        if self.session.halted or (played < WORTH_ASKING and sum(sim.scores) <= self.run.points_at_checkpoint):
            self.restart()
        else:
            what = mode.level_noun.lower() if sim.world[Flow].checkpoints else "game"
            self._cover(Question(self, f"Restart this {what}?", "Restart", "r", self.restart))

    def ask_to_leave(self) -> None:
        note = "It is kept, and you can continue it later." if self.can_be_continued else ""
        self._cover(Question(self, "Leave this game?", self.way_out, "q", self.close, note))

    # Input

    def press(self, key: str) -> None:
        self.awaited_key = ""
        ui_action = "" if self.session.halted else self._page_keys.action_of(key, is_bound=key in self._bound)
        shortcut = "" if key in self._bound or ui_action else key
        if shortcut == "r":
            self.ask_to_restart()
        elif shortcut in ("backspace", REWIND):
            self.go_back(inf)
        elif shortcut == REDO and self.setup.mode.turn_based and not self.session.halted:
            self.session.redo()
            self._grant_requests()
        elif shortcut == OVERVIEW and self._has_overview_key:
            self._cover(Overview(self.context, self.session.sim))
        elif self._has_ended and not self.setup.game.menu and shortcut not in ("escape", "p", "q"):
            (self.go_on if self.session.sim.at_checkpoint else self.restart)()
        elif shortcut not in ("escape", "p", "q", "enter"):
            self._press_in_game(key, ui_action)
        elif self.session.halted and self.setup.game.menu:
            self._show_closing()
        elif shortcut == "q":
            self.ask_to_leave()
        elif shortcut != "enter":
            self.pause()

    def pause(self) -> None:
        self._cover(Paused(self))

    def _press_in_game(self, key: str, ui_action: str) -> None:
        if key in CLICKS:
            self.notice_pointer()
        self._queue.press(key, ui_action)
        for player in self._queue.players_of(key) & self.open_seats:
            self.driver.bots.remove(player)
            self.context.tell(f"Player {player} joins.", 2)
        self._quiet_for = 0
        if self.setup.mode.turn_based and (turn := self._queue.next_turn()):
            self.session.play(turn)
            self._grant_requests()

    def hold(self, key: str) -> None:
        if self._queue.players_of(key).isdisjoint(self.open_seats):
            self._queue.hold(key)

    def strike(self, key: str) -> None:
        if key == "backspace" and key not in self._bound:
            self.go_back(0 if self.setup.mode.turn_based else TAP)
        else:
            self.press(key)
            self._queue.expect_no_release(key)

    def release(self, key: str) -> None:
        self._queue.release(key)
        if key in ("backspace", REWIND):
            self._rewind.stop()
        if key == "click" and self.setup.mode.turn_based and is_holding(self.session.sim.world, 1):
            self.session.play(self._queue.idle_turn())
            self._grant_requests()

    def notice_pointer(self) -> None:
        """A mouse that has moved only over our pages is not passed on, or it would steer for a player on the keys."""
        self._aimed_at = self.context.pointer

    def _pointer(self) -> Point | None:
        return self._aimed_at if self.setup.mode.pointer or takes_clicks(self.session.sim.world) else None

    def scroll(self, notches: int) -> None:
        self._queue.wheel += notches

    def go_back(self, seconds: float) -> None:
        """Rewinds for so long, or until the key is released. It asks first, if that would end a ranked run."""
        if not (self.setup.mode.rewind and self.session.spare_ticks):
            return
        if (self.run.standing.is_fair or self.run.is_for_a_medal) and not (self.run.is_over or self._warned):
            self._cover(Rewinding(self, self._agree_to_go_back))
            return
        self.run.keep_score()
        self.run.standing.rewound = True
        self._autosave.note_change()
        self._rewind.start(seconds)

    def _agree_to_go_back(self, seconds: float) -> None:
        self._warned = True
        self.resume()
        self.go_back(seconds)

    def interrupt(self) -> None:
        self._let_go()
        self.keep()
        is_still = self.session.sim.overlay or (self.session.halted and not self.setup.game.menu)
        if not (self.waiting or is_still):
            self.press("escape")

    def _let_go(self) -> None:
        self._queue.release_all()
        self._rewind.stop()

    # Time and the picture

    @property
    def _has_ended(self) -> bool:
        return self.session.finished and self._quiet_for > QUIET

    def advance(self, seconds: float) -> None:
        session, queue = self.session, self._queue
        if self._rewind.is_running:
            self._rewind.advance(seconds)
        elif not self.awaited_key:
            queue.viewer = self.driver.viewer
            session.advance(seconds, queue.repeat_after(seconds) if self.setup.mode.turn_based else queue.next_inputs)
            self._quiet_for += seconds
            self._autosave.poll()
            if self._requests:
                self._grant_requests()
            elif self._has_ended and self.setup.game.menu:
                self.context.settling_seconds = SETTLED - self._quiet_for
                self._show_closing()

    def view(self) -> View:
        self.session.keys = self.key_names()
        is_ours = self.setup.game.menu and self.setup.mode.status_line
        view = replace(self.session.view(), records=tuple(self._records()) if is_ours else ())
        if view.frame and view.glided and self.setup.referee:
            view = replace(view, frame=self.run.judged(view.frame), glided=self.run.judged(view.glided))
        return replace(view, notice=self.awaited_key.format(self.context.device.any_press) or self._rewind.notice)

    def _records(self) -> Iterator[Readout]:
        if par := par_of(self.setup, self.session.sim.level):
            yield Readout("Par", par)
        if best := self.run.standing.best:
            yield Readout("Best score" if par else "Best", best)  # beside a par, "Best" would read as turns
        if self._has_overview_key and self.context.device is Device.KEYBOARD:
            yield Readout("Whole level", spell_key(OVERVIEW))

    def _cover(self, page: Screen) -> None:
        self._let_go()  # the page will get the releases
        self.open(page)

    def _show_closing(self) -> None:
        self.run.keep_score()
        self._cover(Closing(self))
        standing = self.run.standing
        if self.run.is_over and standing.entry and standing.place and not self.is_signed:
            self.is_signed = True
            self.open(Initials(self, standing.entry, standing.place))
