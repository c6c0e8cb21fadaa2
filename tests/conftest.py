import gc
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import engine
from engine import Binding, Game, Grid, Mode
from tests.console import console
from tests.desktop import desktop

__all__ = ["console", "desktop"]

# Hundreds of tests start the command, which would otherwise compile every module each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["ALSOFT_DRIVERS"] = "null"  # or OpenAL, where it is installed, complains of a missing sound card
gc.set_threshold(20_000)  # a worker's heap is large, and searching it as often as usual slows the suite

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and os.name != "posix":
        pytest.skip("needs POSIX")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _refuse_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip((yield), collector.config)


def _refuse_skip(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Not allowed under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def require():
    def skip_without(*programs):
        if missing := [program for program in programs if not shutil.which(program)]:
            pytest.skip(f"needs {', '.join(missing)}")

    return skip_without


@pytest.fixture(scope="session")
def command():
    """The real `playfield` command of this environment."""
    return shutil.which("playfield", path=Path(sys.executable).parent)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the player's own files."""
    monkeypatch.setenv("PLAYFIELD_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PLAYFIELD_LISTEN", "127.0.0.1")
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def utf8_pipes(monkeypatch):
    """A child process writes what the tests read, whatever the system's own encoding is."""
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")


@pytest.fixture
def no_display(home, utf8_pipes):
    """Windows and macOS need no variable to open a window, and go without one only over SSH."""
    kept = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return kept if sys.platform == "linux" else kept | {"SSH_CONNECTION": "a test"}


@pytest.fixture
def playfield(command, no_display, tmp_path):
    """Runs the command to its end, with no display and no terminal."""

    def run(*arguments, **env):
        options = {"capture_output": True, "encoding": "utf-8", "stdin": subprocess.DEVNULL, "timeout": 120}
        return subprocess.run([command, *map(str, arguments)], env=no_display | env, cwd=tmp_path, **options)

    return run


@pytest.fixture(scope="session")
def sandbox():
    """Starts an empty game of 10 x 10 cells of 10 pixels, so that only the engine's own systems run."""

    def start(*plugins, **fields):
        fields = {"grid": Grid(10, 10, 10, 10), "bindings": [Binding("go", "space", "Go")]} | fields
        return engine.start(Game("sandbox", modes=[Mode("only", plugins=plugins, **fields)]), seed=0)

    return start


@pytest.fixture(scope="session", autouse=True)
def hang_ups_reach_commands():
    """Under `nohup` the commands that tests start would inherit an ignored SIGHUP. A handler is not inherited."""
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)
