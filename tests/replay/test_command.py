import os
import re
import signal
from pathlib import Path

import pytest
from PIL import Image, ImageChops

import engine
from engine import Solution
from engine.render.compose import compose
from engine.render.raster.image import render
from engine.render.view import View
from engine.replay import Replay
from engine.shell.shell import Shell

MAZE = Path(__file__).parent.parent / "fixtures" / "replays" / "maze-format-1.replay"
MOD = "from engine import *\nplugin = Plugin('mine')\n"
FAULTY = "from engine import *\nplugin = Plugin('faulty')\nplugin.system(Phase.THINK, every=3)(lambda world: 1 / 0)"


def test_run_records_and_replay_verifies(playfield):
    playfield("run", "bricks", "--bot", "--ticks", 200, "--record", "game")
    assert playfield("replay", "game", "--verify").stdout == "game: All 200 ticks match.\n"


def test_a_gif_is_the_replays_pictures_and_needs_no_display(playfield, tmp_path):
    result = playfield("replay", MAZE, "--gif", "maze.gif")
    assert "100%" in result.stderr
    with Image.open(tmp_path / "maze.gif") as gif:
        gif.seek(gif.n_frames - 1)
        wanted = render(compose(View(Replay(MAZE).frame(60)), *gif.size))
        assert gif.n_frames >= 240
        assert ImageChops.difference(gif.convert("RGB"), wanted).getbbox() is None


@pytest.mark.parametrize(("name", "message"), [("notes.txt", "is not a replay"), ("absent/game", "folder is missing")])
def test_a_bad_place_for_a_recording_is_refused_before_play(playfield, tmp_path, name, message):
    (tmp_path / "notes.txt").write_text("mine", "utf-8")
    result = playfield("play", "snake", "--record", name)
    assert (result.returncode, message in result.stderr, (tmp_path / "notes.txt").read_text("utf-8")) == (
        2,
        True,
        "mine",
    )


def test_a_fault_in_a_headless_run_prints_the_traceback_and_saves_the_way_there(playfield, tmp_path, home):
    (tmp_path / "faulty.py").write_text(FAULTY, "utf-8")
    result = playfield("run", "snake", "--mod", "faulty.py", TMPDIR=str(tmp_path))
    assert (result.returncode, 'faulty.py", line 3' in result.stderr, home.exists()) == (1, True, False)
    again = playfield("replay", re.search("Saved (.*)", result.stderr)[1], "--verify", "--mod", "faulty.py")
    assert "raises at tick 3: faulty.py: Line 3: ZeroDivisionError" in again.stderr


def test_a_fault_in_play_saves_a_replay_among_the_players_own(console, tmp_path, home):
    (tmp_path / "faulty.py").write_text(FAULTY, "utf-8")
    assert (
        console.launch("play", "snake", "--mod", tmp_path / "faulty.py").shows("Start").type("enter").exit_code() == 1
    )
    (saved,) = (home / "replays").iterdir()
    assert f"Saved {saved}".encode() in console.output
    assert Replay(saved).header.ticks == 2


def test_each_game_of_a_recorded_sitting_is_kept_even_after_ctrl_c(console, tmp_path):
    console.launch("play", "centipede", "--mode", "turns", "--record", tmp_path / "game.replay").shows("Start")
    console.type("enter s s s r y s r y \x03").exit_code()
    assert {each.name: Replay(each).header.ticks for each in tmp_path.glob("*.replay")} == {
        "game.replay": 3,
        "game-2.replay": 1,
    }


def test_a_terminal_shows_a_replay(console):
    console.launch("replay", MAZE).shows("🙂").type("p 5").shows("Turn 30 of 60   Paused")
    assert console.type("q").exit_code() == 0


def test_a_window_shows_a_replay(desktop):
    desktop.launch("replay", str(MAZE))
    desktop.xdotool("key p 0")
    shell = Shell(Replay(MAZE))
    shell.press("p")
    wanted = render(compose(shell.view(), 680, 568, fit=True))
    desktop.until(lambda: ImageChops.difference(desktop.screenshot(), wanted).convert("L").getextrema()[1] < 4)


def test_a_game_that_never_begins_leaves_an_earlier_replay_alone(playfield, tmp_path):
    (tmp_path / "game.replay").write_bytes(MAZE.read_bytes())
    assert playfield("play", "snake", "--record", "game.replay").returncode == 2  # there is nowhere to play
    assert (tmp_path / "game.replay").read_bytes() == MAZE.read_bytes()


def test_a_new_game_takes_the_name_and_the_earlier_file_gets_a_number(playfield, tmp_path):
    (tmp_path / "k.replay").write_bytes(MAZE.read_bytes())
    result = playfield("run", "snake", "--ticks", 5, "--record", "k.replay")
    assert "Saved k.replay\nThe earlier replay of that name is now k-2.replay" in result.stderr
    assert (Replay(tmp_path / "k.replay").header.ticks, (tmp_path / "k-2.replay").read_bytes()) == (
        5,
        MAZE.read_bytes(),
    )


def test_a_replay_whose_place_is_lost_during_the_game_is_saved_elsewhere(playfield, tmp_path):
    (tmp_path / "out").mkdir()
    vandal = "plugin.system(Phase.THINK)(lambda _: out.is_dir() and (out.rmdir(), out.touch()))"
    (tmp_path / "mod.py").write_text(f"{MOD}from pathlib import Path\nout = Path('out')\n{vandal}", "utf-8")
    result = playfield("run", "snake", "--ticks", 5, "--record", "out/k", "--mod", "mod.py", TMPDIR=str(tmp_path))
    assert Replay(Path(re.search("Saved (.*)", result.stderr)[1])).header.ticks == 5


SIGNALLER = (
    MOD
    + """import signal
@plugin.system(Phase.THINK, every=50)
def interrupt(world):
    signal.raise_signal(signal.{})  # in play, and again while the replay is saved
    while {}:
        pass
"""
)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", pytest.param("SIGHUP", marks=pytest.mark.posix)])
def test_a_signal_in_a_headless_run_and_another_while_saving_lose_nothing(playfield, tmp_path, name):
    (tmp_path / "mod.py").write_text(SIGNALLER.format(name, False), "utf-8")
    result = playfield("run", "centipede", "--mod", "mod.py", "--record", "k.replay")
    assert (result.returncode, Replay(tmp_path / "k.replay").header.ticks) == (128 + getattr(signal, name), 50)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["k.replay", "mod.py"]


def test_one_signal_ends_a_game_that_is_stuck_and_saves_the_way_there(playfield, tmp_path):
    (tmp_path / "mod.py").write_text(SIGNALLER.format("SIGINT", True), "utf-8")
    result = playfield("run", "centipede", "--mod", "mod.py", "--record", "k.replay")
    assert (result.returncode, Replay(tmp_path / "k.replay").header.ticks) == (130, 49)


@pytest.mark.parametrize("way", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_in_the_window_keeps_the_score_and_the_replay(desktop, tmp_path, playfield, way):
    desktop.launch("play", "maze", "--record", tmp_path / "k.replay")
    sim = engine.start("maze")
    steps = sim.world[Solution].steps
    desktop.xdotool(f"key Return {' '.join(steps).title()}")
    desktop.until(lambda: "AAA" in playfield("scores").stdout)
    desktop.game.send_signal(getattr(signal, way))
    assert (desktop.game.wait(60), Replay(tmp_path / "k.replay").header.ticks) == (
        128 + getattr(signal, way),
        len(steps),
    )


def test_a_terminal_that_goes_away_loses_nothing(console, tmp_path, playfield):
    console.launch("play", "centipede", "--mode", "turns", "--seed", 25, "--record", tmp_path / "k.replay")
    console.shows("Start").type("enter" + " s z" * 4).shows("Score [1-9]")
    os.close(console.ours)
    console.game.wait(60)
    assert (Replay(tmp_path / "k.replay").header.ticks > 0, "AAA" in playfield("scores").stdout) == (True, True)
