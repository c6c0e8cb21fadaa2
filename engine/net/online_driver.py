"""Plays a round of a match: ahead of the relay on a guess, and behind it on what is confirmed."""

import zlib
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from itertools import islice

from engine.frame.key_names import KeyNames
from engine.game.setup import Setup
from engine.input.inputs import Input, Inputs
from engine.media.sound import Sound
from engine.net import messages as said
from engine.net.cues import CONFIRMED, Cues
from engine.net.guess import Guess, with_bots
from engine.net.timeline import Entry, Seats, Timeline, sustained
from engine.saves.archive import MOST_IN_ONE_PART, refusing_damage
from engine.saves.state import encode_snapshot
from engine.sim.driver import Driver
from engine.sim.recording import Recording
from engine.sim.simulation import Simulation
from engine.space.arithmetic import clamp
from engine.systems.cues import Effect

# In seconds.
LONGEST_GUESS = 0.75  # past the last confirmed tick. Then the game stands still until the relay is heard again
MOST_INPUT_DELAY = 0.034  # by which a player's own input is held back, so that others need to guess less
MOST_BEHIND = 4
FRAME_BUDGET = 0.004  # for confirming and correcting. After it, the rest of a correction waits for the next frame
CHECKSUM_EVERY = 1
TURNS_CHECKSUM_EVERY = 0.1  # at most, or the others' quick turns would make this client flood the relay
AIM_EVERY = 0.05  # between changes of only the pointer or the sticks
STEERING = 0.1  # the part by which the game runs fast or slow, to keep to the relay's clock
MOST_CAUGHT_UP = 120  # confirmed ticks in one frame


class OnlineDriver(Driver):
    def __init__(
        self, setup: Setup, started: said.Started, send: Callable[[said.Message], None], stopwatch: Callable[[], float]
    ) -> None:
        super().__init__()
        self.round, self._zero, self._send, self._stopwatch = started.round, started.zero, send, stopwatch
        setup = replace(setup.with_players(started.players), seed=started.seed)
        self.confirmed, self._mode = Simulation(setup), setup.mode
        if started.state:
            with refusing_damage("match"):
                self.confirmed.load_state(zlib.decompressobj().decompress(started.state, MOST_IN_ONE_PART))
        self.recording = Recording(self.confirmed)
        self.seat: int | None = None  # None for a watcher
        self.last_tick: int | None = None  # where a headless player stops
        self.settled = self._settled_at_first = started.confirmed  # the last tick that the relay has confirmed
        self.has_stopped = False  # the players' games have diverged
        self._timeline = Timeline(setup.mode.players, self.confirmed.tick)
        self._unanswered: deque[tuple[int, Input | None]] = deque()  # changes that were sent, with their ticks
        self._cues = Cues(setup.mode.tick_rate, turn_based=setup.mode.turn_based)
        self._guess = Guess(self.confirmed, self._cues)
        self.sim = self._guess.sim
        self._place = self._target = float(self.confirmed.tick)  # in ticks: where `sim` is, and where it should be
        self._delay = 0  # ticks
        self._sent: Input | None = None
        self._sent_for = 0  # the tick of that input
        self._now = self._reported_at = 0.0  # by the relay's clock
        self._reported = self.confirmed.tick  # the last tick whose checksum was sent
        for change in started.changes:
            self._add(change)

    def is_ours(self, seat: int) -> bool:
        return self.seat in (seat, None)

    @property
    def viewer(self) -> int | None:
        return self.seat if self._mode.own_views else None

    @property
    def has_halted(self) -> bool:
        return self.confirmed.status != "playing" or self.has_stopped

    @property
    def guessed(self) -> int:
        """The tick that the guess has reached. `sim` may have stopped before it, at an ending."""
        return self.confirmed.tick + len(self._guess.ticks)

    # What the relay says

    def take_seat(self, seat: int | None) -> None:
        """The seats of a rematch are told before its start, and this round may not have them all."""
        seat = seat if seat in self._mode.seats else None
        if seat != self.seat:
            self.seat, self._sent, self._guess.is_in_doubt = seat, None, True
            self._unanswered.clear()

    def hear(self, change: said.Changed) -> None:
        if change.seat == self.seat and change.input is not None and self._unanswered:
            self._unanswered.popleft()
        elif change.seat == self.seat and not self._unanswered:
            self._sent = None  # the bot has the seat, so the next input is sent even if it is the same
        self._add(change)

    def _add(self, change: said.Changed) -> None:
        if change.seat <= self._mode.players:
            given = None if change.input is None else said.as_received(change.input, self._mode)
            self._timeline.add(change.tick, change.seat, given)
            self._guess.is_in_doubt = True

    def steer(self, relay_time: float, lead: float) -> None:
        """The guess runs so far ahead of the relay that this player's input gets there just in time."""
        rate, self._now = self._mode.tick_rate, relay_time
        self._delay = int(min(lead, MOST_INPUT_DELAY) * rate)
        self._target = (relay_time + lead - self._zero) * rate - self._delay + 0.5

    @property
    def countdown(self) -> float:
        """The seconds until the round starts."""
        return 0 if self._mode.turn_based else max(-self._target / self._mode.tick_rate, 0)

    @property
    def is_far_behind(self) -> bool:
        """A fresh state would be quicker than playing on. What this driver began behind by does not count."""
        is_playing = self.confirmed.status == "playing" and self.last_tick is None and not self.has_stopped
        behind = self.settled - max(self.confirmed.tick, self._settled_at_first)
        return is_playing and behind > MOST_BEHIND * self._mode.tick_rate

    def state(self) -> said.State | None:
        """The confirmed game, for a newcomer. None if it is too large."""
        content = zlib.compress(encode_snapshot(self.confirmed.snapshot(), self.confirmed.setup), 1)
        return said.State(self.round, self.confirmed.tick, content) if len(content) <= said.MOST_BYTES else None

    # Confirming and correcting

    def catch_up(self) -> None:
        """Plays the ticks that are confirmed, and corrects the guess if it has turned out wrong."""
        confirmed, guess, deadline = self.confirmed, self._guess, self._stopwatch() + FRAME_BUDGET
        goal = min(
            self.settled, confirmed.tick + MOST_CAUGHT_UP, self.settled if self.last_tick is None else self.last_tick
        )
        while confirmed.tick < goal and confirmed.status == "playing" and not self.has_stopped:
            guess.confirm(seats := self._timeline.take())
            self._confirm(seats)
        if self._mode.turn_based and abs(self._now - self._reported_at) >= TURNS_CHECKSUM_EVERY:
            self._report()
        may_wait = not (self._mode.turn_based or self.has_halted)
        self.displaced |= guess.correct(self._best_ticks, (lambda: self._stopwatch() < deadline) if may_wait else None)
        self.sim, self.corrections = guess.sim, guess.corrections

    def _best_ticks(self) -> deque[Seats]:
        """The inputs for the ticks that have been guessed, by all that is known now."""
        length = len(self._unanswered) if self._mode.turn_based else len(self._guess.ticks)
        is_playing = self.confirmed.status == "playing"
        return deque(islice(self._timeline.ahead(self._own_changes()), length if is_playing else 0))

    def _confirm(self, seats: Seats) -> None:
        sim = self.confirmed
        self.bots = {seat for seat, given in enumerate(seats, 1) if given is None}
        with self.recording.leading_to_faults():
            self.recording.play(with_bots(sim, seats))
            self._cues.note(sim, CONFIRMED)
        is_due = not self._mode.turn_based and sim.tick % (CHECKSUM_EVERY * self._mode.tick_rate) == 0
        if is_due or sim.status != "playing":
            self._report()
        self.on_confirmed()

    def _report(self) -> None:
        if self.confirmed.tick > self._reported:
            self._reported, self._reported_at = self.confirmed.tick, self._now
            self._send(said.Checksum(self.round, self._reported, self.confirmed.checksum()))

    def _own_changes(self) -> list[Entry]:
        """Those that the relay has not answered, at the ticks where it will most likely put them."""
        if self.seat is None:
            return []
        earliest = max(self.settled + 1, self._timeline.last_of(self.seat)[0])
        if self._mode.turn_based:
            return [(self.settled + turn, self.seat, given) for turn, (_, given) in enumerate(self._unanswered, 1)]
        return [(max(tick, earliest), self.seat, given) for tick, given in self._unanswered]

    # Playing on

    def due(self, seconds: float) -> int:
        if self._mode.turn_based:
            return min(super().due(seconds), 1) if not self._unanswered else 0  # a held key waits for each answer
        rate, step = self._mode.tick_rate, seconds * self._mode.tick_rate
        error = self._target - self._place - step
        self._place += step + (error if abs(error) > rate / 4 else clamp(error, -STEERING * step, STEERING * step))
        furthest = self.confirmed.tick + max(int(LONGEST_GUESS * rate), 2)
        self.owed = self._place % 1 if self.guessed <= self._place + 1 and self._place < furthest else 0.99
        return max(min(int(self._place), furthest) - self.guessed, 0)

    def play(self, people: Inputs) -> None:
        """Any key at this screen plays this player's seat, whichever player it is usually bound to."""
        if self.has_stopped or (self.seat is None and self._mode.turn_based):
            return
        if self.seat:
            self._offer(replace(reduce(Input.joined, people), own_view=self.viewer is not None))
        ahead = islice(self._timeline.ahead(self._own_changes()), len(self._guess.ticks), None)
        self._guess.play(next(ahead))

    def _offer(self, given: Input) -> None:
        """Sends the input if it differs from what the others already take it to be."""
        sent, tick = said.to_send(given, self._mode.sticks), self.guessed + 1 + self._delay
        given = said.as_received(sent, self._mode)
        if (before := sustained(self._sent)) and not self._mode.turn_based:
            is_too_soon = tick - self._sent_for < AIM_EVERY * self._mode.tick_rate * max(self._mode.players / 3, 1)
            unaimed = replace(given, pointer=before.pointer, screen_pointer=before.screen_pointer, sticks=before.sticks)
            if given == before or (is_too_soon and unaimed == before):
                return
        self._sent, self._sent_for = given, max(tick, self._sent_for)
        self._unanswered.append((self._sent_for, given))
        self._send(said.Change(self.round, self._sent_for, sent))

    def go_on(self) -> None:
        """Online, a game passes each checkpoint by itself."""

    def take_cues(self, keys: KeyNames | None = None) -> tuple[list[Sound], list[Effect]]:
        self._cues.keys = keys
        return self._cues.take()
