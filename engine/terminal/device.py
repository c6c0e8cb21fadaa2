"""The terminal itself: taken over, written to without stalling the game, and always given back as it was."""

import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

from blessed import Terminal

from engine.terminal import ansi
from engine.terminal.canvas import Canvas


class Device:
    def __init__(self) -> None:
        # Without styling, blessed does not question the terminal at the start, and wait for one that is mute.
        self.terminal = Terminal(force_styling=None)
        self.reports_releases = False
        self.stop_wanted = False
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._shown: Canvas | None = None

    @property
    def size(self) -> tuple[int, int]:
        """Asked for each time, because Windows has no signal for a resize. A terminal may not know its own."""
        return self.terminal.width or 80, self.terminal.height or 24

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Raw, so that Ctrl-Z comes as a key and the terminal is given back before the user's shell wakes."""
        handlers = dict.fromkeys(("SIGTERM", "SIGHUP", "SIGQUIT"), _exit) | {"SIGTSTP": self._want_stop}
        with ExitStack() as undo:
            for name, handler in handlers.items():
                if number := getattr(signal, name, None):
                    undo.callback(signal.signal, number, signal.signal(number, handler))
            undo.enter_context(self.terminal.raw())
            undo.callback(self._give_back)
            self._send(ansi.ENTER + ansi.ASK_FOR_RELEASES)
            yield

    def _want_stop(self, _number: int, _frame: object) -> None:
        self.stop_wanted = True

    def _give_back(self) -> None:
        with suppress(OSError, EOFError):  # it may be gone
            self._send(ansi.STOP_RELEASES * self.reports_releases + ansi.LEAVE).result()
            while self.terminal.kbhit(0.03):  # reports that were on their way would land in the user's shell
                self.terminal.getch(decode_latin1=True)
        self.reports_releases, self._shown = False, None

    def stop(self) -> None:
        """Stops the whole job, as Ctrl-Z would have, until `fg`."""
        self.stop_wanted = False
        if sys.platform != "win32":
            os.kill(0, signal.SIGTSTP)

    def ask_for_releases(self) -> None:
        if not self.reports_releases:
            self.reports_releases = True
            self._send(ansi.REPORT_RELEASES)

    @property
    def busy(self) -> bool:
        """The link is still taking the last picture."""
        return self._writing is not None and not self._writing.done()

    def show(self, canvas: Canvas) -> None:
        if text := ansi.changes(self._shown, canvas):
            self._send(text)
        self._shown = canvas

    def forget_picture(self) -> None:
        self._shown = None

    def _send(self, text: str) -> Future[None]:
        self._writing = self._writer.submit(_write, text)
        return self._writing


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


def _exit(number: int, _frame: object) -> None:
    sys.exit(128 + number)
