"""What `playfield new` writes works as it is."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

import engine

LONGEST_NAME = "great_crested_moon_snail"
GAMES = ["bricks", "centipede", "maze", "snake"]


def pytest_in(folder, *arguments):
    return subprocess.run(
        [sys.executable, "-m", "pytest", *arguments], cwd=folder, capture_output=True, encoding="utf-8"
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_new_creature_is_short_tested_sound_and_soon_in_sight(game, playfield, tmp_path):
    assert playfield("new", "creature", LONGEST_NAME, "--game", game).returncode == 0
    mod = tmp_path / f"{LONGEST_NAME}.py"
    lines = mod.read_text("utf-8").splitlines()
    assert len(lines) <= 60
    assert max(map(len, lines)) <= 120
    assert "3 passed" in pytest_in(tmp_path).stdout

    sim = engine.start(game, seed=1, mods=[mod])
    checked = playfield("check", mod, "--ticks", 120)
    assert checked.stdout.count("plays the same twice") == len(sim.setup.game.modes), checked.stderr
    while "N" not in sim.text() and sim.tick < 2 * sim.setup.mode.tick_rate:
        sim.autoplay()
    assert LONGEST_NAME in {figure.art.name for figure in sim.frame().figures}
    assert "N" in sim.text()


def test_a_new_game_is_tested_sound_and_plays_from_its_folder(playfield, tmp_path):
    assert playfield("new", "game", "Deep Sea").returncode == 0
    shutil.copy(Path(__file__).parents[2] / "pyproject.toml", tmp_path)  # as in a clone
    assert "5 passed" in pytest_in(tmp_path, "deep_sea").stdout
    assert "deep_sea arcade plays the same twice" in playfield("check", "deep_sea", "--ticks", 100).stdout
    assert "*" in playfield("run", "deep_sea", "--seed", 1, "--bot", "--ticks", 200).stdout


def test_a_new_game_is_listed_once_it_is_installed(playfield, tmp_path):
    playfield("new", "game", "pearls")
    builder = WheelBuilder(str(tmp_path / "pearls"))
    (wheel,) = builder.build(directory=str(tmp_path / "dist"), versions=["standard"])
    assert builder.metadata.core.dependencies == []
    assert "pearls:" not in playfield("list").stdout
    assert "pearls:" in playfield("list", PYTHONPATH=wheel).stdout


@pytest.mark.parametrize("example", ["chase", "climber"])  # one has levels that name their game, and one has a picture
def test_a_game_from_an_example_has_its_own_name_and_is_tested_and_installable(example, playfield, tmp_path):
    assert playfield("new", "game", "Deep Sea", "--from", example.title()).returncode == 0
    tested = pytest_in(tmp_path, "deep_sea/deep_sea/test_deep_sea.py", "-k", "not bot and not same")
    assert tested.returncode == 0, tested.stdout
    assert engine.start(tmp_path / "deep_sea").setup.game.name == "deep_sea"
    assert not any(f'"{example}"' in level.read_text("utf-8") for level in tmp_path.rglob("levels/*.toml"))

    (wheel,) = WheelBuilder(str(tmp_path / "deep_sea")).build(directory=str(tmp_path / "dist"), versions=["standard"])
    shutil.rmtree(tmp_path / "deep_sea")
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    assert playfield("run", "deep_sea", "--ticks", 5, PYTHONPATH=str(tmp_path / "site")).returncode == 0


@pytest.mark.parametrize(("kind", "mine"), [("creature", "test_moth.py"), ("game", "moth/moth.py")])
def test_nothing_is_overwritten(kind, mine, playfield, tmp_path):
    (tmp_path / mine).parent.mkdir(exist_ok=True)
    (tmp_path / mine).write_text("mine", "utf-8")
    result = playfield("new", kind, "moth")
    assert result.returncode == 2
    assert "exists already" in result.stderr
    assert [path.read_text("utf-8") for path in tmp_path.rglob("*.*")] == ["mine"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("creature 9lives", "cannot be a name"),
        ("creature json", "Python uses the name"),
        ("creature spider", "has a spider already"),
        ("creature sprite", "uses the name 'Sprite'"),
        ("game snake", "is installed already"),
        ("game moth --from pinball", "chase, climber, "),
    ],
)
def test_a_name_that_would_not_work_is_refused(arguments, message, playfield, tmp_path):
    result = playfield("new", *arguments.split())
    assert result.returncode == 2
    assert message in result.stderr
    assert list(tmp_path.iterdir()) == []
