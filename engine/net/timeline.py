"""Each seat's input on each tick, worked out from the changes that a client has heard of."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from engine.input.inputs import Input
from engine.net.messages import MOST_ACTIONS

Seats = tuple[Input | None, ...]  # one for each player. None is the bot
Entry = tuple[int, int, Input | None]  # a tick, a seat, and that seat's input from then on


def sustained(given: Input | None) -> Input | None:
    """An input as it goes on from one tick to the next: held, but not pressed again."""
    if given and (given.pressed or given.wheel or given.repressed):
        return replace(given, pressed=(), wheel=0, repressed=())
    return given


class Timeline:
    def __init__(self, players: int, tick: int) -> None:
        self.tick = tick  # the last that has been taken
        self._standing: Seats = (None,) * players
        self._coming: list[Entry] = []

    def add(self, tick: int, seat: int, given: Input | None) -> None:
        if tick <= self.tick:  # it led to the state that this client started from
            self._standing = (*self._standing[: seat - 1], sustained(given), *self._standing[seat:])
        else:
            self._coming.append((tick, seat, given))

    def take(self) -> Seats:
        """The next tick's inputs, which the relay has confirmed."""
        seats = next(self.ahead(()))
        self.tick, self._standing = self.tick + 1, tuple(map(sustained, seats))
        self._coming = [entry for entry in self._coming if entry[0] > self.tick]
        return seats

    def ahead(self, unanswered: Iterable[Entry]) -> Iterator[Seats]:
        """A guess at each coming tick: everyone goes on as they were last heard of, this player as they have sent."""
        by_tick, standing = defaultdict(list), self._standing
        for tick, seat, given in (*self._coming, *unanswered):
            by_tick[tick].append((seat, given))
        for tick in count(self.tick + 1):
            if tick not in by_tick:
                yield standing
                continue
            seats = list(standing)
            for seat, given in by_tick[tick]:
                seats[seat - 1] = _merged(seats[seat - 1], given)
            yield tuple(seats)
            standing = tuple(map(sustained, seats))

    def last_of(self, seat: int) -> Entry:
        """The latest change that is known of a seat."""
        coming = (entry for entry in reversed(self._coming) if entry[1] == seat)
        return next(coming, (self.tick, seat, self._standing[seat - 1]))


def _merged(earlier: Input | None, later: Input | None) -> Input | None:
    """Late changes can land on one tick, and then no press may be lost."""
    if not (earlier and later and (earlier.pressed or earlier.wheel or earlier.repressed)):
        return later
    pressed, repressed = (*earlier.pressed, *later.pressed), (*earlier.repressed, *later.repressed)
    return replace(
        later, pressed=pressed[:MOST_ACTIONS], wheel=earlier.wheel + later.wheel, repressed=repressed[:MOST_ACTIONS]
    )
