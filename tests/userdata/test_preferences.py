import shutil
from pathlib import Path

import pytest

from engine import PlayfieldError
from engine.userdata import Preferences
from engine.userdata.preferences import Choices

FIXTURE = Path(__file__).parent.parent / "fixtures" / "home-format-1" / "settings.toml"


def loaded(path):
    preferences = Preferences(path)
    preferences.load()
    return preferences


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_each_released_format_opens_whole():
    preferences = loaded(FIXTURE)
    assert preferences.choices == Choices(volume=40, muted=True, calm=True)
    assert preferences.keys == {"centipede": {"fire": ["space", "k"], "turns": {"fire": "k", "left fire": "h"}}}


def test_a_change_keeps_the_rest_of_the_file_and_what_an_editor_has_saved_since(path):
    preferences = loaded(path)
    path.write_bytes("\ufeff# mine\r\nVolume = '20' # quiet\r\n[Keys.snake]\r\nhurry = 'h'\r\n".encode())
    preferences.change("volume", 30)
    preferences.change("muted", True)
    assert path.read_text("utf-8").startswith("# mine\nVolume = 30 # quiet\nmuted = true\n")
    assert (loaded(path).choices, loaded(path).keys) == (Choices(30, muted=True), {"snake": {"hurry": "h"}})


def test_the_first_file_takes_a_change_above_its_example_of_keys(path):
    Preferences(path).change("calm", True)
    path.write_text(path.read_text("utf-8").replace("# [keys.GAME]\n# fire", "[keys.centipede]\nfire"), "utf-8")
    assert (loaded(path).choices.calm, loaded(path).keys) == (True, {"centipede": {"fire": ["space", "k"]}})


@pytest.mark.posix
def test_a_linked_file_stays_linked(path, tmp_path):
    path.symlink_to(shutil.copy(FIXTURE, tmp_path / "dotfile"))
    Preferences(path).change("volume", 10)
    assert (path.is_symlink(), loaded(tmp_path / "dotfile").choices.volume) == (True, 10)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"volume = = 3", "line 1"),
        (b"volume = 'loud'", "'volume' must be a whole number from 0 to 100"),
        (b"volum = 3", "Did you mean 'volume'"),
        (b"keys = 3", "under a heading"),
        (b"novelty = 1\nformat = 2", "format 2, and this Playfield reads format 1"),
        ("volume = 3".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_never_written(path, content, cause):
    path.write_bytes(content)
    preferences = Preferences(path)
    for use in (preferences.load, lambda: preferences.change("muted", True)):
        with pytest.raises(PlayfieldError, match=f"settings.toml: .*{cause}"):
            use()
    assert (path.read_bytes(), preferences.choices.muted) == (content, True)


def test_one_bad_line_does_not_undo_the_others(path):
    path.write_text("volume = 150\ncalm = true", "utf-8")
    preferences = Preferences(path)
    with pytest.raises(PlayfieldError, match="volume"):
        preferences.load()
    assert preferences.choices == Choices(calm=True)
