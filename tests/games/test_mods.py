import importlib
import runpy
from dataclasses import dataclass
from pathlib import Path

import pytest

import engine
from engine import Level, PlayfieldError, Plugin, Position, Sprite, Velocity, damage, guide
from engine.cli import check, new
from engine.loader.choices import choose
from engine.loader.discovery import installed_game, installed_games
from engine.loader.examples import example_mods
from engine.testing import scene
from games.bricks import GOOD, Pickup, declare
from games.centipede import PowerUp, power
from games.maze import tile
from games.snake import fruit

EXAMPLES = Path(__file__).parents[2] / "examples"
KINDS = [("centipede", "power"), ("bricks", "pickup"), ("snake", "fruit"), ("maze", "tile")]


@pytest.fixture
def checked(tmp_path, capsys, monkeypatch):
    """What `check` prints for a mod. Its other processes have tests of their own."""
    monkeypatch.setattr(check, "check_other_processes", lambda *_: ())

    def run(source, **options):
        (tmp_path / "mine.py").write_text(f"from engine import *\n{source}", "utf-8")
        check.check(tmp_path / "mine.py", ticks=5, **options)
        return capsys.readouterr().out

    return run


def test_a_mod_loads_only_in_its_modes_and_the_first_that_fits_is_the_default():
    mod, both = Plugin("a", modes=["Pickups"]), Plugin("b", modes=["classic", "pickups"])
    assert [choose("bricks", mods=mods).mode.name for mods in ([both], [both, mod])] == ["classic", "pickups"]
    assert choose("bricks", mode="classic", mods=[both, mod]).mods == (both,)
    assert choose("bricks", level=Level(mode="pickups"), mods=[both]).mode.name == "pickups"


def test_the_command_line_says_that_a_mod_is_left_out(playfield):
    result = playfield("run", "bricks", "--mode", "arcade", "--mod", EXAMPLES / "quake.py", "--ticks", 1)
    assert (result.returncode, "'quake' is left out of 'arcade'" in result.stderr) == (0, True)


@pytest.mark.parametrize(
    ("modes", "words"),
    [
        ([["pickup"]], "Did you mean 'pickups'"),
        ([["arcade"], ["pickups"]], "no mode in common"),
        (["arcade"], "a list"),
    ],
)
def test_modes_that_cannot_work_are_refused(modes, words):
    with pytest.raises(PlayfieldError, match=words):
        choose("bricks", mods=[Plugin("mine", modes=each) for each in modes])


def pickup(key, name):
    declare(plugin := Plugin(name), key, name, GOOD)
    return plugin


@pytest.mark.parametrize(
    ("game", "mods", "rival"),
    [
        ("centipede", lambda: [power("rocket", seconds=1)], "rapid"),
        ("centipede", lambda: [power("armour", seconds=1)], "player"),
        ("centipede", lambda: [power("zap", seconds=1), power("zoom", seconds=1)], "zap"),
        ("bricks", lambda: [pickup("s", "shrink")], "sticky"),
        ("snake", lambda: [fruit("apricot", letter="a")], "apple"),
        ("maze", lambda: [tile("pit")], "player"),
    ],
)
def test_a_letter_that_is_in_use_is_refused(game, mods, rival):
    with pytest.raises(PlayfieldError, match=f"in use by '{rival}'"):
        engine.start(game, mods=mods())


def test_a_mods_power_is_the_first_to_drop():
    sim = engine.start("centipede", seed=0, mods=[power("zap", seconds=1)])
    damage(sim.world, sim.world.spawn("spider", Position(100, 100)))
    assert sim.world.single(PowerUp, PowerUp).kind == "zap"


@pytest.mark.parametrize("number", range(1, 21))
def test_a_mods_pickup_falls_from_every_shipped_wall(number):
    sim = engine.start("bricks", seed=0, level=number, mods=[pickup("Q", "quiz")])
    for _ in range(4):
        for brick in [
            each
            for name in ("brick", "tough_brick", "healing_brick", "bomb_brick", "growing_brick")
            for each in sim.find(name)
        ]:
            damage(sim.world, brick)
    assert [each.name for _, (each,) in sim.world.query(Pickup)].count("quiz") == 4


@pytest.mark.parametrize("mode", installed_game("snake").modes, ids=lambda mode: mode.name)
def test_a_mods_fruit_comes_up_in_every_mode(mode):
    sim = engine.start("snake", mode.name, seed=0, settings={"ticks_per_move": 1}, mods=[EXAMPLES / "lemon.py"])
    while not sim.find("lemon") and sim.tick < 400:
        sim.autoplay()
    assert sim.find("lemon")


def test_a_mods_tile_lies_in_the_shipped_levels_and_not_in_a_scene():
    assert "I" in engine.start("maze", mods=[EXAMPLES / "ice.py"]).text()
    assert scene("maze", "P....F", mods=[EXAMPLES / "ice.py"]).text() == "P....F"


@pytest.mark.parametrize(("board", "after"), [("PIII..F", ".IIIP.F"), ("PII#..F", ".IP#..F"), ("PIIX..F", ".IIPX.F")])
def test_the_player_slides_across_ice(board, after):
    (sim := scene("maze", board, mods=[EXAMPLES / "ice.py"])).step("right")
    assert sim.text() == after


def test_a_lemon_shortens_the_snake():
    (sim := scene("snake", "ooooo>L.a", settings={"ticks_per_move": 1}, mods=[EXAMPLES / "lemon.py"])).step()
    assert (sim.text(), sim.score) == ("....oo>.a", 30)


def test_a_quake_breaks_the_lowest_brick_of_each_column():
    sim = scene("bricks", "dd.dd\nd.d.d", mods=[EXAMPLES / "quake.py"], extras={"pickups": ".\n..Q"})
    sim.world.despawn(*sim.find("ball"))
    damage(sim.world, sim.find("brick")[5])
    sim.step(ticks=230)
    assert sim.cells("brick") == [(0, 0), (4, 0)]


def test_a_homing_missile_hits_a_bug_that_is_off_to_the_side():
    sim = scene(
        "centipede",
        "........\n" * 12 + "H.......\nA.......",
        mods=[EXAMPLES / "homing.py"],
        settings={"creatures": False},
    )
    sim.step(ticks=10)
    flea = sim.world.spawn("scorpion", Position(36, 4), Velocity())
    sim.step("fire", ticks=14)
    assert not sim.world.alive(flea)


def test_each_game_has_example_mods_which_load_together():
    found = {game.name: [file.stem for file in example_mods(game)] for game in installed_games()}
    assert found == {
        "bricks": ["quake", "wide_paddle"],
        "centipede": ["homing", "snail"],
        "maze": ["gargoyle", "ice"],
        "snake": ["lemon"],
    }
    for game in installed_games():
        engine.start(game, game.first_mode, mods=example_mods(game)).autoplay(5)


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_a_new_mod_is_short_takes_a_free_letter_and_passes_its_tests(game, kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    new.mod(name := f"grab_a_{kind}", kind=kind)
    importlib.invalidate_caches()
    lines = Path(f"{name}.py").read_text("utf-8").splitlines()
    assert len(lines) <= 30
    assert max(map(len, lines)) <= 120
    tests = [test for key, test in runpy.run_path(f"test_{name}.py").items() if key.startswith("test_")]
    assert [test() for test in tests] == [None] * 2
    assert [entry.name for entry in guide(choose(game, mods=[f"{name}.py"])) if entry.mod] == [name]


def test_a_kind_that_the_game_lacks_is_refused():
    with pytest.raises(PlayfieldError, match=r"Snake: Unknown kind 'tile'. Choose from: fruit, creature"):
        new.mod("stepping_stone", "snake", "tile")


def test_check_tries_a_mod_in_the_modes_that_it_is_for(checked):
    printed = checked('from games.centipede import power\nplugin = power("zap", seconds=3)')
    assert [line.split()[3] for line in printed.splitlines()] == ["rush", "team"]
    assert checked('plugin = Plugin("a", modes=["pickups"])').count("plays the same twice") == 1
    with pytest.raises(PlayfieldError, match="is for pickups, and not for 'arcade'"):
        checked('plugin = Plugin("a", modes=["pickups"])', mode="arcade")


IDLE = 'plugin = Plugin("a", modes=["pickups"])\n@plugin.on(GameStarted)\ndef ran(w, _): pass\n'


def test_check_names_what_never_ran_and_fails_if_that_uses_an_undefined_name(checked):
    printed = checked(
        f"{IDLE}@plugin.on(GameEnded)\ndef mourn(w, _): pass\n@plugin.replace('luck.attract')\ndef pull(w): pass"
    )
    assert [line.split(": ", 1)[1][:23] for line in printed.splitlines()[1:]] == [
        "Line 5: mourn never ran",
        "Line 7: pull never ran,",
    ]
    with pytest.raises(PlayfieldError, match=r"Line 5: mourn never ran.*'wrld' is not defined"):
        checked(f"{IDLE}@plugin.on(GameEnded)\ndef mourn(w, _): [award(wrld, n) for n in (1, 2)]")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('"srve" in w[Controls].pressed', True),
        ('keys = w[Controls].of(1); "srve" not in keys.held', True),
        ('w[Controls].axis("left", "srve")', True),
        ('action = "srve"; w[Controls].held.get(action)', True),
        ('w[Controls].axis("skip", "ui_up"); bag = Controls; "srve" in "held"', False),
    ],
)
def test_check_names_an_action_that_no_mode_has(checked, line, named):
    printed = checked(f"{IDLE}@plugin.system(Phase.INPUT)\ndef listen(w): {line}")
    assert ("Line 6: Unknown action 'srve'. Did you mean 'serve'?" in printed, "Unknown" in printed) == (named, named)


@pytest.mark.parametrize(
    "setup",
    [choose(game, mode=mode.name) for game in installed_games() for mode in game.modes],
    ids=lambda it: it.mode.name,
)
def test_the_guide_has_a_line_for_all_that_a_map_can_hold(setup):
    entries, sim = guide(setup), engine.Simulation(setup)
    assert all(entry.text.endswith(".") and entry.art.frames for entry in entries)
    undescribed = {symbol.prefab for symbol in sim.assets.symbols.values()} - {entry.name for entry in entries}
    assert undescribed <= {"head", "body", "segment", "missile", "power_up"}


def test_the_guide_falls_back_on_the_docstring_of_a_mods_component():
    @dataclass
    class Moth:
        """Flits about."""

    (mod := Plugin("moths")).prefab("moth", Moth(), Sprite("apple"))
    last = guide(choose("snake", mods=[mod]))[-1]
    assert (last.title, last.text, last.art.name, last.mod) == ("Moth", "Flits about.", "apple", "moths")
    mod.describe("mth", "A slip.")
    with pytest.raises(PlayfieldError, match="description of 'mth': Unknown sprite"):
        engine.start("snake", mods=[mod])


def test_a_mod_that_a_games_function_made_knows_its_own_file():
    assert choose("snake", mods=[EXAMPLES / "lemon.py"]).mods[0].source == (EXAMPLES / "lemon.py").resolve()
