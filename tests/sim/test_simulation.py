import json
import subprocess
import sys

import pytest

import engine
from engine import PlayfieldError, World
from engine.loader.discovery import installed_games

MODES = [(game.name, mode.name) for game in installed_games() for mode in game.modes]


def mash(sim, seed, ticks):
    dice = World(seed=seed).random
    for _ in range(ticks // 5):
        sim.step(*dice.choice(sim.setup.mode.combinations), ticks=5)


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_a_restored_game_plays_on_like_an_unbroken_one_beside_it(game, mode):
    unbroken, restored = (engine.start(game, mode, seed=5) for _ in range(2))
    for round_ in range(4):
        saved = restored.snapshot()
        mash(restored, round_, 60)
        restored.restore(saved)
        for sim in (unbroken, restored):
            sim.autoplay(100)
            sim.frame()
        assert restored.checksum() == unbroken.checksum()


def test_a_checksum_is_the_same_in_any_process(playfield):
    sim = engine.start("centipede", seed=7)
    sim.autoplay(600)
    for hash_seed in "12":
        result = playfield("run", "centipede", "--seed", 7, "--bot", "--json", PYTHONHASHSEED=hash_seed)
        assert json.loads(result.stdout)["checksum"] == sim.checksum()


def test_with_no_seed_each_game_differs_and_tells_its_seed():
    one, other = engine.start("centipede"), engine.start("centipede")
    assert one.text() != other.text()
    assert engine.start("centipede", seed=one.seed).checksum() == one.checksum()


def test_a_headless_game_loads_no_front_end(no_display):
    program = (
        "import sys, engine, engine.cli.commands; sim = engine.start('centipede'); sim.step('fire'); sim.frame();"
        "print({'arcade', 'pyglet', 'blessed'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], env=no_display, encoding="utf-8") == "set()\n"


def test_a_frame_has_the_sounds_of_its_own_tick_only():
    sim = engine.start("centipede", seed=0)
    sim.step("fire")
    assert sim.frame().sounds == ("shot",)
    sim.step()
    assert sim.frame().sounds == ()


def test_settings_come_from_the_difficulty_and_then_from_the_user():
    sim = engine.start("Centipede", "CLASSIC ", difficulty="Hard", settings={"Roam": " Yes", "mushroom_hits": "3"})
    settings = sim.world[sim.setup.mode.settings]
    assert (settings.speed, settings.roam, settings.mushroom_hits) == (6, True, 3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "centipde"}, "Unknown game 'centipde'. Did you mean 'centipede'"),
        ({"mode": "clasic"}, "Did you mean 'classic'"),
        ({"difficulty": "brutal"}, "Choose from: easy, normal, hard"),
        ({"settings": {"creature": True}}, "Did you mean 'creatures'"),
        ({"settings": {"creatures": "maybe"}}, "'creatures' must be true or false"),
        ({"settings": {"spider_reversal": 101}}, "from 0 to 100, not 101"),
        ({"settings": {"spider_reversal": 1.5}}, "whole number"),
        ({"seed": "seven"}, "seed must be a whole number"),
        ({"level": 0}, "no level 0"),
        ({"mode": "classic", "level": 2}, "only level 1"),
        ({"mods": ["absent.py"]}, "absent.py: Cannot read"),
        ({"mods": "wasp.py"}, "as a list"),
        ({"mods": [3]}, "as a list"),
        ({"settings": [1]}, "as a dict"),
        ({"settings": {"roam": True}}, "belongs to the mode 'classic'"),
    ],
)
def test_a_bad_start_names_its_cause(options, message):
    with pytest.raises(PlayfieldError, match=message):
        engine.start(**{"game": "centipede"} | options)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda sim: sim.step("fire", "lft"), "Did you mean 'left'"),
        (lambda sim: sim.restore("saved"), "snapshot"),
        (lambda sim: sim.step(ticks=-1), "ticks"),
        (lambda sim: sim.step(pointer=(1, float("nan"))), "pointer"),
        (lambda sim: sim.step(pointer=3), "pointer"),
        (lambda sim: sim.cells("mushrooms"), "Did you mean 'mushroom'"),
    ],
)
def test_a_bad_call_names_its_cause_and_changes_nothing(mistake, message):
    sim = engine.start("centipede")
    before = sim.checksum()
    with pytest.raises(PlayfieldError, match=message):
        mistake(sim)
    assert sim.checksum() == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("def broken(:", "wasp.py: Line 3: "),
        ("wsap", "wasp.py: Line 3: NameError"),
        ("plugin.system(print)", "Line 3: A system needs a phase"),
        ("plugin.system(Phase.THINK, every=0)", "Line 3: .*1 or more"),
        ("plugin.on(print)", "Line 3: A handler needs a dataclass"),
        ("plugin.prefab('wasp', Sprite('spidr'))", "Did you mean 'spider'"),
        ("del plugin", "A mod needs a line"),
    ],
)
def test_a_mistake_in_a_mod_is_reported_at_the_start(tmp_path, line, message):
    (tmp_path / "wasp.py").write_text(f"from engine import *\nplugin = Plugin('wasp')\n{line}", "utf-8")
    with pytest.raises(PlayfieldError, match=message):
        engine.start("centipede", mods=[tmp_path / "wasp.py"])
