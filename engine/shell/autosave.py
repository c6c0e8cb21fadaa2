"""Keeps a run that is played live: the run itself for Continue, and the resources that outlast it."""

from dataclasses import replace
from datetime import date
from time import monotonic

from engine.ecs.state import clone
from engine.errors import PlayfieldError
from engine.game.setup import Setup
from engine.shell.kept_runs import keep_run, open_run, slot_of
from engine.shell.ranking import why_unranked
from engine.shell.run import Run
from engine.shell.saved_resources import read_saved, write_saved
from engine.shell.screens.screen import Context
from engine.sim.driver import LocalDriver
from engine.sim.history import History
from engine.systems.outcome import Died
from engine.systems.requests import Request, requests_of
from engine.userdata.saves import SaveSlot, set_aside

EVERY = 20  # seconds at most between a change and its save
SOON = 3  # the same, once a saved resource has changed


class Autosave:
    def __init__(self, context: Context, run: Run, slot: SaveSlot | None) -> None:
        """With no `slot` the run cannot be continued, and only the saved resources are kept."""
        self._context, self._run, self._slot = context, run, slot
        self._sim = run.driver.confirmed
        self._kinds = self._sim.setup.saved_kinds if run.is_live else []
        self._written = clone(self._resources())
        self._saved_at, self._saved_tick = monotonic(), self._sim.tick
        self._is_stale = False  # the game has changed since the last save

    def _resources(self) -> list[object]:
        return [self._sim.world[kind] for kind in self._kinds]

    def note_tick(self) -> None:
        """A death is saved at once, so that killing the program cannot take it back."""
        self._is_stale, world = True, self._sim.world
        has_died = any(type(event) is Died for event in world.events)
        if has_died or self._sim.has_halted or Request.SAVE in requests_of(world):
            self.save()

    def note_change(self) -> None:
        """The game has gone back in time, or on past a checkpoint."""
        self._is_stale = True

    def poll(self) -> None:
        """Goes by the clock or by the game's own time, whichever has run further. A waiting game has no time."""
        played = (self._sim.tick - self._saved_tick) / self._sim.setup.mode.tick_rate
        waited = max(monotonic() - self._saved_at, played)
        if self._is_stale and (waited > EVERY or (waited > SOON and self._resources() != self._written)):
            self.save()

    def save(self) -> None:
        if not self._is_stale:
            return
        self._is_stale, self._saved_at, self._saved_tick = False, monotonic(), self._sim.tick
        self._run.keep_score()
        if (resources := self._resources()) != self._written:
            with self._context.reporting():
                write_saved(self._sim.setup, resources)
                self._written = clone(resources)
        recording = self._run.driver.recording
        if self._slot and recording.finished == len(recording):  # a tick that raised has left the state half changed
            with self._context.reporting():
                if self._run.is_over:
                    self._slot.discard()
                else:
                    keep_run(self._run, self._slot)

    def abandon(self) -> None:
        """The player has given the run up for a new one."""
        slot, self._slot = self._slot, None
        self.save()
        if slot:
            with self._context.reporting():
                slot.discard()


def with_stored_resources(context: Context, setup: Setup) -> Setup:
    with context.reporting():
        return replace(setup, saved=read_saved(setup))
    return replace(setup, saved=())


def new_run(context: Context, setup: Setup, day: date | None = None, bots: set[int] | None = None) -> Run:
    driver = LocalDriver.starting(with_stored_resources(context, setup), bots)
    return Run(context, driver, day, counts=not why_unranked(setup))


def continued_run(context: Context, setup: Setup, day: date | None = None) -> Run:
    """Raises if the kept run cannot be opened, and leaves its file as it is."""
    run, serial = open_run(context, setup, slot := slot_of(setup, day))
    sim = run.driver.confirmed
    if slot.is_spent(serial) and run.counts and sim.setup.mode.score != "hidden":
        context.tell("This save has been played before, so further points do not count for the high scores.")
    with context.reporting():
        slot.spend(serial)
    if sim.at_checkpoint:
        run.go_on()
    elif sim.status == "lost" and not run.is_over:
        run.retry()
    # Another mode may have changed a saved resource since. The run takes that up, and its replay starts from here.
    if changed := [each for each in with_stored_resources(context, sim.setup).saved if each != sim.world[type(each)]]:
        for resource in changed:
            sim.world.set(resource)
        run.driver = LocalDriver(History(sim), run.driver.bots)
    return run


def clear_slot(context: Context, setup: Setup, day: date | None = None) -> None:
    """Makes room for a new run. A kept one that cannot be opened is set aside, since a later version may open it."""
    if (slot := slot_of(setup, day)).is_kept:
        with context.reporting():
            try:
                open_run(context, setup, slot)
            except PlayfieldError as error:
                raise PlayfieldError(f"{error} It is kept as {set_aside(slot.path)}.") from None
            slot.discard()
