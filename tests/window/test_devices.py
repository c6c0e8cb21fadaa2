"""Sound and gamepads, on stand-in devices. pyglet needs a display to import its media, so each runs beside one."""

import subprocess
import sys
from textwrap import dedent

import pytest
from pyglet.event import EventDispatcher
from pyglet.math import Vec2

from engine import Controls
from engine.loader.choices import choose
from engine.loader.discovery import installed_game, installed_games
from engine.shell import Shell
from engine.window.pads import Pads

PLAYER = """
from engine.media.sound import Sound
from engine.window.speaker import Speaker

class Player:
    live, started = set(), []
    def __init__(self): self.live.add(self)
    def queue(self, source): self.source, self.seconds = source, source.duration
    def play(self): self.started.append((self.volume, round(self.seconds, 2)))
    def pause(self): pass
    def delete(self): self.live.remove(self)

BLIP, TUNE = Sound("blip", "square 440 50ms"), Sound("tune", "sine 440 4000ms")
"""


@pytest.fixture
def hear(desktop):
    return lambda code: subprocess.check_output(
        [sys.executable, "-c", PLAYER + dedent(code)], env=desktop.env, encoding="utf-8"
    )


def test_live_players_stay_bounded_over_5000_effects_and_a_tune_is_not_cut_off(hear):
    output = hear("""
        speaker, most = Speaker(Player), 0
        speaker.play([TUNE], 1)
        for _ in range(5000):
            speaker.play([BLIP, BLIP], 0.25)
            most = max(most, len(Player.live))
            assert len(Player.started) > 20 or any(each.seconds > 1 for each in Player.live)
        speaker.play([BLIP], 0)
        print(most, len(Player.started), Player.started[-1])
    """)
    assert output == "8 5001 (0.125, 0.05)\n"


@pytest.mark.parametrize("method", ["__init__", "play", "delete"])
def test_a_device_that_raises_gives_silence_and_no_error(hear, method):
    output = hear(f"""
        Player.{method} = lambda self: 1 / 0
        speaker = Speaker(Player)
        for _ in range(100):
            speaker.play([BLIP], 1)
        print(len(Player.started) <= 8)
    """)
    assert output == "True\n"


class Device(EventDispatcher):
    """Stands in for a pad, or for the manager of pads."""

    def __init__(self, *pads):
        self.pads, self.plugged_in = pads, True

    def get_controllers(self):
        return self.pads

    def open(self):
        if not self.plugged_in:
            raise OSError("no such device")

    close = open

    def tap(self, *buttons):
        for button in buttons:
            self.dispatch_event("on_button_press", self, button)
            self.dispatch_event("on_button_release", self, button)

    def push(self, x, y=0):
        self.dispatch_event("on_stick_motion", self, "leftstick", Vec2(x, y))


for event in [
    "connect",
    "disconnect",
    "button_press",
    "button_release",
    "stick_motion",
    "dpad_motion",
    "trigger_motion",
]:
    Device.register_event_type(f"on_{event}")


def plug_in(first):
    shell, pad = Shell(first), Device()
    manager = Device(pad)
    manager.listener = Pads(shell, manager)
    return shell, pad, manager


def test_a_pad_alone_goes_through_the_menu_and_moves_and_fires(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)  # with some seeds, a mushroom stops the missile at once
    shell, pad, _ = plug_in([installed_game("centipede")])
    pad.tap("a")
    for x, y in [(0, -1), (0, 0)] * 2:
        pad.dispatch_event("on_dpad_motion", pad, Vec2(x, y))
    pad.tap("a", "a")
    assert ("Fire", "A") in shell.view().page.keys
    pad.tap("start", "a")
    for x in (-0.3, -0.6, -0.45, -0.6, -0.1):  # one push, however it wavers
        pad.push(x)
    shell.advance(0.1)
    assert (shell.sim.setup.mode.name, shell.sim.cells("player"), len(shell.sim.find("missile"))) == (
        "classic",
        [(11, 31)],
        1,
    )


@pytest.mark.parametrize(
    ("game", "mode"), [(game, mode) for game in installed_games() for mode in game.modes], ids=lambda each: each.name
)
def test_every_action_but_a_number_key_is_on_the_pad(game, mode):
    shell, pad, _ = plug_in(choose(game, mode=mode.name))
    pad.tap("a")
    buttons = ["left", "right", "up", "down", "a", "b", "x", "y", "leftshoulder", "rightshoulder", "righttrigger"]
    pressed = set()
    for button in buttons:
        shell.press("r")
        shell.press("y")  # if it asks
        pad.tap(button)
        shell.advance(1 / mode.tick_rate)
        pressed.add(shell.sim.world[Controls].pressed)
    assert pressed >= {
        each.actions for each in mode.bindings if each.player == 1 and each.keys and not each.keys[0].isdigit()
    }


def test_unplugging_pauses_and_lets_go_and_it_works_again_when_plugged_in():
    shell, pad, manager = plug_in(choose("centipede", mode="classic"))
    pad.tap("a")
    pad.push(-1)
    shell.advance(1 / 40)
    pad.plugged_in = False
    manager.dispatch_event("on_disconnect", pad)
    manager.dispatch_event("on_connect", pad)  # too soon: it will not open yet
    assert shell.view().page.title == "Paused"
    pad.plugged_in = True
    manager.dispatch_event("on_connect", pad)
    pad.tap("a")
    pad.push(1)
    shell.advance(1 / 40)
    assert shell.sim.cells("player") == [(12, 31)]


def test_a_damaged_sound_does_not_stop_the_others(hear):
    output = hear("""
        Speaker(Player).play([Sound("bad", file=b"RIFF, and no more"), BLIP], 1)
        print(Player.started)
    """)
    assert output == "[(1.0, 0.05)]\n"


def test_a_tune_loops_with_no_gap_waits_in_a_pause_and_is_freed(hear):
    output = hear("""
        from engine.media.synth import samples_of
        from engine.window.music import Jukebox
        jukebox = Jukebox(Player)
        while not Player.live:  # it is made in the background
            jukebox.play(TUNE, 1)
        for volume in (1, 0, 0.25):
            jukebox.play(TUNE, volume)
        (player,) = Player.live
        stream = b"".join(player.source.get_audio_data(10_000).data for _ in range(100))
        print(stream == (samples_of(TUNE).tobytes() * 3)[: 10**6], Player.started)
        jukebox.play(None, 0)
        print(len(Player.live))
    """)
    assert output == "True [(1.0, 4.0), (0.125, 4.0)]\n0\n"
