"""Turns a signal that would end the program into a request, so that nothing is lost on the way out."""

import ctypes
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Timer
from typing import Any

ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
PATIENCE = 2  # seconds for a request to be noticed. After that the game must be stuck in a loop


@contextmanager
def handling(names: tuple[str, ...], handler: Callable[[int], object]) -> Iterator[None]:
    """Handles those of the named signals that this system has. Under `nohup` a hang-up stays ignored."""
    with ExitStack() as undo:
        for number in filter(None, (getattr(signal, name, None) for name in names)):
            if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:
                undo.callback(signal.signal, number, signal.signal(number, lambda number, _: handler(number)))
        yield


class _Signalled(BaseException):
    """Raised by a signal. Like KeyboardInterrupt, it passes every handler that reports a game's errors."""


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Makes each signal that ends a program run the `finally` blocks first, as Ctrl-C does, to remove partial files."""

    def unwind(number: int) -> None:
        raise _Signalled(number)

    try:
        with handling(tuple(name for name in ENDINGS if name != "SIGINT"), unwind):
            yield
    except _Signalled as signalled:
        sys.exit(128 + signalled.args[0])


class Ending:
    """In this block, a signal in ENDINGS only sets `code`. The game's loop should then stop, and the block exits."""

    def __init__(self) -> None:
        self.code = 0
        self._undo, self._overdue = ExitStack(), False

    def __enter__(self) -> "Ending":
        self._undo.enter_context(handling(ENDINGS, self._note))
        if sys.platform == "win32":
            _console_handlers.append(_outlast_the_console())
        return self

    def __exit__(self, kind: type | None, *_: object) -> None:
        self._undo.close()
        if self.code and kind is None:
            sys.exit(self.code)

    def _note(self, number: int) -> None:
        if self._overdue:
            sys.exit(self.code)
        if not self.code:
            self.code = 128 + number
            self._undo.callback((timer := Timer(PATIENCE, self._insist, [number])).cancel)
            timer.start()

    def _insist(self, number: int) -> None:
        self._overdue = True
        signal.raise_signal(number)


_console_handlers: list[object] = []  # Windows holds only their addresses


def _outlast_the_console() -> object:
    """When its console is closed, Windows ends a program as soon as this handler returns, or after five seconds."""
    windows: Any = ctypes

    def handle(event: int) -> bool:
        if is_closing := event >= 2:  # the console's close button, logging off or shutting down
            signal.raise_signal(signal.SIGTERM)
            time.sleep(5)
        return is_closing

    handler = windows.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
    windows.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return handler
