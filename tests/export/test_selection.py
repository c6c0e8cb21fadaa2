"""Which data files an export takes."""

import json
import os
import subprocess
import sys

import pytest

from engine import Game, PlayfieldError

GAME = """
import os
from pathlib import Path
from engine import *

HERE, plugin = Path(__file__).parent, Plugin("mine")
{loading}

@plugin.system(Phase.THINK)
def think(world):
    n = world[Clock].tick
    if n == 30:
        {on_tick_30}
    if n == 40:
        end_game(world, "Done.")

game = Game("mine", modes=[Mode("only", plugins=[plugin], grid=Grid(9, 9, 8, 8))], files={files})
"""
EXPORT = """
import json, pathlib, shutil, sys, msgspec
from engine.export.contents import gather
from engine.export.report import files_taken, warnings
from engine.loader.release import RELEASE_FILE
contents, folder = gather(["mine.py"], [], {}), pathlib.Path(sys.argv[1])
for place, file in contents.files.items():
    (folder / place).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, folder / place)
(folder / RELEASE_FILE).write_bytes(msgspec.json.encode(contents.release))
print(json.dumps([sorted(contents.files), list(files_taken(contents)), " ".join(warnings(contents))]))
"""
PLAY = """
import pathlib, sys
from engine.loader.release import Release
from engine.sim.recording import GameFaultError, Recording
from engine import Simulation
release = Release.read(pathlib.Path(sys.argv[1]))
recording = Recording(sim := Simulation(release.setup(release.games[0], {})))
try:
    for _ in range(40):
        recording.play(sim.idle)
except GameFaultError as fault:
    raise fault.error from None
"""
IN_THE_GAME = ["Passwords.kdbx", ".env", "save.txt", "maps/a.txt", "maps/deep/b.txt", "maps/.secret"]


@pytest.fixture
def folder(tmp_path):
    for name in [*(f"game/{each}" for each in IN_THE_GAME), "diary.txt"]:
        (path := tmp_path / "login" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine", "utf-8")
    return tmp_path / "login" / "game"


def python(script, folder, release):
    env = os.environ | dict.fromkeys(("HOME", "USERPROFILE"), str(folder.parent))
    command = [sys.executable, "-c", script, release]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")


@pytest.fixture
def export(folder, tmp_path):
    def run(loading="", on_tick_30="pass", files=()):
        (folder / "mine.py").write_text(GAME.format(loading=loading, on_tick_30=on_tick_30, files=files), "utf-8")
        done = python(EXPORT, folder, tmp_path / "release")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture
def play_elsewhere(folder, tmp_path):
    def run():
        folder.parent.rename(tmp_path / "moved")
        return python(PLAY, tmp_path, tmp_path / "release")

    return run


def test_text_that_looks_like_a_path_takes_no_file(export):
    taken, listed, warned = export(on_tick_30='world.spawn(Position(), Text(f"P{n}")), f"../{n}", "save.txt"')
    assert (taken, listed[1:], warned) == (["own/mine.py"], ["  mine.py"], "")


def test_a_hidden_file_and_one_in_the_home_folder_stay_private_though_the_game_reads_them(export):
    taken, _, warned = export('(HERE / ".env").read_text(), (Path.home() / "diary.txt").read_text()')
    assert taken == ["own/mine.py"]
    assert "Left out: .env. The game reads it, but it is hidden." in warned
    assert "diary.txt. The game reads it, but it is outside the game's folder." in warned


@pytest.mark.posix
def test_a_link_does_not_make_a_private_file_the_games_own(export, folder):
    (folder / "maps" / "link.txt").symlink_to(folder.parent / "diary.txt")
    taken, _, _ = export('(HERE / "maps" / "link.txt").read_text()', files=["maps"])
    assert taken == ["own/maps/a.txt", "own/maps/deep/b.txt", "own/mine.py"]


@pytest.mark.parametrize("path", ['os.path.join(HERE, "maps", "a.txt")', '"maps/a.txt"'])
def test_a_file_that_is_opened_in_play_comes_along(export, play_elsewhere, path):
    assert export(on_tick_30=f"open({path}).close()")[0] == ["own/maps/a.txt", "own/mine.py"]
    assert play_elsewhere().stderr == ""


def test_files_names_a_folder_a_hidden_file_and_a_file_from_elsewhere(export):
    taken, _, _ = export(files=["maps", ".env", "../diary.txt"])
    in_the_game = [".env", "maps/a.txt", "maps/deep/b.txt", "mine.py"]
    assert taken == ["own/diary.txt", *(f"own/game/{name}" for name in in_the_game)]


def test_the_creators_saved_game_is_neither_published_nor_changed(export, folder):
    writes = '(HERE / "save.txt").write_text("bot"), (HERE / "new.txt").write_text("bot")'
    assert export('(HERE / "save.txt").read_text()', writes)[0] == ["own/mine.py"]
    assert ((folder / "save.txt").read_text("utf-8"), (folder / "new.txt").exists()) == ("mine", False)


def test_a_player_who_meets_a_file_that_was_left_out_is_told_how_it_is_named(export, play_elsewhere):
    export(on_tick_30='(HERE / ".env").read_text()')
    assert 'Game(files=["maps"])' in play_elsewhere().stderr


@pytest.mark.parametrize(("files", "message"), [(["map"], "Did you mean 'maps'"), ([".."], "all of your home folder")])
def test_a_name_that_is_missing_or_too_wide_is_refused(export, files, message):
    with pytest.raises(AssertionError, match=message):
        export(files=files)


def test_files_must_be_a_list():
    with pytest.raises(PlayfieldError, match="a list of paths"):
        Game("mine", modes=[], files="maps")
