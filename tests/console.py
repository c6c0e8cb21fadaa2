"""The real command on a pseudo-terminal, with a screen that shows what a terminal would."""

import contextlib
import os
import re
import select
import struct
import subprocess
import sys
import time

import pyte
import pytest

PATIENCE = 30  # seconds; only a failing test waits this long
KEYS = {"enter": "\r", "escape": "\x1b", "space": " ", "backspace": "\x7f"}
KEYS |= {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}


class Console:
    def __init__(self, command, env):
        import fcntl
        import termios

        self._fcntl, self._termios = fcntl, termios
        self.command, self.env = command, env | {"TERM": "xterm-256color", "PYTHONUTF8": "1"}
        self.ours, self.theirs = os.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.game = None
        self.resize(80, 24)

    def launch(self, *arguments, errors=None, **env):
        self.game = subprocess.Popen(
            [self.command, *map(str, arguments)],
            env=self.env | env,
            stdin=self.theirs,
            stdout=self.theirs,
            stderr=errors or self.theirs,
            start_new_session=True,
        )
        return self

    def resize(self, cols, rows):
        self.screen.resize(rows, cols)
        self._fcntl.ioctl(self.ours, self._termios.TIOCSWINSZ, struct.pack("HHHH", rows, cols, 0, 0))
        return self

    def type(self, keys):
        os.write(self.ours, "".join(KEYS.get(key, key) for key in keys.split()).encode())
        return self

    def read(self, seconds=0.05):
        """What has come by the time that the link has been quiet for so long, or for a second at most."""
        data, deadline = b"", time.monotonic() + 1
        while time.monotonic() < deadline and select.select([self.ours], [], [], seconds)[0]:
            data += os.read(self.ours, 1 << 16)
            seconds = 0.005
        self.output += data
        self.stream.feed(re.sub(rb"\x1b\[[?<>]\d*u", b"", data))  # pyte does not know the kitty protocol
        return data

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def until(self, happened):
        deadline = time.monotonic() + PATIENCE
        while not happened():
            assert time.monotonic() < deadline, f"it never happened:\n{self.text}"
            self.read()
        return self

    def shows(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def exit_code(self):
        self.until(lambda: self.game.poll() is not None).read()
        return self.game.returncode

    @property
    def state(self):
        """The line's settings, and the modes that have been switched from their defaults."""
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.output))
        changed = {mode for mode, value in modes.items() if (value == b"h") != (mode in (b"7", b"25"))}
        kitty = self.output.count(b"\x1b[>") - self.output.count(b"\x1b[<u")
        return self._termios.tcgetattr(self.theirs), changed, kitty


@pytest.fixture
def console(command, no_display):
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    console = Console(command, {name: value for name, value in no_display.items() if "COLOR" not in name})
    yield console
    if console.game:
        console.game.kill()
        console.game.wait()
    for end in (console.ours, console.theirs):
        with contextlib.suppress(OSError):
            os.close(end)
