import os

import pytest
from PIL import Image

from engine import Level


@pytest.fixture
def listed(playing, menu, home):
    """The list, with a replay that was saved in play, and an older file that is none."""
    playing("maze", level=Level(rows=("P.F",))).tap("right right enter v").wait(1)
    (other := home / "replays" / "notes.REPLAY").write_text("not one", "utf-8")
    os.utime(other, (10**9, 10**9))
    return menu().choose("Replays")


def files(home):
    return sorted(each.suffix for each in (home / "replays").iterdir())


def test_with_none_the_list_says_how_to_get_one(menu):
    assert "None yet" in menu().choose("Replays").page.text[0]


def test_the_newest_comes_first_and_can_be_watched(listed):
    assert list(listed.values) == ["Maze", "notes", "Back"]
    assert "Turns 2" in listed.choose("Maze").page.text
    assert "Turn 2 of 2   End" in listed.choose("Watch").wait(1).view().notice


def test_a_gif_goes_beside_it_and_replaces_no_file(listed, home):
    listed.choose("Maze", "Export as a GIF").wait(3).choose("Export as a GIF").wait(3)
    assert files(home) == [".REPLAY", ".gif", ".gif", ".replay"]
    with Image.open(listed.view().notice.removeprefix("Saved ")) as gif:
        assert gif.n_frames > 2


def test_an_export_that_is_stopped_leaves_nothing(listed, home, monkeypatch):
    monkeypatch.setattr("engine.shell.screens.progress.SLICE", -1)
    listed.choose("Maze", "Export as a GIF").wait(0.02)
    assert ".part" in files(home)
    assert (listed.page.hint, listed.view().notice.endswith("%   Esc stop")) == ("", True)
    listed.tap("escape")
    assert files(home) == [".REPLAY", ".replay"]


def test_deleting_asks_first_and_works_on_a_file_that_will_not_open(listed, home):
    assert list(listed.choose("notes").values) == ["Delete", "Back"]
    assert "not a Playfield replay" in listed.view().notice
    listed.choose("Delete").tap("enter")
    assert files(home) == [".REPLAY", ".replay"]
    assert (list(listed.choose("Delete", "Delete").values), files(home)) == (["Maze", "Back"], [".replay"])
