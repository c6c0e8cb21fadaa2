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

# A correction may wait a frame before it begins, and spend one on restoring the state. Then it has so many more.
REPLAY_FRAMES = 4


class Guess:
    """A correction is played on a spare game, which then takes the place of `sim`.

    So a slow machine can spread a correction over a few frames, and show the old guess moving meanwhile.
    """

    def __init__(self, confirmed: Simulation, cues: Cues) -> None:
        self._confirmed, self._cues = confirmed, cues
        self.sim, self._spare = Simulation(confirmed.setup), Simulation(confirmed.setup)
        if confirmed.tick:  # at the start, a restore would lose the opening's sounds and effects
            self.sim.restore(confirmed.snapshot())
        self.ticks: deque[Seats] = deque()  # the inputs that are guessed for each tick after the confirmed one
        self.corrections = 0
        self.is_in_doubt = False  # something has been heard since the last correction began
        self._is_wrong = False  # a confirmed tick has differed from its guess
        self._is_overtaken = False  # the confirmed game is ahead of `sim`, as after a hidden tab
        self._has_waited = False  # the last frame had no time to begin a correction
        self._to_replay: deque[Seats] = deque()  # on the spare game
        self._frames_spent: int | None = None  # on the correction, if one is under way

    def play(self, seats: Seats) -> None:
        """During a correction, the tick's sounds and effects come from the spare game."""
        self.ticks.append(seats)
        if self._frames_spent is not None:
            self._to_replay.append(seats)
        if self.sim.status == "playing":
            self.sim.play(with_bots(self.sim, seats))
            if self._frames_spent is None:
                self._cues.note(self.sim, self.corrections)

    def confirm(self, seats: Seats) -> None:
        """The oldest guessed tick has turned out to have these inputs."""
        self._is_overtaken |= not self.ticks
        self._is_wrong |= not self.ticks or self.ticks.popleft() != seats
        self.is_in_doubt = True

    def correct(
        self, best_ticks: Callable[[], deque[Seats]], has_time: Callable[[], bool] | None
    ) -> dict[Entity, Point]:
        """Does one frame's part of a correction, if one is needed. With no `has_time`, it does the whole.

        When a correction ends, it returns each moved entity's offset from its new place to its old one.
        """
        has_time = None if self._is_overtaken else has_time
        self._has_waited = bool(has_time and not (self._has_waited or has_time()))
        if self.is_in_doubt and (has_time is None or (self._frames_spent is None and not self._has_waited)):
            if (ticks := best_ticks()) != self.ticks or self._is_wrong:
                self._spare.restore(self._confirmed.snapshot())
                self.ticks, self._to_replay, self._frames_spent = ticks, deque(ticks), 0
            self.is_in_doubt = self._is_wrong = self._is_overtaken = False
        if self._frames_spent is None:
            return {}
        self._replay(self._frames_spent, has_time or (lambda: True))
        return {} if self._to_replay else self._show_the_spare()

    def _replay(self, frames_spent: int, has_time: Callable[[], bool]) -> None:
        """Plays this frame's equal share of the ticks that are left, and more of them while there is time."""
        spare, left = self._spare, len(self._to_replay)
        may_leave = left - ceil(left / (REPLAY_FRAMES + 1 - frames_spent)) if frames_spent else left
        while self._to_replay and (len(self._to_replay) > may_leave or has_time()):
            seats = self._to_replay.popleft()
            if spare.status == "playing":
                spare.play(with_bots(spare, seats))
                if spare.tick > self._confirmed.tick:  # the confirmed game may have given this tick's cues meanwhile
                    self._cues.note(spare, self.corrections + 1)
        self._frames_spent = frames_spent + 1

    def _show_the_spare(self) -> dict[Entity, Point]:
        before, after = _places(self.sim), _places(self._spare)
        self.sim, self._spare = self._spare, self.sim
        self._frames_spent, self.corrections = None, self.corrections + 1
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
