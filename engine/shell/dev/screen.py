"""A game under `--dev`: it reloads when a file is saved, survives a fault, and has an inspector."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import inf

from engine.errors import sentence
from engine.game.bindings import GAME_KEYS
from engine.game.setup import Setup
from engine.input.inputs import Inputs
from engine.loader.faults import describe_fault
from engine.render.view import View
from engine.shell.autosave import with_stored_resources
from engine.shell.dev.inspector import Inspector
from engine.shell.dev.project import Project
from engine.shell.dev.reload import play_again
from engine.shell.input.pad import REWIND
from engine.shell.run import Run
from engine.shell.screens.menu import Item, Menu
from engine.shell.screens.play import Playing
from engine.shell.screens.progress import ProgressBar
from engine.shell.screens.screen import Context, Screen
from engine.sim.driver import LocalDriver
from engine.sim.recording import GameFaultError
from engine.space.position import Point


def start_developing(context: Context, project: Project) -> Screen:
    try:
        return Developing(context, project)
    except Exception as error:
        if not (project.paths and all(path.exists() for path in project.paths)):
            raise  # there is no file to mend
        return AwaitingAFix(context, project, _describe(error))


class AwaitingAFix(Menu):
    """Stands in for a game that does not start, until a save makes it start."""

    title = "It does not start"
    hint = "Save a file to try again"

    def __init__(self, context: Context, project: Project, fault: str) -> None:
        super().__init__(context)
        self._project, self._fault = project, fault

    def text(self) -> tuple[str, ...]:
        return (self._fault,)

    def items(self) -> list[Item]:
        return [Item("Quit", self.close)]

    def poll(self) -> bool:
        if changed := self._project.has_changed():
            try:
                self.context.stack[:] = [Developing(self.context, self._project)]
            except Exception as error:
                self._fault = _describe(error)
        return changed


class Developing(Playing):
    can_be_continued = False

    def __init__(self, context: Context, project: Project) -> None:
        self._project = project
        self._inspector, self._inspecting = Inspector(), False
        self._frozen = False
        self._undone: list[Inputs] = []  # the inputs that stepping back took away, for stepping on
        self._last_good: Setup | None = None
        self._last_view = View()
        self.setup, self.context = project.load(), context
        super().__init__(context, self.setup, self._first_run())
        context.tell("Save a file to reload it. In a window, F1 opens the inspector.")

    def _first_run(self, bots: set[int] | None = None) -> Run:
        driver = LocalDriver.starting(with_stored_resources(self.context, self.setup), bots)
        return Run(self.context, driver, counts=False)

    def next_run(self) -> Run:
        return self._first_run(self.driver.bots)

    def take_up(self, run: Run) -> None:
        assert run.driver.history
        super().take_up(run)
        self._history = run.driver.history
        run.driver.sim.world.time_systems(self._inspector.stopwatch)

    @property
    def waiting(self) -> bool:
        return self._frozen or super().waiting

    # Reloading

    def poll(self) -> bool:
        super().poll()
        if changed := self._project.has_changed():
            self._start_replaying(self._project.load, "Reloaded.")
        return changed

    def _start_replaying(self, load: Callable[[], Setup], done: str, seconds: float = 3) -> None:
        self._frozen |= self.context.stack[-1] is not self and not isinstance(self.context.stack[-1], ProgressBar)
        self.resume()
        self.open(ProgressBar(self.context, "Replaying", self._replay(load, done, seconds), self._last_view))

    def _replay(self, load: Callable[[], Setup], done: str, seconds: float) -> Iterator[float]:
        """Takes up the other version only if all goes well."""
        try:
            setup = load()
            new, doomed = yield from play_again(self._history, setup)
            new.sim.frame()
        except Exception as error:
            self.context.tell(f"{_describe(error)} The last good version is still running.", inf)
            return
        self._last_good = None if setup is self._last_good else self.setup
        self.setup = setup  # which may have no seed, so that a restart is a new game
        self.take_up(Run(self.context, LocalDriver(new, self.driver.bots), counts=False))
        self._frozen |= doomed
        self.context.tell(f"{done} The change causes a death just ahead." if doomed else done, seconds)

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """After a fault in play, goes back to the version before, or else to the tick before."""
        try:
            yield
        except Exception as error:
            self._history.back_out()
            if good := self._last_good:
                self._start_replaying(lambda: good, f"{_describe(error)} The last good version is running.", inf)
            else:
                self._frozen = True
                self.context.tell(_describe(error), inf)

    # Inspecting

    def press(self, key: str) -> None:
        with self._surviving():
            if key == "f1":
                self._inspecting = not self._inspecting
            elif key in ("f2", "f3", "f4"):
                self._frozen = key != "f2" or not self._frozen
                if key != "f2":
                    self._step(forward=key == "f4")
            elif key == "click" and self._inspecting and self.context.pointer:
                corner = self.session.sim.frame(player=self.driver.viewer).corner
                self._inspector.choose(self.session.sim.world, corner, self.context.pointer)
            elif key in (*GAME_KEYS, "escape", REWIND) or ":" in key:
                thawing, self._frozen = self._frozen, False
                if not (thawing and key in ("p", "escape") and key not in self.bound):
                    super().press(key)
            if not self._frozen:
                self._undone.clear()

    def _step(self, *, forward: bool) -> None:
        history = self._history
        if forward:
            bots, self.driver.bots = self.driver.bots, set()  # an undone input holds what the bots did
            self.session.play(self._undone.pop() if self._undone else history.sim.with_bots(history.sim.idle, bots))
            self.driver.bots = bots
        elif history.sim.tick > history.earliest:
            self._undone.append(history.recording[history.sim.tick - 1])
            self.session.go_back(1)

    def _pointer(self) -> Point | None:
        return None if self._inspecting else super()._pointer()

    def interrupt(self) -> None:
        """Freezes the game with no pause page, so that a creator can see the board while editing."""
        self._let_go()
        self._frozen = not self.setup.mode.turn_based

    def advance(self, seconds: float) -> None:
        if not self._frozen:
            with self._surviving():
                super().advance(seconds)

    def view(self) -> View:
        with self._surviving():
            self._last_view = super().view()
        sim, view = self.session.sim, self._last_view
        if self._inspecting:
            view = replace(
                view, inspection=self._inspector.inspect(sim.world, view.frame.corner if view.frame else (0, 0))
            )
        if self._frozen:
            view = replace(view, notice=f"Paused at tick {sim.tick}. Enter goes on, F3 steps back and F4 forward.")
        return view


def _describe(error: Exception) -> str:
    return sentence(describe_fault(error.error if isinstance(error, GameFaultError) else error))
