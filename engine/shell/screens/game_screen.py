"""The course of a run on the screen: taking it up, keeping it, restarting it and leaving it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from engine.frame.frame import Frame
from engine.frame.key_names import KeyNames
from engine.game.bindings import Binding
from engine.game.setup import Setup
from engine.shell.autosave import Autosave, new_run
from engine.shell.kept_runs import slot_of
from engine.shell.run import Run
from engine.shell.screens.progress import ProgressBar
from engine.shell.screens.screen import Context, Screen
from engine.shell.session import Session
from engine.sim.driver import Driver
from engine.systems.outcome import Flow
from engine.systems.requests import Request, requests_of


class GameScreen(Screen):
    """This is all that the pages over a game see of it. `Playing` adds the input."""

    can_be_continued = True
    bindings: Sequence[Binding]

    def __init__(self, context: Context, setup: Setup, run: Run) -> None:
        """`setup` is what a restart starts. The run is a new one of that, or one that was kept."""
        super().__init__(context)
        self.setup = setup
        self.take_up(run)

    def take_up(self, run: Run) -> None:
        self.run, self.session = run, Session(run.driver, self.context.sounds)
        run.driver.on_confirmed = self._note_tick
        self._autosave = Autosave(self.context, run, slot_of(self.setup, run.day) if self.can_be_continued else None)
        self._requests: list[Request] = []
        self.is_signed = False  # the player has been asked for initials
        self.take_controls()

    @property
    def driver(self) -> Driver:
        return self.run.driver

    @property
    def way_out(self) -> str:
        return "Quit" if self.context.stack[0] is self and not self.context.host.is_page else "Back to the menu"

    @property
    def people(self) -> list[int]:
        """The seats that are played at this screen."""
        return [seat for seat in self.setup.mode.seats if seat not in self.driver.bots]

    @property
    def open_seats(self) -> set[int]:
        """The seats that a person at this screen takes from the bot by pressing one of their keys."""
        return set() if self.setup.referee else self.driver.bots

    def frame(self) -> Frame:
        """The game as it stands, for a page to lie over."""
        return self.run.judged(self.session.sim.frame(player=self.driver.viewer, keys=self.key_names()))

    def reload_bindings(self) -> None:
        self.take_controls()

    def _note_tick(self) -> None:
        self.run.note_tick()
        self._autosave.note_tick()
        self._requests += (each for each in requests_of(self.driver.confirmed.world) if each is not Request.SAVE)
        self.session.is_stopped = bool(self._requests)

    def _grant_requests(self) -> None:
        if Request.QUIT in self._requests:
            self.close()
        elif self._requests:
            self._start_anew()

    def poll(self) -> bool:
        self._autosave.poll()
        return False

    def keep(self) -> None:
        """A phone may end a page that is out of sight without a word, so this is called whenever focus is lost."""
        self.run.keep_score()
        self._autosave.save()

    def _wind_up(self) -> None:
        """Every way out of a run comes through here."""
        self.context.keep(self.driver.recording)
        self.run.keep_score()
        if (place := self.run.standing.place) and not self.is_signed and self.setup.game.menu:
            self.context.tell(f"Your score of {self.run.standing.score:,} is kept in place {place}.")

    def close(self) -> None:
        self._wind_up()
        self._autosave.save()
        super().close()

    def resume(self) -> None:
        """Comes back from under whatever pages lie over the game."""
        for screen in [each for each in self.context.stack if isinstance(each, ProgressBar)]:
            screen.close()  # which finishes a replay that it is saving
        del self.context.stack[self.context.stack.index(self) + 1 :]
        self._let_go()

    def restart(self) -> None:
        """Retries the level where there are checkpoints, and otherwise starts a new game."""
        sim = self.session.sim
        if not sim.world[Flow].checkpoints or sim.status == "won":
            self._start_anew()
            return
        if sim.at_checkpoint:
            self.context.keep(self.driver.recording)  # the win that is about to be played over
        self.run.retry()
        self._begin_level()

    def _start_anew(self) -> None:
        self._wind_up()
        self._autosave.abandon()
        self.take_up(self.next_run())
        self.resume()

    def next_run(self) -> Run:
        return new_run(self.context, self.setup, self.run.day, self.driver.bots)

    def go_on(self) -> None:
        self.run.go_on()
        self._begin_level()

    def _begin_level(self) -> None:
        self.session.begin_level()
        self._autosave.note_change()
        self.resume()

    @abstractmethod
    def take_controls(self) -> None: ...

    @abstractmethod
    def buttons_in_play(self, pad: int) -> Mapping[str, str]: ...

    @abstractmethod
    def key_names(self) -> KeyNames: ...

    @abstractmethod
    def ask_to_restart(self) -> None: ...

    @abstractmethod
    def ask_to_leave(self) -> None: ...

    @abstractmethod
    def go_back(self, seconds: float) -> None: ...

    @abstractmethod
    def _let_go(self) -> None: ...
