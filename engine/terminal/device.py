"""Sets the terminal's modes, writes to it without stalling the game, and always restores it."""

import os
import signal
import sys
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from typing import Literal

from blessed import Terminal

from engine.signals import handling
from engine.terminal import ansi
from engine.terminal.canvas import Canvas

# Each picture ends with a query, and the answer is its receipt. Buffered writes would hide a slow link.
MOST_UNANSWERED = 3
RECEIPT_PATIENCE = 10  # seconds, after which the receipts are taken to be lost


class Device:
    def __init__(self, set_title: str = "") -> None:
        """`set_title` is the sequence that names the terminal while it is taken over."""
        self._enter = ansi.SAVE_TITLE + set_title + ansi.ENTER if set_title else ansi.ENTER
        self._leave = ansi.RESTORE_TITLE + ansi.LEAVE if set_title else ansi.LEAVE
        # With styling, blessed would query the terminal at the start, and wait if the terminal never answers.
        self.terminal = Terminal(force_styling=None)
        self.reports_releases = False
        self.wanted: Literal["stop", "retake"] | None = None  # what a key or a signal has asked for
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._shown: Canvas | None = None
        self._answers = False
        self._unanswered: deque[float] = deque()  # the time at which each receipt was asked for

    @property
    def size(self) -> tuple[int, int]:
        """Read on each call, because Windows has no signal for a resize.

        A terminal that reports 0 counts as 80 x 24.
        """
        return self.terminal.width or 80, self.terminal.height or 24

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Uses raw mode, so that Ctrl-Z comes as a key and the terminal is restored before the user's shell wakes."""
        with ExitStack() as undo:
            undo.enter_context(handling(("SIGTSTP", "SIGCONT"), self._note_job_control))
            undo.enter_context(_escapes_on())
            raw = ExitStack()
            raw.enter_context(self.terminal.raw())
            undo.callback(self._give_back, raw)
            self._send(self._enter + ansi.OFFER_RELEASES + ansi.ASK_FOR_RECEIPT)
            yield

    def _note_job_control(self, number: int) -> None:
        """Only records the signal, since the signal may come in the middle of a write."""
        self.wanted = "stop" if signal.Signals(number).name == "SIGTSTP" else "retake"

    def _give_back(self, raw: ExitStack) -> None:
        with suppress(Exception), raw:  # the terminal may be gone, and termios has an error class of its own
            self._send(ansi.STOP_RELEASES * self.reports_releases + self._leave).result()
            # Drain the reports that are still on their way, or they would land in the user's shell.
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
        """Whether the terminal is still receiving earlier pictures."""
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


@contextmanager
def _escapes_on() -> Iterator[None]:
    """The classic Windows console prints escape sequences until it is told to obey them."""
    with ExitStack() as undo:
        if sys.platform == "win32":
            import msvcrt

            from jinxed import win32

            console = msvcrt.get_osfhandle(sys.stdout.fileno())
            undo.callback(win32.set_console_mode, console, win32.get_console_mode(console))
            win32.enable_vt_mode(console)
        yield


def _write(text: str) -> None:
    """Bypasses Python's buffer. Text left there for a terminal that has gone would fail again at exit."""
    with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
        stream.write(text.encode())
