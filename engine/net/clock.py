"""A client's estimate of the relay's time, and of how long its messages take to get there."""

from collections import deque

SAMPLES = 16
PING_EVERY, AT_FIRST = 0.4, 0.1  # seconds


class RelayClock:
    def __init__(self) -> None:
        self._samples: deque[tuple[float, float]] = deque(maxlen=SAMPLES)  # a round trip, and the offset that it gave
        self._pinged_at = float("-inf")

    @property
    def is_set(self) -> bool:
        return bool(self._samples)

    def is_time_to_ping(self, now: float) -> bool:
        if is_due := now - self._pinged_at >= (PING_EVERY if len(self._samples) >= 4 else AT_FIRST):
            self._pinged_at = now
        return is_due

    def note(self, sent_at: float, relay_time: float, now: float) -> None:
        self._samples.append((max(now - sent_at, 0), relay_time - (sent_at + now) / 2))

    def relay_time(self, now: float) -> float:
        """The quickest round trip has had the least time to go astray, so its offset is the truest."""
        return now + min(self._samples)[1]

    @property
    def round_trip(self) -> float:
        """The usual one."""
        return sorted(self._samples)[len(self._samples) // 2][0] if self._samples else 0

    @property
    def lead(self) -> float:
        """The seconds that a message may take to the relay, when it is slow. The rare very slow ones are left out."""
        trips = sorted(trip for trip, _ in self._samples)
        return min(trips[len(trips) * 7 // 8], trips[len(trips) // 2] + 0.1) - trips[0] / 2
