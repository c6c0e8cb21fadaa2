"""No command overwrites a creator's file, or leaves one half written."""

import signal
import subprocess
import time

import pytest

MOD = "from pathlib import Path\nfrom engine import *\nplugin = Plugin('mine')\n"
LOGGER = f"""{MOD}
@plugin.system(Phase.THINK, every=10)
def save(world):
    with open("save.txt", "a") as file:
        file.write("x")
"""


def test_a_screenshot_does_not_replace_a_tileset_that_the_game_read(playfield, tmp_path):
    playfield("new", "level", "cave", "--game", "maze")
    tileset = (tmp_path / "cave.png").read_bytes()
    done = playfield("run", "maze", "--level", "cave.tmx", "--ticks", 1, "--screenshot", "cave.png")
    assert (done.returncode, (tmp_path / "cave.png").read_bytes()) == (2, tileset)
    assert "The game reads cave.png" in done.stderr


@pytest.mark.posix
def test_a_new_game_that_does_not_fit_on_the_disk_names_the_file_and_leaves_nothing(command, playfield, tmp_path):
    limited = ["sh", "-c", 'ulimit -f 1; PYTHONDONTWRITEBYTECODE=1 exec "$0" new game dodge', command]
    done = subprocess.run(limited, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "Cannot write dodge/" in done.stderr
    assert playfield("new", "game", "dodge").returncode == 0


@pytest.mark.posix
def test_a_signal_during_a_gif_leaves_no_part_of_it(command, playfield, tmp_path):
    playfield("run", "snake", "--bot", "--ticks", 1500, "--record", "a.replay")
    with subprocess.Popen([command, "replay", "a.replay", "--gif", "a.gif"], cwd=tmp_path) as process:
        while process.poll() is None and not list(tmp_path.glob("*.part")):
            time.sleep(0.01)
        process.terminate()
    assert (process.returncode, [each.name for each in tmp_path.iterdir()]) == (128 + signal.SIGTERM, ["a.replay"])


def test_a_games_own_write_happens_once_however_often_a_tool_plays_it(playfield, tmp_path):
    (tmp_path / "a.py").write_text(LOGGER, "utf-8")
    playfield("run", "snake", "--mod", "a.py", "--bot", "--ticks", 200, "--record", "a.replay")
    (recorded := tmp_path / "save.txt").rename(tmp_path / "recorded.txt")
    playfield("run", "snake", "--mod", "a.py", "--bot", "--ticks", 200)
    once = recorded.read_text("utf-8")
    assert (tmp_path / "recorded.txt").read_text("utf-8") == once != ""
    assert playfield("replay", "a.replay", "--verify", "--mod", "a.py").returncode == 0
    done = playfield("check", "a.py", "--game", "snake")
    assert (done.returncode, recorded.read_text("utf-8")) == (2, once)
    assert "a.py: Line 7: The game writes save.txt" in done.stderr
    assert "plugin.saved" in done.stderr


@pytest.mark.parametrize(
    "write",
    [
        "with contextlib.suppress(Exception): Path('save').write_text('x')",
        "sqlite3.connect('save', isolation_level=None).execute('create table if not exists best (score)')",
    ],
)
def test_check_names_a_write_that_is_guarded_or_goes_to_a_database(playfield, tmp_path, write):
    system = f"import contextlib, sqlite3\n@plugin.system(Phase.THINK)\ndef save(world):\n    {write}"
    (tmp_path / "a.py").write_text(MOD + system, "utf-8")
    done = playfield("check", "a.py", "--game", "maze", "--ticks", 5)
    assert ("The game writes save" in done.stderr, (tmp_path / "save").exists()) == (True, False)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("play_sound(w, 'byte')", "Unknown sound 'byte'. Did you mean 'bite'"),
        ("show_effect(w, 'aple', Position())", "'apple'"),
    ],
)
def test_a_recorded_run_names_a_mistake_that_only_a_display_would_meet(playfield, tmp_path, mistake, message):
    (tmp_path / "a.py").write_text(f"{MOD}plugin.system(Phase.THINK)(lambda w: {mistake})", "utf-8")
    said = playfield("run", "snake", "--mod", "a.py", "--bot", "--ticks", 200, "--record", "a.replay").stderr
    assert (message in said, "did not repeat" in said) == (True, False)
