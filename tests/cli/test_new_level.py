from pathlib import Path

import pytest
from typer.testing import CliRunner

from engine import Extras, PlayfieldError, start
from engine.cli.commands import app
from engine.levels.files import read_level_file
from engine.loader.discovery import installed_games
from tests.tiled.drafts import ROCK, properties, save, sheet, shot, tile_picture, tiles, write

MODES = [
    (game.name, mode.name)
    for game in installed_games()
    for mode in game.modes
    if any(each.symbols for each in mode.plugins)
]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False).output


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_a_new_level_starts_as_the_games_first_and_has_a_tile_for_each_character(run, tmp_path, game, mode):
    assert f"playfield play {game} --level cave.tmx --dev" in run(
        "new", "level", "cave", "--game", game, "--mode", mode
    )
    sim, first = start(game, level="cave.tmx", seed=0), start(game, mode, seed=0)
    assert (sim.setup.mode.name, sim.frame().title) == (mode, "Cave")
    marks = {each: "." for each in first.text() if each not in (*sim.assets.symbols, "\n")}
    assert sim.text().translate(str.maketrans(marks)) == first.text().translate(str.maketrans(marks))
    tileset = read_level_file(tmp_path / "cave.tmx")[0].tiled.tiles
    for gid, symbol in enumerate(sim.assets.symbols.values(), 1):
        assert tileset[gid].kind == symbol.prefab
        assert any(tileset[gid].frames[0][0].bitmap.rgba[3::4])


def test_each_tile_spawns_what_its_character_does(run, tmp_path):
    run("new", "level", "cave", "--game", "maze")
    symbols, row = list(start("maze").assets.symbols), "PDdBb11F"
    layer = tiles([symbols.index(each) + 1 for each in row])
    level = write(tmp_path / "row.tmx", layer, tilesets=[{"firstgid": 1, "source": "cave.tsx"}])
    assert start("maze", level=level).text() == row


def test_it_looks_like_the_level_that_it_came_from(run):
    run("new", "level", "my levels/first-cave.tmx", "--game", "maze")
    assert shot(start("maze", level="my levels/first-cave.tmx")) == shot(start("maze"))
    assert "The level is sound" in run("check", "my levels/first-cave.tmx")


def test_nothing_is_overwritten(run, tmp_path):
    (tmp_path / "cave.png").write_bytes(b"mine")
    with pytest.raises(PlayfieldError, match=r"cave\.png exists already, and nothing was written"):
        run("new", "level", "cave", "--game", "maze")
    assert [(each.name, each.read_bytes()) for each in tmp_path.glob("cave.*")] == [("cave.png", b"mine")]


@pytest.mark.parametrize("name", ["", "..", "a:b", ".tmx"])
def test_a_name_that_makes_no_file_is_refused(run, name):
    with pytest.raises(PlayfieldError, match="cannot be a level's name"):
        run("new", "level", name, "--game", "maze")


def test_a_game_with_no_map_characters_is_told_so(run, tmp_path):
    source = "from engine import *\ngame = Game('bare', modes=[Mode('only', plugins=[], grid=Grid(5, 5, 8, 8))])"
    (tmp_path / "bare.py").write_text(source, encoding="utf-8")
    with pytest.raises(PlayfieldError, match="has no map characters"):
        run("new", "level", "cave", "--game", "bare.py")


@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
def test_a_game_of_tiled_maps_gives_a_copy_that_uses_its_own_tileset(run, tmp_path, suffix):
    levels = tmp_path / "game" / "levels"
    save(levels / "set.tsx", sheet(type="tileset"))
    about = properties(Name="First", solution="go", par=3)
    write(levels / f"1{suffix}", tiles([1, ROCK]), tilesets=[{"firstgid": 1, "source": "set.tsx"}], properties=about)
    mode = "Mode('only', plugins=[], grid=Grid(5, 5, 4, 4), levels=read_levels('levels'))"
    (levels.parent / "mine.py").write_text(f"from engine import *\ngame = Game('mine', modes=[{mode}])", "utf-8")
    assert f"Wrote {Path('new', 'cave' + suffix)}" in run("new", "level", "new/cave", "--game", "game/mine.py")
    sim = start("game/mine.py", level=f"new/cave{suffix}")
    assert (sim.frame().title, sim.text(), sim.world[Extras].table) == ("Cave", ".#", {"par": 3})
    assert shot(sim).crop((0, 0, 4, 4)) == tile_picture(1)
