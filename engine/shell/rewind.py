"""Going back in time while Backspace is down."""

from engine.shell.input.input_queue import REPEAT_DELAY
from engine.shell.session import Session

SPEED = 2  # seconds of play for each second of rewinding
TAP = 0.25  # the seconds that one press rewinds for, where no release will come


class Rewind:
    def __init__(self, session: Session) -> None:
        self._session, self._mode = session, session.sim.setup.mode
        self._left = self._gone = 0.0  # seconds

    @property
    def is_running(self) -> bool:
        return self._left > 0

    def start(self, seconds: float) -> None:
        """Takes back one tick at once, and goes on for so long."""
        self._left, self._gone = seconds, 0
        self._session.go_back(1)

    def stop(self) -> None:
        self._left = 0

    def advance(self, seconds: float) -> None:
        self._left, self._gone = self._left - seconds, self._gone + seconds
        self._session.advance(seconds, None)
        if not self._mode.turn_based or self._gone > REPEAT_DELAY:
            self._session.rewind(seconds * SPEED)

    @property
    def notice(self) -> str:
        if not self.is_running or self._mode.turn_based:
            return ""
        return f"◀◀ Rewinding. {self._session.spare_ticks / self._mode.tick_rate:.0f} s to go back on."
