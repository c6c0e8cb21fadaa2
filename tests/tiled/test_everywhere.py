"""A Tiled level in replays, snapshots, the terminal, agents' eyes, `check` and `--dev`."""

import zipfile
from copy import deepcopy
from functools import partial

import msgspec
import pytest
from PIL import Image
from typer.testing import CliRunner

from engine import PlayfieldError, clear_level, read_levels, start
from engine.cli.commands import app
from engine.gym import PlayfieldEnv
from engine.loader.choices import choose
from engine.render.view import View
from engine.replay import Replay, schema, verify
from engine.shell.dev.project import Project
from engine.terminal.canvas import Style
from engine.terminal.compose import compose
from engine.testing import check_determinism
from tests.pictures import render_field
from tests.tiled.drafts import (
    COIN,
    HERO,
    LEDGE,
    ROCK,
    SPIKES,
    game_with,
    objects,
    play,
    properties,
    record,
    save,
    sheet,
    shot,
    tiles,
    write,
)

GAME = game_with(view=(4, 3))


@pytest.fixture
def level(tmp_path):
    animated = sheet({"id": 0, "animation": [{"tileid": 1, "duration": 100}, {"tileid": 2, "duration": 70}]})
    layers = [
        {"type": "imagelayer", "image": "sheet.png", "repeatx": True, "parallaxx": 0.5},
        tiles([1, 0, 0, 1, 0, 3, 0, 0], [0, 0, SPIKES, 0, COIN, 0, 0, 1], [ROCK] * 6 + [LEDGE] * 2),
        objects(
            {"type": "hero", "x": 2, "y": 2, "properties": properties(x=0.125)}, {"gid": 2, "y": 9, "rotation": 20}
        ),
    ]
    return write(tmp_path / "map.tmx", *layers, tilesets=[animated], width=8, height=3, properties=properties(speed=4))


def test_a_replay_shows_the_map_and_verifies_with_none_of_its_files(level, tmp_path):
    file, sim = record(start(GAME, level=level, seed=1), [""] * 200, tmp_path / "a.replay"), start(GAME, level=level)
    for each in (level, tmp_path / "sheet.png"):
        each.unlink()
    replay = Replay(file)
    for tick in range(0, 200, 13):
        assert render_field(replay.frame(tick), 16, 12) == shot(sim)
        sim.step(ticks=13)
    assert max(verify(replay, game=GAME)) == 1
    with zipfile.ZipFile(file) as archive:
        assert len(msgspec.msgpack.decode(archive.read(schema.ALBUM))["mosaics"]) == 3
        assert b"sheet.png" not in archive.read(schema.HEADER)


def test_it_can_be_rolled_back_and_copied(level):
    check_determinism(GAME, level=level, ticks=60)
    sim = start(GAME, level=level)
    sim.step(ticks=7)
    saved, seen = sim.snapshot(), shot(sim)
    assert shot(deepcopy(sim)) == seen
    sim.step(ticks=90)
    assert shot(sim) != seen
    sim.restore(saved)
    assert shot(sim) == seen


def test_a_snapshot_is_refused_on_another_map(level, tmp_path):
    other = start(GAME, level=write(tmp_path / "other.tmx", tiles([HERO])))
    with pytest.raises(PlayfieldError, match="with the level"):
        other.restore(start(GAME, level=level).snapshot())


def test_shipped_levels_of_both_kinds_follow_each_other(tmp_path):
    write(tmp_path / "1.tmx", tiles([HERO, 1, ROCK]))
    (tmp_path / "2.toml").write_text('game = "draft"\nmap = "$@"', encoding="utf-8")
    write(tmp_path / "3.tmj", tiles([2], [HERO]))
    sim, seen = start(game_with(levels=read_levels(tmp_path))), []
    while sim.status == "playing":
        seen.append((sim.text(), sorted(each.art.name for each in sim.frame().figures)))
        clear_level(sim.world)
        sim.step()
    assert seen == [("@.#", ["hero", "sheet 0", "sheet 5"]), ("$@", ["coin", "hero"]), (".\n@", ["hero", "sheet 1"])]


def test_a_terminal_shows_solids_as_characters_and_scenery_as_colour(tmp_path):
    level = write(tmp_path / "map.tmx", tiles([0, 2, 0], [ROCK, LEDGE, SPIKES]))
    canvas = compose(View(play(level).frame()), Style(unicode=False), 80, 24)
    x, y, *_ = canvas.board[0]
    assert "".join(each.text for each in canvas.cells[y + 1][x : x + 6]) == "##==ss"
    assert [each.paper != (0, 0, 0) for each in canvas.cells[y][x : x + 6 : 2]] == [False, True, False]


@pytest.mark.parametrize("size", [(61, 19), (80, 24), (123, 41)])
def test_scenery_has_no_seams_in_a_terminals_pixels(tmp_path, size):
    level = write(tmp_path / "map.tmx", tiles(*[[1] * 23] * 11))
    Image.new("RGB", (16, 12), (200, 150, 100)).save(tmp_path / "sheet.png")
    canvas = compose(View(play(level).frame()), Style(), *size)
    x, y, width, height = canvas.board[0]
    shown = {each[:3] for row in canvas.cells[y : y + height] for each in row[x : x + width]}
    assert shown == {(" ", (200, 150, 100), (200, 150, 100))}


def test_an_agent_sees_solids_and_prefabs(tmp_path):
    env = PlayfieldEnv(game_with(), level=write(tmp_path / "map.tmx", tiles([HERO, 1, ROCK, LEDGE])))
    assert [env.legend[each] for each in env.reset()[0][0]] == ["hero", "", "solid tile", "platform tile"]


def test_solid_tiles_stop_the_player_in_maze(tmp_path):
    things = objects({"type": "player", "x": 1, "y": 1}, {"type": "flag", "x": 13, "y": 1})
    sim = start("maze", level=write(tmp_path / "map.tmx", tiles([0, 0, ROCK, 0]), things))
    for _ in range(3):
        sim.step("right")
    assert sim.text() == ".P#F"


def test_check_plays_a_maps_solution_and_points_out_a_misspelt_class(tmp_path):
    things = objects(*({"type": name, "x": 4 * n} for n, name in enumerate(["player", "flag", "gost", "note"])))
    level = write(tmp_path / "map.tmx", things, properties=properties(game="maze", solution="right"))
    output = CliRunner().invoke(app, ["check", str(level)], catch_exceptions=False).output
    assert "its solution wins in 1 steps" in output
    assert "The class 'gost' names no prefab. Did you mean 'ghost'?" in output
    assert "note" not in output.replace(str(level), "")
    with pytest.raises(PlayfieldError, match="Say which game it is for"):
        CliRunner().invoke(app, ["check", str(write(level, things))], catch_exceptions=False)


@pytest.mark.parametrize("name", ["map.tmx", "set.tsx", "thing.tx", "sheet.png"])
def test_dev_notices_a_save_of_any_of_a_maps_files(tmp_path, monkeypatch, name):
    monkeypatch.setattr("engine.shell.dev.project.LOOK_EVERY", 0)
    save(tmp_path / "set.tsx", sheet(type="tileset"))
    save(tmp_path / "thing.tx", {"type": "template", "object": {"name": "spot"}})
    level = write(tmp_path / "map.tmx", objects({"template": "thing.tx"}), tilesets=[{"source": "set.tsx"}])
    project = Project([], partial(choose, GAME, level=level))
    project.load()
    assert not project.has_changed()
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes() + b"\n")
    assert project.has_changed()
