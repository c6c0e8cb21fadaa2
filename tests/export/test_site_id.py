import os
import shutil
from pathlib import Path

import pytest

from engine import PlayfieldError
from engine.export.site_id import IDS_FILE, site_id
from engine.loader.discovery import find_game, installed_games

GAME = 'from engine import *\ngame = Game("flutter", modes=[Mode("only", plugins=[], grid=Grid(5, 5, 8, 8))])\n'


@pytest.fixture(autouse=True)
def creators(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for creator in ("ann", "bob"):
        Path(creator).mkdir()
        Path(creator, "flutter.py").write_text(GAME, "utf-8")


def id_of(*names, mods=(), level=None, say=lambda _: None):
    return site_id(list(map(find_game, names)) or installed_games(), names, list(map(Path, mods)), level, say)


def test_two_creators_games_differ_even_with_the_same_source():
    assert id_of("ann/flutter.py") != id_of("bob/flutter.py")


def test_the_id_outlasts_an_edit_a_new_file_name_and_a_move_to_another_machine(tmp_path, monkeypatch):
    said = []
    first = id_of("ann/flutter.py", say=said.append)
    shutil.move("ann", "clone")
    Path("clone/flutter.py").unlink()
    Path("clone/main.py").write_text(GAME.replace("5", "6"), "utf-8")
    monkeypatch.setenv("PLAYFIELD_HOME", str(tmp_path / "elsewhere"))
    assert id_of("clone/main.py", say=said.append) == first
    assert [str(Path("ann", IDS_FILE)) in line for line in said] == [True]


def test_each_choice_of_games_mods_and_level_is_a_site_in_whatever_order():
    for name in ("mod.py", "cave.toml"):
        Path("ann", name).touch()
    sites = [
        lambda: id_of(),
        lambda: id_of("maze"),
        lambda: id_of("maze", "snake"),
        lambda: id_of("maze", mods=["ann/mod.py"]),
        lambda: id_of("maze", level="ann/cave.toml"),
        lambda: id_of("maze", "ann/flutter.py"),
        lambda: id_of("ann/flutter.py"),
    ]
    ids = [site() for site in sites]
    assert (len(set(ids)), [site() for site in sites]) == (len(sites), ids)
    assert [id_of("MAZE", level="3"), id_of("snake", "maze")] == ids[1:3]


def test_two_creators_exports_of_an_installed_game_differ(tmp_path, monkeypatch):
    first = id_of("snake")
    monkeypatch.setenv("PLAYFIELD_HOME", str(tmp_path / "elsewhere"))
    assert id_of("snake") != first


def test_a_game_in_a_read_only_folder_has_a_lasting_id_of_its_own(monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).name not in ("ann", "bob"))  # root can write anywhere
    assert id_of("ann/flutter.py") == id_of("ann/flutter.py") != id_of("bob/flutter.py")
    assert not Path("ann", IDS_FILE).exists()


def test_a_file_saved_by_an_editor_is_read_and_keeps_its_lines():
    Path("ann", IDS_FILE).write_bytes('\ufeff# mine\r\nflutter = "my-id"'.encode())
    menu = id_of("ann/flutter.py", "snake")
    assert Path("ann", IDS_FILE).read_text("utf-8") == f'# mine\nflutter = "my-id"\n"flutter + snake" = "{menu}"\n'
    assert id_of("ann/flutter.py") == "my-id"


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", "flutter = 5", 'flutter = ""', 'flutter = "a/b"'])
def test_a_damaged_file_is_named_and_left_alone(text):
    Path("ann", IDS_FILE).write_text(text, "utf-8")
    with pytest.raises(PlayfieldError, match=IDS_FILE):
        id_of("ann/flutter.py")
    assert Path("ann", IDS_FILE).read_text("utf-8") == text
