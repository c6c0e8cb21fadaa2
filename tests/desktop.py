"""The real command in a window, on an X server of our own."""

import os
import subprocess
import sys
import time

import pytest
from PIL import ImageGrab

PATIENCE = 30  # seconds; only a failing test waits this long


class Desktop:
    def __init__(self, display, command, env):
        self.display, self.command, self.env = display, command, env | {"DISPLAY": display}
        self.game = None

    def run(self, *words):
        return subprocess.run(list(map(str, words)), env=self.env, capture_output=True, encoding="utf-8").stdout

    def xdotool(self, line):
        return self.run("xdotool", *line.split())

    def launch(self, *arguments):
        self.xdotool("mousemove 2 2")  # with no window manager, keys go to the window under the pointer
        self.game = subprocess.Popen([self.command, *arguments], env=self.env, stderr=subprocess.PIPE, encoding="utf-8")
        self.until(lambda: self.window and len(self.screenshot().getcolors(1 << 24)) > 3)

    @property
    def window(self):
        return self.xdotool("search --onlyvisible --name Playfield").strip()

    @property
    def size(self):
        geometry = dict(line.split("=") for line in self.xdotool(f"getwindowgeometry --shell {self.window}").split())
        return int(geometry.get("WIDTH", 1)), int(geometry.get("HEIGHT", 1))

    def screenshot(self):
        return ImageGrab.grab((0, 0, *self.size), xdisplay=self.display)

    def until(self, happened):
        deadline = time.monotonic() + PATIENCE
        while not happened():
            assert self.game.poll() is None, self.game.stderr.read()
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.05)


@pytest.fixture
def desktop(require, command, no_display):
    if sys.platform != "linux":
        pytest.skip("needs X11")  # on a Mac the window would open on the real screen, even with Xvfb there
    require("Xvfb", "xdotool", "xprop")
    reading, writing = os.pipe()
    arguments = ["Xvfb", "-displayfd", str(writing), "-noreset", "-screen", "0", "1100x740x24"]
    with subprocess.Popen(arguments, pass_fds=[writing], stderr=subprocess.DEVNULL) as server:
        os.close(writing)
        with os.fdopen(reading, encoding="utf-8") as announcement:
            desktop = Desktop(f":{announcement.readline().strip()}", command, no_display)
        yield desktop
        if desktop.game:
            desktop.game.kill()
            desktop.game.communicate()
        server.terminate()
