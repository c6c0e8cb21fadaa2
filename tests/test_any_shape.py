"""Rooms, overlays, menus and fonts, where they meet replays, saved games, `--dev` and the tools."""

from functools import partial

import numpy as np
import pytest

from engine import Input, PlayfieldError, load_game, start
from engine.cli.check import check
from engine.cli.new_level import level as new_level
from engine.export import fonts as export_fonts
from engine.export.app import app_path
from engine.export.contents import gather
from engine.loader.choices import choose
from engine.loader.discovery import installed_game
from engine.media.font_files import read_font
from engine.render.compose import compose
from engine.render.raster.image import render
from engine.render.raster.pixel_array import ArrayRenderer
from engine.render.view import View
from engine.replay import Replay, Writer, store
from engine.shell import Shell
from engine.shell.dev.project import Project
from engine.sim.recording import Recording
from engine.terminal.canvas import Style
from engine.terminal.compose import compose as compose_text
from tests.shell.conftest import Player
from tests.shell.dev.test_developing import save
from tests.tale import TALE, write_tale


@pytest.fixture
def tale(tmp_path):
    return write_tale(tmp_path)


@pytest.fixture
def dev(tale):
    return Player(Project([tale], partial(choose, str(tale), seed=1))).wait(0.1)


def picture(frame):
    return render(compose(View(frame), *frame.size))


def test_a_replay_shows_what_was_played_with_no_font_file(tale, tmp_path):
    recording = Recording(sim := start(tale, seed=0))
    frames = [sim.frame()]
    for action in ["go", "", "talk", *[""] * 8, "ui_down", "ui_accept", "", "talk", ""]:
        recording.play((Input(pressed=(action,) if action else ()),))
        frames.append(sim.frame())
    assert (sim.room, sim.overlay) == ("cave", "talk")
    list((writer := Writer(recording)).steps())
    store(writer.content, tmp_path / "tale.replay")
    (tmp_path / "serif.ttf").unlink()
    replay = Replay(tmp_path / "tale.replay")
    assert len({picture(frame).tobytes() for frame in frames}) > 10
    for tick, frame in enumerate(frames):
        assert picture(replay.frame(tick)) == picture(frame), tick
        live, replayed = (compose_text(View(each), Style(), 80, 24).cells for each in (frame, replay.frame(tick)))
        assert live == replayed, tick


def test_a_saved_game_and_an_agent_see_the_same_page(tale, tmp_path):
    (sim := start(tale, seed=0)).step("talk", ticks=3)
    sim.save(tmp_path / "tale.save")
    assert picture(load_game(tmp_path / "tale.save", tale).frame()) == picture(sim.frame())
    assert (ArrayRenderer(160, 96).paint(sim.frame(), ()) == np.asarray(picture(sim.frame()))).all()


def test_a_reload_comes_back_to_the_same_room_overlay_and_saved_resource(dev, tale):
    dev.tap("down").wait(0.1).tap("t").wait(0.1)
    save(dev, tale, TALE.replace("size=14", "size=9").replace("+= 1", "+= 10").replace("Tom's", "Ann's"))
    (purse,) = dev.sim.setup.saved_kinds
    assert (dev.view().notice, dev.sim.room, dev.sim.overlay) == ("Reloaded.", "cave", "talk")
    assert (dev.sim.world[purse].gold, dev.title) == (20, "Ann's Tale")
    assert "serif.ttf: It is damaged" in save(dev, tale.with_name("serif.ttf"), b"no font").view().notice


def test_the_inspector_shows_where_the_game_is_and_picks_what_is_on_top(dev):
    dev.tap("right").wait(0.1).tap("right").wait(0.1).tap("t").wait(0.05).tap("f1 f2")
    dev.point((10, 40))
    seen, (left, _) = dev.tap("click").view().inspection, dev.view().frame.corner
    assert seen.whereabouts == "Room: hall. Overlays: talk. Tweening: 1"
    assert left > 0
    assert (seen.chosen[0], seen.chosen[2]) == (left + 5, left + 155)
    assert {"In the overlay 'talk'", "Children", "Tween of Position to y=48"} <= {
        line.partition(":")[0] for line in seen.entity
    }


def test_the_title_is_the_games_alone_only_where_it_has_no_menu_of_ours(tale):
    maze = installed_game("maze")
    titles = [Shell(each).title for each in (choose(str(tale)), choose(maze), maze, [maze])]
    assert titles == ["Tom's Tale", "Maze - Playfield", "Maze", "Playfield"]


def test_check_finds_a_mistake_in_a_room_that_no_bot_reaches(tmp_path):
    tale = write_tale(tmp_path, TALE.replace('"vault", "#"', '"vault", "?"'))
    with pytest.raises(PlayfieldError, match=r"The room 'vault'.*Unknown character '\?'"):
        check(tale, ticks=1)


@pytest.mark.parametrize(
    ("room", "verdict"),
    [
        ('name = "Cave"\nmap = "#.."', "sound as the room 'cave'. It has no solution"),
        ('map = "@.."\nsolution = "go down"', "room 'hall', and its solution leads to the room 'cave' in 2 steps"),
        ('map = "@.."\nsolution = "talk"', "neither wins nor leaves the room 'hall'. The overlay 'talk' is open"),
    ],
)
def test_check_takes_a_map_as_one_of_the_rooms(tale, tmp_path, capsys, room, verdict):
    (tmp_path / "map.toml").write_text(f'game = "tale"\n{room}', "utf-8")
    try:
        check(tmp_path / "map.toml", game=str(tale))
    except PlayfieldError as error:
        print(error)
    assert verdict in capsys.readouterr().out


def test_a_new_level_stands_in_for_the_first_room(tale, tmp_path, capsys):
    new_level(str(tmp_path / "porch"), game=str(tale))
    assert "stands in for the room 'hall'" in capsys.readouterr().out
    (sim := start(tale, level=tmp_path / "porch.tmx")).step("down")
    assert sim.room == "cave"


def test_an_export_sees_every_room_and_prepares_the_font(tmp_path, monkeypatch):
    contents, warnings = gather([str(write_tale(tmp_path))], [], {}), []
    assert {file.name for file in contents.files.values()} == {"tale.py", "serif.ttf", "vault.txt"}
    assert app_path(contents, tmp_path).stem == "Toms-Tale"
    monkeypatch.setattr(export_fonts, "SPARE_BYTES", 0)
    files = {place: file.read_bytes() for place, file in contents.files.items()}
    files = export_fonts.with_prepared_fonts(files, contents, warnings.append)
    (tmp_path / "prepared.ttf").write_bytes(next(files[place] for place in files if place.endswith(".ttf")))
    whole, prepared = (read_font(tmp_path / name, 14) for name in ("serif.ttf", "prepared.ttf"))
    assert (prepared.line, prepared.advances) == (whole.line, whole.advances)
    assert [prepared.glyph(each) == whole.glyph(each) for each in "föΩωЖ"] == [True] * 4 + [False]
    assert "characters of serif.ttf" in warnings[0]
