"""A round of an online match. It sets no high score, cannot go back, and never stands still."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil

from engine.frame.frame import Frame, Readout
from engine.frame.own_mark import with_own_mark
from engine.input.players import Player
from engine.net.online_driver import OnlineDriver
from engine.render.view import View
from engine.shell.input.touch import TouchControls
from engine.shell.party import Party
from engine.shell.run import Run
from engine.shell.screens.controls import touch_controls
from engine.shell.screens.online_pages import MatchMenu, RoundOver
from engine.shell.screens.play import Playing
from engine.shell.screens.questions import Question
from engine.shell.screens.screen import Context


class OnlinePlay(Playing):
    can_be_continued = False

    def __init__(self, context: Context, party: Party, driver: OnlineDriver, leave: Callable[[], None]) -> None:
        super().__init__(context, driver.sim.setup, Run(context, driver, counts=False, is_live=False))
        self._party, self._online, self._leave = party, driver, leave
        self._seated = self._others()

    @property
    def way_out(self) -> str:
        return "Leave the match"

    @property
    def open_seats(self) -> set[int]:
        return set()

    def touch_controls(self) -> TouchControls:
        controls = touch_controls(self, [self._gear[self._online.seat]] if self._online.seat else [])
        extras = [("Menu" if label == "Pause" else label, key) for label, key in controls.extras]
        return replace(controls, extras=extras)

    def pause(self) -> None:
        self._cover(MatchMenu(self, self._party))

    def ask_to_restart(self) -> None:
        self.pause()

    def restart(self) -> None:
        self._show_closing()

    def go_on(self) -> None:
        self._show_closing()

    def ask_to_leave(self) -> None:
        ends_it = "The relay runs here, so the match ends for everyone." if self._party.depends_on_us else ""
        self._cover(Question(self, "Leave the match?", "Leave", "q", self.close, ends_it))

    def go_back(self, seconds: float) -> None:
        self.context.tell("There is no going back in an online game.", 2)

    def interrupt(self) -> None:
        self._let_go()

    def close(self) -> None:
        self._leave()

    def end(self) -> None:
        """The lobby stays, for the next round."""
        super().close()

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        self._tell_who_comes_and_goes()
        self._notice_a_stop()

    def advance_unseen(self, seconds: float) -> None:
        self.session.advance(seconds, None if self.setup.mode.turn_based else self._queue.next_inputs)
        self._notice_a_stop()

    def _notice_a_stop(self) -> None:
        """An ending takes the place of any page but its own."""
        is_over = self._online.has_stopped or (self.session.finished and self is not self.context.stack[-1])
        if is_over and self in self.context.stack:
            self._show_closing()

    def _grant_requests(self) -> None:
        """The game has asked to quit or to start anew. One player's choice must not close the others' programs."""
        self._show_closing()

    def _show_closing(self) -> None:
        if not any(isinstance(screen, RoundOver) for screen in self.context.stack):
            self.resume()
            self._cover(page := RoundOver(self, self._party))
            if self._online.has_stopped:
                page.save_replay()

    def _others(self) -> set[int]:
        client = self._party.client
        return {each.seat for each in client.members if each.seat and not client.is_me(each)}

    def _tell_who_comes_and_goes(self) -> None:
        before, self._seated = self._seated, self._others()
        for seat in before ^ self._seated:
            self.context.tell(f"Player {seat} {'has left' if seat in before else 'joins'}.", 3)

    def frame(self) -> Frame:
        return self._marked(super().frame())

    def _marked(self, frame: Frame) -> Frame:
        players = self.session.sim.world.query(Player)
        return with_own_mark(frame, {entity for entity, (player,) in players if player.number == self._online.seat})

    def view(self) -> View:
        view, seat = super().view(), self._online.seat
        return replace(
            view,
            frame=view.frame and self._marked(view.frame),
            glided=view.glided and self._marked(view.glided),
            records=(Readout("You", f"P{seat}" if seat else "watch"),) if self.setup.mode.status_line else (),
            notice=self._notice(),
        )

    def _notice(self) -> str:
        if self._party.client.is_reconnecting:
            return "The connection is lost. Trying again..."
        if seconds := ceil(self._online.countdown):
            who = f"You are player {self._online.seat}." if self._online.seat else "You are watching."
            return f"{who} Starting in {seconds}..."
        return ""
