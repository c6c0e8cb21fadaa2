"""The game that a player sees: it runs ahead of the confirmed one, on a guess at the others' input."""

from collections import deque
from collections.abc import Callable
from math import ceil

from engine.ecs import Entity, Prefab
from engine.input.inputs import IDLE, Inputs
from engine.net.cues import Cues
from engine.net.timeline import Seats
from engine.sim.simulation import Simulation
from engine.space.position import Point, Position, Static

MOST_FRAMES = 4  # that a correction may take, after the frame on which it begins


class Guess:
    """A correction is played on a spare game, which then takes the place of `sim`.

    So a slow machine can spread a correction over a few frames, and show the old guess moving meanwhile.
    """

    def __init__(self, confirmed: Simulation, cues: Cues) -> None:
        self._confirmed, self._cues = confirmed, cues
        self.sim, self._spare = Simulation(confirmed.setup), Simulation(confirmed.setup)
        self.sim.restore(confirmed.snapshot())
        self.ticks: deque[Seats] = deque()  # the inputs that are guessed for each tick after the confirmed one
        self.corrections = 0
        self._to_replay: deque[Seats] = deque()  # on the spare game
        self._frames_spent: int | None = None  # on the correction, if one is under way

    @property
    def is_being_corrected(self) -> bool:
        return self._frames_spent is not None

    def play(self, seats: Seats) -> None:
        self.ticks.append(seats)
        if self.is_being_corrected:
            self._to_replay.append(seats)
        if self.sim.status == "playing":
            self.sim.play(with_bots(self.sim, seats))
            if not self.is_being_corrected:  # or else the spare game gives this tick's cues
                self._cues.note(self.sim, self.corrections)

    def roll_back(self, ticks: deque[Seats]) -> None:
        """Begins a correction, from the confirmed game through these ticks."""
        self._spare.restore(self._confirmed.snapshot())
        self.ticks, self._to_replay, self._frames_spent = ticks, deque(ticks), 0

    def correct(self, has_time: Callable[[], bool]) -> dict[Entity, Point]:
        """One frame's part of a correction. At its end, returns the way back for each thing that it has moved."""
        if self._frames_spent is None:
            return {}
        spare, waiting = self._spare, len(self._to_replay)
        least = ceil(waiting / (MOST_FRAMES + 1 - self._frames_spent)) if self._frames_spent else 0
        self._frames_spent += 1
        while self._to_replay and spare.status == "playing":
            if waiting - len(self._to_replay) >= least and not has_time():
                return {}
            spare.play(with_bots(spare, self._to_replay.popleft()))
            if spare.tick > self._confirmed.tick:  # the confirmed game may have passed this tick meanwhile
                self._cues.note(spare, self.corrections + 1)
        before, after = _places(self.sim), _places(spare)
        self.sim, self._spare, self._frames_spent, self.corrections = spare, self.sim, None, self.corrections + 1
        moved = ((key[0], before.get(key, now), now) for key, now in after.items())
        return {entity: (old[0] - now[0], old[1] - now[1]) for entity, old, now in moved if old != now}


def with_bots(sim: Simulation, seats: Seats) -> Inputs:
    """Every client runs the bot for itself, and gets the same input from the same state."""
    bots = [seat for seat, given in enumerate(seats, 1) if given is None] if sim.setup.mode.bot else []
    return sim.with_bots(tuple(given or IDLE for given in seats), bots)


def _places(sim: Simulation) -> dict[tuple[Entity, Prefab | None], Point]:
    """After a correction a number may belong to another thing, so the prefab is part of each key."""
    world = sim.world
    return {(it, world.maybe(it, Prefab)): (at.x, at.y) for it, (at,) in world.query(Position, without=(Static,))}
