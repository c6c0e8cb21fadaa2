"""One game of a match, as the relay sees it: a clock, the changes of input, and a state for those who come late."""

from collections.abc import Iterable

from engine.net.messages import Changed, Offer, SentInput, Started, encode

COUNTDOWN = 2.0  # seconds from Start to the first tick
FURTHEST_AHEAD = 2.0  # seconds by which a change may be early
CHECKSUMS_KEPT = 64


class Round:
    def __init__(self, offer: Offer, number: int, seed: int, players: int, now: float) -> None:
        self._offer, self.number, self.seed, self.players = offer, number, seed, players
        self.zero, self.confirmed = now + COUNTDOWN, 0
        self.state, self.state_tick, self.state_time = b"", 0, now
        self.changes: list[Changed] = []  # since the state, and each seat's last one before that
        self.backlog = 0  # the bytes of those changes, as they are sent
        self.latest: dict[int, Changed] = {}  # by seat
        self.diverged_at: int | None = None
        self._checksums: dict[int, str] = {}  # by tick

    def seat_people(self, seats: Iterable[int]) -> None:
        """These seats start idle. Any other starts with the bot."""
        self.latest = {seat: Changed(seat, 0, SentInput()) for seat in seats}
        self.changes = list(self.latest.values())

    def change(self, seat: int, tick: int, given: SentInput | None) -> Changed:
        """Moves a late change to the next open tick. In a turn-based game each change is a tick, confirmed at once."""
        if self._offer.turn_based:
            tick = self.confirmed + 1
            self.confirmed += given is not None
        else:
            earliest = max(self.confirmed + 1, self.latest[seat].tick if seat in self.latest else 0)
            tick = max(min(tick, self.confirmed + int(FURTHEST_AHEAD * self._offer.tick_rate) + 1), earliest)
        self.latest[seat] = changed = Changed(seat, tick, given)
        self.changes.append(changed)
        self.backlog += len(encode(changed))
        return changed

    def is_the_bots(self, seat: int) -> bool:
        return seat not in self.latest or self.latest[seat].input is None

    def confirm(self, now: float) -> bool:
        """Confirms the ticks whose time has come. True if there were any."""
        before = self.confirmed
        if not self._offer.turn_based and self.diverged_at is None:
            self.confirmed = max(int((now - self.zero) * self._offer.tick_rate), before)
        return self.confirmed > before

    def keep_state(self, tick: int, content: bytes, now: float) -> None:
        """The changes that led to the state are no longer needed."""
        if self.state_tick <= tick <= self.confirmed:
            earlier = {each.seat: each for each in self.changes if each.tick <= tick}
            self.changes = [*earlier.values(), *(each for each in self.changes if each.tick > tick)]
            self.backlog = len(encode(self.changes))
            self.state, self.state_tick, self.state_time = content, tick, now

    def agrees(self, tick: int, checksum: str, *, is_a_players: bool) -> bool:
        """The first player to report a tick sets its checksum. A watcher sets none, and so cannot stop the game."""
        if is_a_players and tick <= self.confirmed:
            self._checksums.setdefault(tick, checksum)
            if len(self._checksums) > CHECKSUMS_KEPT:
                del self._checksums[next(iter(self._checksums))]
        return self._checksums.get(tick, checksum) == checksum

    def started(self) -> Started:
        return Started(self.number, self.seed, self.players, self.zero, self.state, self.changes, self.confirmed)
