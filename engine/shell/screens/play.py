"""A game in play."""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import replace
from datetime import date
from math import inf

from engine.frame.frame import Readout
from engine.game.bindings import Binding
from engine.game.setup import Setup
from engine.input.players import owner_of
from engine.media.sound import Sound
from engine.render.view import View
from engine.shell.input.help import OVERVIEW, spell_key
from engine.shell.input.input_queue import InputQueue
from engine.shell.input.pad import BUTTONS, in_play
from engine.shell.ranking import Standing, level_key, table_of
from engine.shell.results import par_of, results_of
from engine.shell.rewind import TAP, Rewind
from engine.shell.screens.game_pages import Closing, GameScreen, Paused
from engine.shell.screens.initials import Initials
from engine.shell.screens.key_list import controls_in_force
from engine.shell.screens.overview import Overview, has_overview_key
from engine.shell.screens.progress import ProgressBar
from engine.shell.screens.questions import Question, Rewinding
from engine.shell.screens.screen import Context, Screen
from engine.shell.session import Session
from engine.sim.driver import Driver, LocalDriver
from engine.space.position import Point
from engine.systems.outcome import Flow

QUIET = 0.5  # seconds without a key before the closing page, or a player who is still firing would answer it
WORTH_ASKING = 10  # seconds or turns of play, from which a restart asks first


class Playing(GameScreen):
    def __init__(self, context: Context, game: Setup | Driver, day: date | None = None) -> None:
        super().__init__(context)
        self.day = day
        self._pointer: Point | None = None
        self.take_up(game if isinstance(game, Driver) else LocalDriver.starting(game))

    def take_up(self, driver: Driver) -> None:
        self.setup, self.session = driver.sim.setup, Session(driver, self.context.sounds)
        driver.on_confirmed = self._note_tick
        self.standing = Standing(self.context.scores, driver.confirmed, self.day, counts=self.counts)
        self.results = ()
        self.take_controls()
        self._rewind = Rewind(self.session)
        self._quiet_for = 0.0  # seconds since a key of the game's
        self._signed = self._warned = False
        self._score_at_checkpoint = driver.sim.score

    def take_controls(self) -> None:
        self.bindings, self._buttons = controls_in_force(self.context, self.setup.game, self.setup.mode)
        self._queue = InputQueue(self.setup.mode, self.bindings, self.context.sticks)
        self.point(self._pointer)

    @property
    def waiting(self) -> bool:
        return self.setup.mode.turn_based and not self.session.halted

    @property
    def bound(self) -> Container[str]:
        keys = {key for binding in self.bindings for key in binding.keys}
        return keys | {OVERVIEW} if self._has_overview_key else keys

    @property
    def peoples_bindings(self) -> list[Binding]:
        return [each for each in self.bindings if any(owner_of(it)[0] not in self.driver.bots for it in each.actions)]

    def buttons(self, pad: int) -> Mapping[str, str]:
        keys = in_play(pad % self.setup.mode.players + 1, self.bindings, self._buttons)
        spare = [button for button in ("y", *BUTTONS) if button not in keys][:1]
        return keys | dict.fromkeys(spare, OVERVIEW) if self._has_overview_key else keys

    @property
    def _has_overview_key(self) -> bool:
        return has_overview_key(self.session.sim, self.bindings)

    def tune(self) -> Sound | None:
        return self.session.sim.tune()

    # What the player has earned

    def _note_tick(self) -> None:
        """A result is saved on the tick that it comes, so that nothing the player does next can lose it."""
        self.standing.note()
        sim, scores = self.driver.confirmed, self.context.scores
        is_solved = self.session.halted and sim.world[Flow].checkpoints and sim.status != "lost"
        self.results = results_of(sim, self.driver.checkpoint) if is_solved else ()
        if is_solved and self.counts:
            game, level = level_key(self.setup, sim.level)
            with self.context.reporting():
                scores.solve(game, level)
                scores.keep_results(table_of(self.setup), level, self.results)
        if self.session.halted:
            self._keep_score()

    def _keep_score(self) -> None:
        with self.context.reporting():
            self.standing.save(self.context.initials)

    def _wind_up(self) -> None:
        """Every way out of a game comes through here."""
        self.context.keep(self.driver.recording)
        self._keep_score()
        if (place := self.standing.place) and not self._signed:
            self.context.tell(f"Your score of {self.standing.score:,} is kept in place {place}.")

    def close(self) -> None:
        self._wind_up()
        super().close()

    # Starting again

    def resume(self) -> None:
        """Comes back from under whatever pages lie over it."""
        for screen in [each for each in self.context.stack if isinstance(each, ProgressBar)]:
            screen.close()  # which finishes a replay that it is saving
        del self.context.stack[self.context.stack.index(self) + 1 :]
        self._let_go()

    def restart(self) -> None:
        """Retries the level where there are checkpoints, and otherwise starts a new game."""
        sim, history = self.session.sim, self.driver.history
        if history and sim.world[Flow].checkpoints and sim.status != "won":
            self._keep_score()
            if sim.at_checkpoint:
                self.context.keep(self.driver.recording)  # the win that is about to be played over
            history.retry()
            self.session.begin_level()
            self.standing.rewound = self.standing.rewound_at_checkpoint
        else:
            self._wind_up()
            self.take_up(LocalDriver.starting(self.setup, self.driver.bots))
        self.resume()

    def ask_to_restart(self) -> None:
        sim, mode = self.session.sim, self.setup.mode
        played = (sim.tick - self.driver.checkpoint) / (1 if mode.turn_based else mode.tick_rate)
        if self.session.halted or (played < WORTH_ASKING and sim.score <= self._score_at_checkpoint):
            self.restart()
        else:
            what = mode.level_noun.lower() if sim.world[Flow].checkpoints else "game"
            self._cover(Question(self, f"Restart this {what}?", "Restart", "r", self.restart))

    def ask_to_leave(self) -> None:
        self._cover(Question(self, "Leave this game?", self.way_out, "q", self.close))

    def go_on(self) -> None:
        self.session.go_on()
        self.standing.rewound_at_checkpoint, self._score_at_checkpoint = self.standing.rewound, self.session.sim.score
        self.resume()

    # Input

    def press(self, key: str) -> None:
        if key == "r":
            self.ask_to_restart()
        elif key == "backspace":
            self._go_back(inf)
        elif key == OVERVIEW and self._has_overview_key:
            self._cover(Overview(self.context, self.session.sim))
        elif key not in ("escape", "p", "q", "enter"):
            self._queue.press(key)
            for player in self._queue.players_of(key) & self.driver.bots:
                self.driver.bots.remove(player)
                self.context.tell(f"Player {player} joins.", 2)
            self._quiet_for = 0
            if self.setup.mode.turn_based and (turn := self._queue.next_turn()):
                self.session.play(turn)
        elif self.session.halted:
            self._show_closing()
        elif key == "q":
            self.ask_to_leave()
        elif key != "enter":
            self._cover(Paused(self))

    def hold(self, key: str) -> None:
        if self._queue.players_of(key).isdisjoint(self.driver.bots):
            self._queue.hold(key)

    def strike(self, key: str) -> None:
        if key == "backspace":
            self._go_back(0 if self.setup.mode.turn_based else TAP)
        else:
            self.press(key)
            self._queue.expect_no_release(key)

    def _go_back(self, seconds: float) -> None:
        """Rewinds for so long, or until the key is released. It asks first, if that would end a ranked run."""
        sim = self.session.sim
        if not self.session.spare_ticks:
            return
        is_final = sim.status == "won" or (sim.status == "lost" and not sim.world[Flow].checkpoints)
        if self.standing.is_fair and not (is_final or self._warned):
            self._cover(Rewinding(self, self._agree_to_go_back))
            return
        self._keep_score()
        self.standing.rewound = True
        self._rewind.start(seconds)

    def _agree_to_go_back(self, send: Callable[[str], None]) -> None:
        self._warned = True
        self.resume()
        send("backspace")

    def release(self, key: str) -> None:
        self._queue.release(key)
        if key == "backspace":
            self._rewind.stop()

    def point(self, pointer: Point | None) -> None:
        """Eighths of a pixel are finer than anyone aims, and keep a resting mouse still while the view scrolls."""
        self._pointer = pointer and (round(pointer[0] * 8) / 8, round(pointer[1] * 8) / 8)
        self._queue.pointer = self._pointer if self.setup.mode.pointer else None

    def scroll(self, notches: int) -> None:
        self._queue.wheel += notches

    def interrupt(self) -> None:
        self._let_go()
        self._keep_score()  # a phone may end a page that is out of sight, without a word
        if not self.waiting:
            self.press("p")

    def _let_go(self) -> None:
        self._queue.release_all()
        self._rewind.stop()

    # Time and the picture

    def advance(self, seconds: float) -> None:
        session, queue = self.session, self._queue
        if self._rewind.is_running:
            self._rewind.advance(seconds)
            return
        queue.viewer = self.driver.viewer
        session.advance(seconds, queue.repeat_after(seconds) if self.setup.mode.turn_based else queue.next_inputs)
        self._quiet_for += seconds
        if session.finished and self._quiet_for > QUIET:
            self._show_closing()

    def advance_unseen(self, seconds: float) -> None:
        if not self.driver.pauses:
            self.session.advance(seconds, None if self.setup.mode.turn_based else self._queue.next_inputs)

    def view(self) -> View:
        return replace(self.session.view(), records=tuple(self._records()), notice=self._rewind.notice)

    def _records(self) -> Iterator[Readout]:
        if par := par_of(self.setup, self.session.sim.level):
            yield Readout("Par", par)
        if best := self.standing.best:
            yield Readout("Best score" if par else "Best", best)  # or it would read as turns
        if self._has_overview_key:
            yield Readout("Whole level", spell_key(OVERVIEW))

    def _cover(self, page: Screen) -> None:
        self._let_go()  # the page will get the releases
        self.open(page)

    def _show_closing(self) -> None:
        self._keep_score()
        self._cover(Closing(self))
        sim, standing = self.session.sim, self.standing
        if self.is_over and standing.entry and standing.place and not self._signed:
            self._signed = True
            self.open(Initials(self.context, standing.entry, standing.place, standing.score, sim.frame()))
