"""A recording outlives whatever happens around the command that makes it."""

import os
import shutil
import signal
import subprocess

import pytest

import engine
from engine import Input
from engine.cli.replay_saver import ReplaySaver
from engine.replay import Replay
from engine.sim.recording import Recording

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


@posix_only
def test_a_replay_is_saved_though_nothing_reads_the_output_any_more(command, no_display, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    arguments = [command, "run", "snake", "--ticks", "5", "--record", tmp_path / "k.replay"]
    subprocess.run(arguments, stdout=writing, stderr=writing, env=no_display, timeout=60)
    os.close(writing)
    assert Replay(tmp_path / "k.replay").header.ticks == 5


@posix_only
def test_under_nohup_a_run_outlives_a_hang_up(command, no_display, tmp_path):
    (mod := tmp_path / "mod.py").write_text(
        "import signal\nfrom engine import *\nplugin = Plugin('mine')\n"
        f"plugin.system(Phase.THINK)(lambda world: signal.raise_signal({signal.SIGHUP:d}))",
        "utf-8",
    )
    arguments = ["nohup", command, "run", "snake", "--ticks", "5", "--json", "--mod", mod]
    assert b'"tick": 5' in subprocess.run(arguments, capture_output=True, env=no_display, timeout=60).stdout


@posix_only
def test_a_pipe_or_a_device_is_not_moved_aside_for_a_replay(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(engine.PlayfieldError, match="is not a replay"):
        ReplaySaver(tmp_path / "pipe")


def test_a_picture_never_replaces_a_recording(playfield, tmp_path):
    assert "a picture's name" in playfield("run", "snake", "--record", "a.png", "--screenshot", "a.png").stderr
    playfield("run", "snake", "--ticks", 5, "--record", "k.replay")
    shutil.move(tmp_path / "k.replay", tmp_path / "k.gif")
    assert "would replace the replay" in playfield("replay", "k.gif", "--gif", "k.gif").stderr
    assert Replay(tmp_path / "k.gif").header.ticks == 5


def test_earlier_games_are_saved_though_the_last_cannot_be_ended(tmp_path):
    (recording := Recording(engine.start("snake"))).play((Input(),))
    (saver := ReplaySaver(tmp_path / "k.replay")).keep(recording)
    saver.on_exit.append(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        saver.end()
    assert Replay(tmp_path / "k.replay").header.ticks == 1
