"""The terminal itself: taken over, written to without stalling the game, and always given back as it was."""

import os
import signal
import sys
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from math import inf
from typing import Literal

from blessed import Terminal

from engine.terminal import ansi
from engine.terminal.canvas import Canvas

# Each picture ends with a query, whose answer is its receipt. Writes alone cannot show a slow link, which buffers them.
MOST_UNANSWERED = 3
RECEIPT_PATIENCE = 10  # seconds, after which the receipts are taken to be lost

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")


class Device:
    def __init__(self) -> None:
        # Without styling, blessed does not question the terminal at the start, and wait for one that is mute.
        self.terminal = Terminal(force_styling=None)
        self.reports_releases = False
        self.wanted: Literal["stop", "retake"] | int | None = None  # by a key or a signal; a number is an exit code
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._shown: Canvas | None = None
        self._deadline = inf  # by which it should have ended
        self._answers = False
        self._unanswered: deque[float] = deque()  # when each was asked for

    @property
    def size(self) -> tuple[int, int]:
        """Asked for each time, because Windows has no signal for a resize. A terminal may not know its own."""
        return self.terminal.width or 80, self.terminal.height or 24

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Raw, so that Ctrl-Z comes as a key and the terminal is given back before the user's shell wakes."""
        with ExitStack() as undo:
            for name in (*_ENDINGS, "SIGTSTP", "SIGCONT"):
                if number := getattr(signal, name, None):
                    undo.callback(signal.signal, number, signal.signal(number, self._note_signal))
            raw = ExitStack()
            raw.enter_context(self.terminal.raw())
            undo.callback(self._give_back, raw)
            self._send(ansi.ENTER + ansi.OFFER_RELEASES + ansi.ASK_FOR_RECEIPT)
            yield

    def _note_signal(self, number: int, _frame: object) -> None:
        """Only notes it: raising here could strike in the middle of a write, or of giving the terminal back."""
        name = signal.Signals(number).name
        if name in _ENDINGS:
            if time.monotonic() > self._deadline:
                sys.exit(128 + number)  # asked again, so the game must be stuck
            self.wanted, self._deadline = 128 + number, min(self._deadline, time.monotonic() + 1)
        elif not isinstance(self.wanted, int):
            self.wanted = "stop" if name == "SIGTSTP" else "retake"

    def _give_back(self, raw: ExitStack) -> None:
        with suppress(Exception), raw:  # the terminal may be gone, and termios has an error class of its own
            self._send(ansi.STOP_RELEASES * self.reports_releases + ansi.LEAVE).result()
            # Reports that are on their way would land in the user's shell.
            heard = ""
            while self.terminal.kbhit(1 if heard.count(ansi.RECEIPT) < len(self._unanswered) else 0.03):
                heard += self.terminal.getch(decode_latin1=True)
        self.reports_releases, self._shown = False, None
        self._unanswered.clear()

    def stop(self) -> None:
        """Stops the whole job, as Ctrl-Z would have, until `fg`."""
        if sys.platform != "win32":
            os.kill(0, signal.SIGTSTP)

    def accept_releases(self) -> None:
        if not self.reports_releases:
            self.reports_releases = True
            self._send(ansi.REPORT_RELEASES)

    def note_receipt(self) -> None:
        self._answers = True
        if self._unanswered:
            self._unanswered.popleft()

    @property
    def busy(self) -> bool:
        """The link is still taking earlier pictures."""
        if self._unanswered and time.monotonic() - self._unanswered[0] > RECEIPT_PATIENCE:
            self._unanswered.clear()
        return len(self._unanswered) >= MOST_UNANSWERED or (self._writing is not None and not self._writing.done())

    def show(self, canvas: Canvas) -> None:
        if text := ansi.changes(self._shown, canvas):
            self._send(text + ansi.ASK_FOR_RECEIPT * self._answers)
            self._unanswered.extend([time.monotonic()] * self._answers)
        self._shown = canvas

    def forget_picture(self) -> None:
        self._shown = None

    def _send(self, text: str) -> Future[None]:
        self._writing = self._writer.submit(_write, text)
        return self._writing


def _write(text: str) -> None:
    """Bypasses Python's buffer. Text left there for a terminal that has gone would fail again at exit."""
    with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
        stream.write(text.encode())
