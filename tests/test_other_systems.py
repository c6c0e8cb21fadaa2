"""Windows and macOS, through stand-ins that do what pyglet's, blessed's and the systems' own code does there."""

import signal
import subprocess
import sys
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet
import pytest

from engine import signals
from engine.replay import Replay
from engine.shell.input.keys import Key
from engine.terminal import device
from engine.window.cocoa import before_cocoa_quits

pyglet.options.shadow_window = False  # which would need a display
key, KeyReader = import_module("pyglet.window.key"), import_module("engine.window.keys").KeyReader


@pytest.fixture
def cocoa(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.cocoapy", cocoa := Mock())
    return cocoa


@pytest.mark.parametrize(
    ("code", "symbol", "modifiers", "name"),
    [
        (13, None, 0, "w"),
        (19, None, 0, "2"),
        (12, key.A, 0, "a"),
        (26, key.SLASH, key.MOD_SHIFT, "/"),
        (86, key.NUM_4, 0, "left"),
    ],
)
def test_on_a_mac_a_key_with_no_symbol_goes_by_its_place(cocoa, code, symbol, modifiers, name):
    cocoa.ObjCClass().sharedApplication().currentEvent().keyCode.return_value = code
    assert KeyReader(None, "darwin").read(symbol, modifiers).name(bound={"/"}) == name


def test_quitting_on_a_mac_runs_the_last_act_first(cocoa):
    methods, done = [], []
    cocoa.ObjCSubclass().method = lambda _encoding: methods.append
    cocoa.get_selector = cocoa.get_NSString = str
    before_cocoa_quits(lambda: done.append(True))
    _, selector, notification, _ = cocoa.ObjCClass().defaultCenter().addObserver_selector_name_object_.call_args.args
    (method,) = methods
    assert (method.__name__.replace("_", ":"), notification) == (selector, "NSApplicationWillTerminateNotification")
    method(None, None)
    assert done


def test_on_windows_a_keys_place_is_its_scan_code():
    seen, symbols = [], {0x64: key.NUM_4, 0x25: key.LEFT, 0xBD: key.MINUS}

    def handle(_message, virtual_key, _details):
        seen.append(reader.read(symbols[virtual_key], 0))

    window = SimpleNamespace(_event_handlers=dict.fromkeys([0x100, 0x101, 0x104, 0x105], handle))
    reader = KeyReader(window, "win32")
    for message, virtual_key, scan_code in [
        (0x100, 0x64, 75),
        (0x101, 0x25, 75),
        (0x100, 0x25, 331),
        (0x104, 0xBD, 53),
    ]:
        window._event_handlers[message](message, virtual_key, 1 << 30 | scan_code << 16 | 1)
    assert seen == [Key("pad4", "4"), Key("pad4", "left"), Key("key 331", "left"), Key("/", "-")]
    assert reader.read(key.LSHIFT, 0) == Key("lshift", "lshift")  # which pyglet takes from raw input


def test_the_classic_windows_console_obeys_escapes_during_a_game_and_is_then_as_it_was(monkeypatch):
    console, obeyed = {"mode": 3}, []
    win32 = SimpleNamespace(
        get_console_mode=lambda _: console["mode"],
        set_console_mode=lambda _, mode: console.update(mode=mode),
        enable_vt_mode=lambda _: console.update(mode=console["mode"] | 4),
    )
    terminal = device.Device()
    monkeypatch.setitem(sys.modules, "jinxed", SimpleNamespace(win32=win32))
    monkeypatch.setitem(sys.modules, "msvcrt", Mock())
    monkeypatch.setattr(device, "sys", Mock(platform="win32"))
    monkeypatch.setattr(device, "_write", lambda _: obeyed.append(bool(console["mode"] & 4)))
    with terminal.taken_over():
        pass
    assert (obeyed, console["mode"]) == ([True, True], 3)


@pytest.mark.parametrize(("event", "is_closing"), [(0, False), (2, True), (6, True)])
def test_closing_a_windows_console_is_a_request_to_end(monkeypatch, event, is_closing):
    monkeypatch.setattr(signals, "sys", SimpleNamespace(platform="win32", exit=(codes := []).append))
    monkeypatch.setattr(signals, "ctypes", windows := Mock(WINFUNCTYPE=lambda *_: lambda function: function))
    monkeypatch.setattr(signals, "time", Mock())
    with signals.Ending():
        handle, _ = windows.windll.kernel32.SetConsoleCtrlHandler.call_args.args
        assert handle(event) == is_closing
    assert codes == [128 + signal.SIGTERM] * is_closing


FROM_C = """import ctypes, pyglet.clock
from engine.cli import main
call = pyglet.clock.Clock.call_scheduled_functions
pyglet.clock.Clock.call_scheduled_functions = lambda *all: ctypes.CFUNCTYPE(ctypes.c_bool)(lambda: call(*all))()
main()
"""
FAULTS = ["plugin.system(Phase.THINK, every=3)(lambda world: 1 / 0)"]
FAULTS += ["plugin.readout('Odds')(lambda world: 1 // (world[Clock].tick < 3))"]


@pytest.mark.parametrize("fault", FAULTS, ids=["in a tick", "in a picture"])
def test_a_fault_is_reported_even_where_handlers_are_called_from_c(desktop, tmp_path, home, fault):
    (tmp_path / "mod.py").write_text(f"from engine import *\nplugin = Plugin('mine')\n{fault}", "utf-8")
    desktop.command = sys.executable
    desktop.launch("-c", FROM_C, "play", "snake", "--mod", tmp_path / "mod.py")
    desktop.xdotool("key Return")
    assert (desktop.game.wait(60), 'mod.py", line 3' in desktop.game.stderr.read()) == (1, True)
    (saved,) = (home / "replays").iterdir()
    assert Replay(saved).header.ticks == 2


def test_a_name_that_the_outputs_encoding_lacks_is_still_reported(command, no_display, tmp_path):
    (level := tmp_path / "уровень.toml").write_text('game = "maze"\nmap = "P.F"', "utf-8")
    result = subprocess.run(
        [command, "check", level], env=no_display | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert (result.returncode, b"The level is sound" in result.stdout) == (0, True)
