"""Rewind, undo and retry."""

from collections import deque

from engine.ecs import Clock, Snapshot
from engine.errors import PlayfieldError
from engine.input.inputs import Inputs
from engine.sim.recording import Recording
from engine.sim.simulation import Simulation
from engine.systems.outcome import Died

REWIND_SECONDS = 30
GAP, GAP_IN_REWIND = 180, 30  # ticks between snapshots; close ones are made only where a player is going back
ENTITIES_PER_TICK = 10  # a crowded world's snapshots are further apart, which bounds their memory and their cost


class History:
    """Keeps every input and an occasional snapshot, and goes back by replaying from the nearest one."""

    def __init__(self, sim: Simulation, recording: Recording | None = None, checkpoint: Snapshot | None = None) -> None:
        """A game that is continued brings its recording, and perhaps its last checkpoint."""
        self.sim, self.recording = sim, Recording(sim) if recording is None else recording
        self.deaths: list[int] = []  # their ticks
        now = sim.tick, sim.snapshot()
        self._checkpoint = (_tick_of(checkpoint), checkpoint) if checkpoint else now
        self._snapshots: deque[tuple[int, Snapshot]] = deque([now])
        if checkpoint and sim.setup.mode.turn_based:
            self._snapshots.appendleft(self._checkpoint)
        self.earliest = self._snapshots[0][0]  # the earliest tick to go back to

    @property
    def checkpoint(self) -> int:
        """The tick that `retry` goes back to."""
        return self._checkpoint[0]

    @property
    def at_checkpoint(self) -> Snapshot:
        return self._checkpoint[1]

    def play(self, inputs: Inputs) -> None:
        """One tick, which stops at a checkpoint."""
        sim, mode = self.sim, self.sim.setup.mode
        self.recording.play(inputs, go_on=False)
        if any(isinstance(event, Died) for event in sim.world.events):
            self.deaths.append(sim.tick)
        self._snapshot_after(GAP)
        if not mode.turn_based:
            self.earliest = max(self.earliest, sim.tick - REWIND_SECONDS * mode.tick_rate)
            while len(self._snapshots) > 1 and self._snapshots[1][0] <= self.earliest:
                self._snapshots.popleft()

    def _snapshot_after(self, gap: int) -> None:
        latest, snapshot = self._snapshots[-1]
        if self.sim.tick - latest >= max(gap, snapshot.entities.restless // ENTITIES_PER_TICK):
            self._snapshots.append((self.sim.tick, self.sim.snapshot()))

    def go_on(self) -> None:
        """Passes the checkpoint that the game waits at, if it does. There is no way back over one."""
        if self.sim.at_checkpoint:
            self.sim.go_on()
            self._checkpoint = (self.sim.tick, self.sim.snapshot())
            self.earliest, self._snapshots = self.sim.tick, deque([self._checkpoint])

    def retry(self) -> None:
        """Goes back to the last checkpoint, or to the start."""
        self.earliest, self._snapshots = self._checkpoint[0], deque([self._checkpoint])
        self.go_to(self.earliest)

    def back_out(self) -> None:
        """After a fault, goes back one tick. If that state is faulty too, goes to the last sound snapshot."""
        try:
            self.go_to(self.recording.first_tick + len(self.recording) - 1)
        except PlayfieldError:
            self.go_to(self._snapshots[-1][0])

    def go_to(self, tick: int) -> None:
        """Goes back to a tick, or as near to it as it can, and forgets what came after."""
        tick = max(tick, self.earliest)
        self.recording.cut(tick - self.recording.first_tick)
        self.deaths = [death for death in self.deaths if death <= tick]
        while self._snapshots[-1][0] > tick:
            self._snapshots.pop()
        start, snapshot = self._snapshots[-1]
        self.sim.restore(snapshot)
        for each in range(start, tick):
            self.sim.play(self.recording[each - self.recording.first_tick], go_on=False)
            self._snapshot_after(GAP_IN_REWIND)


def _tick_of(snapshot: Snapshot) -> int:
    clock = snapshot.resources[Clock]
    assert isinstance(clock, Clock)
    return clock.tick
