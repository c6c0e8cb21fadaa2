"""Level files in a game's own format, and the data in a level that only its game understands."""

from dataclasses import replace

import pytest

from engine import Controls, Extras, Flow, Level, Phase, PlayfieldError, Plugin, Target, award, read_levels, start
from engine.replay.reader import Replay
from engine.replay.verifier import verify
from tests.tiled.drafts import HERO, game_with, record, save, sheet, tiles, write

SET = b"SET\nOne,Ann,@$\nTwo,Bo,$.@\n"

clearing = Plugin("clearing")
clearing.amend("coin", Target())


@clearing.system(Phase.THINK)
def take_a_coin(world):
    if world[Controls].pressed:
        world.despawn(world.first(Target))
        award(world, world[Extras].table["par"][0])


def read_set(content):
    if not content.startswith(b"SET"):
        return None
    lines = [line.split(",") for line in content.decode().splitlines()[1:]]
    return [Level(name, rows=(row,), author=by, mode="second", extras={"par": (len(row),)}) for name, by, row in lines]


GAME = replace(game_with(clearing, flow=Flow(endless=True)), level_readers=[read_set])


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "Favourites").write_bytes(SET)
    return file


def test_a_files_levels_play_in_order_in_its_mode_and_the_last_wins(file):
    sim = start(GAME, level=file)
    assert (sim.setup.mode.name, sim.frame().title, sim.text()) == ("second", "One, by Ann", "@$")
    sim.step("go", ticks=2)
    assert (sim.level, sim.frame().title, sim.text(), sim.score) == (2, "Two, by Bo", "$.@", 2)
    sim.step("go")
    assert (sim.status, sim.score) == ("won", 5)


def test_its_replay_verifies_without_the_file(file, tmp_path):
    replay = record(start(GAME, level=file), ["go", "", "", "go"], tmp_path / "a.replay")
    file.unlink()
    assert max(verify(Replay(replay), game=GAME)) == 1
    assert Replay(replay).frame(4).message[0] == "You win!"


def test_a_file_that_the_reader_does_not_know_is_read_as_toml(file):
    file.write_text('game = "draft"\nauthor = "Cy"\nmap = "@$"\n[extras]\npar = [7]\n', encoding="utf-8")
    sim = start(GAME, level=file)
    sim.step("go")
    assert (sim.score, sim.frame().title) == (7, "By Cy")


def test_a_mistake_names_the_file_and_the_level(file):
    file.write_bytes(SET + b"Three,Cy,@?\n")
    sim = start(GAME, level=file)
    sim.step("go", ticks=2)
    with pytest.raises(PlayfieldError, match="Favourites, level 3: Map row 1, column 2: Unknown character"):
        sim.step("go", ticks=2)


@pytest.mark.parametrize(
    ("reader", "complaint"),
    [
        (lambda _: [], "The file holds 0 levels"),
        (lambda _: Level(), "A level reader returns a list of Level or None"),
        (lambda _: [Level(rows=("..", "."))], "Map row 2, column 2: This row has 1 characters"),
        (lambda _: [Level(extras={"when": {1}})], "A level's extras hold text, numbers"),
    ],
)
def test_what_a_reader_returns_is_checked(file, reader, complaint):
    with pytest.raises(PlayfieldError, match=f"Favourites: {complaint}"):
        start(replace(GAME, level_readers=[reader]), level=file)


def test_a_system_cannot_change_the_levels_own_extras(file):
    sim = start(GAME, level=file)
    sim.world[Extras].table["par"][0] = 99
    sim.restart(1)
    assert sim.world[Extras].table == {"par": [2]}


def test_a_folder_gives_its_levels_of_every_kind_in_order(file, tmp_path):
    for name in ("a.tmx", "b.json", "c.TMJ"):
        write(tmp_path / name, tiles([HERO]))
    (tmp_path / "d.toml").write_text('game = "draft"\nmap = "@"', encoding="utf-8")
    save(tmp_path / "tileset.json", sheet(type="tileset"))
    sources = [each.source.removeprefix(str(tmp_path))[1:] for each in read_levels(tmp_path, [read_set])]
    assert sources == ["Favourites, level 1", "Favourites, level 2", "a.tmx", "b.json", "c.TMJ", "d.toml"]
