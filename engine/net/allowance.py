"""How much a client may send: a steady rate, and a burst for what a stall has held up."""

MESSAGES_A_SECOND, BURST = 150, 600


class Allowance:
    def __init__(self, now: float) -> None:
        self._left, self._counted_at = float(BURST), now

    def spend(self, messages: float, now: float) -> bool:
        """False if that was more than the client had left."""
        self._left = min(self._left + (now - self._counted_at) * MESSAGES_A_SECOND, BURST) - messages
        self._counted_at = now
        return self._left >= 0
