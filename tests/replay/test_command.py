import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from engine.render.compose import compose
from engine.render.image import render
from engine.render.view import View
from engine.replay import Replay

MAZE = Path(__file__).parent.parent / "fixtures" / "replays" / "maze-format-1.replay"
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
    (tmp_path / "notes.txt").write_text("mine")
    result = playfield("play", "snake", "--record", name)
    assert (result.returncode, message in result.stderr, (tmp_path / "notes.txt").read_text()) == (2, True, "mine")


def test_a_fault_in_a_headless_run_prints_the_traceback_and_saves_the_way_there(playfield, tmp_path, home):
    (tmp_path / "faulty.py").write_text(FAULTY)
    result = playfield("run", "snake", "--mod", "faulty.py", TMPDIR=str(tmp_path))
    assert (result.returncode, 'faulty.py", line 3' in result.stderr, home.exists()) == (1, True, False)
    again = playfield("replay", re.search("Saved (.*)", result.stderr)[1], "--verify", "--mod", "faulty.py")
    assert "raises at tick 3: faulty.py: Line 3: ZeroDivisionError" in again.stderr


def test_a_fault_in_play_saves_a_replay_among_the_players_own(console, tmp_path, home):
    (tmp_path / "faulty.py").write_text(FAULTY)
    assert (
        console.launch("play", "snake", "--mod", tmp_path / "faulty.py").shows("Start").type("enter").exit_code() == 1
    )
    (saved,) = (home / "replays").iterdir()
    assert f"Saved {saved}".encode() in console.output
    assert Replay(saved).header.ticks == 2


def test_each_game_of_a_recorded_sitting_is_kept_even_after_ctrl_c(console, tmp_path):
    console.launch("play", "centipede", "--mode", "turns", "--record", tmp_path / "game.replay").shows("Start")
    console.type("enter s s s r s r \x03").exit_code()
    assert {each.name: Replay(each).header.ticks for each in tmp_path.glob("*.replay")} == {
        "game.replay": 3,
        "game-2.replay": 1,
    }


def test_a_terminal_shows_a_replay(console):
    console.launch("replay", MAZE).shows("🙂").type("p 5").shows("30/60  Paused")
    assert console.type("q").exit_code() == 0


def test_a_window_shows_a_replay(desktop):
    desktop.launch("replay", str(MAZE))
    desktop.xdotool("key p 0")
    board = (0, 0, 680, 500)  # above the notice
    wanted = render(compose(View(Replay(MAZE).frame(0)), 680, 568)).crop(board)
    desktop.until(lambda: desktop.screenshot().crop(board).tobytes() == wanted.tobytes())


def test_a_game_that_never_begins_leaves_an_earlier_replay_alone(playfield, tmp_path):
    (tmp_path / "game.replay").write_bytes(MAZE.read_bytes())
    assert playfield("play", "snake", "--record", "game.replay").returncode == 2  # there is nowhere to play
    assert (tmp_path / "game.replay").read_bytes() == MAZE.read_bytes()
