"""The way back through a game."""

from engine.play.simulation import Simulation
from engine.systems.controls import Input

TICKS_PER_SNAPSHOT = 32


class History:
    """Keeps every input and an occasional snapshot, and goes back by replaying from the nearest one."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self._inputs: list[Input] = []
        self._snapshots = [sim.snapshot()]

    def __len__(self) -> int:
        return len(self._inputs)

    def record(self, given: Input) -> None:
        """Call it after each tick, with that tick's input."""
        self._inputs.append(given)
        if len(self._inputs) % TICKS_PER_SNAPSHOT == 0:
            self._snapshots.append(self._sim.snapshot())

    def go_back(self, ticks: int) -> None:
        del self._inputs[max(len(self._inputs) - ticks, 0) :]
        latest = len(self._inputs) // TICKS_PER_SNAPSHOT
        del self._snapshots[latest + 1 :]
        self._sim.restore(self._snapshots[latest])
        for given in self._inputs[latest * TICKS_PER_SNAPSHOT :]:
            self._sim.play(given)
