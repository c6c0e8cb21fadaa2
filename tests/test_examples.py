import ast
import re
import sys
from importlib import import_module
from pathlib import Path

import pytest

import engine
from engine import Collider, Level, Player, Position, Sprite, Velocity, damage, lose_life
from engine.testing import check_determinism, picture, scene

EXAMPLES = Path(__file__).parent.parent / "examples"
SNAIL, WIDE_PADDLE, GARGOYLE, FLUTTER = (
    EXAMPLES / f"{name}.py" for name in ("snail", "wide_paddle", "gargoyle", "flutter")
)
GARGOYLE_LEVEL = EXAMPLES / "gargoyle.toml"
GAMES = [path.parent for path in sorted(EXAMPLES.glob("*/__init__.py"))]  # each folder holds the tests of its rules
CAPSULES = Level(rows=("##########", "WWWWWWWWWW"))


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
def test_an_example_is_short_and_imports_only_public_names(path):
    source = path.read_text("utf-8")
    assert len(source.splitlines()) < 150
    for node in ast.walk(ast.parse(source)):
        ours = isinstance(node, ast.Import) and node.names[0].name.startswith(("engine", "games"))
        assert not ours, "a whole module would hide which names are used"
        if isinstance(node, ast.ImportFrom) and node.module not in sys.stdlib_module_names:
            assert node.module in ("engine", "games.bricks", "games.centipede", "games.maze", "games.snake")
            assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)


@pytest.mark.parametrize("folder", GAMES, ids=lambda folder: folder.name)
def test_an_example_game_is_tested_and_uses_only_public_names(folder):
    sources = {path.stem: path.read_text("utf-8") for path in folder.glob("*.py")}
    assert sources.keys() >= {"__init__", "bot", f"test_{folder.name}"}
    code = "".join(sources.values())
    assert set(re.findall(r"\bpf\.(\w+)", code)) <= set(engine.__all__)
    assert set(re.findall(r"(?:from|import) (engine\S*)", code)) == {"engine", "engine.testing"}


@pytest.mark.parametrize("folder", GAMES, ids=lambda folder: folder.name)
def test_an_example_game_passes_check(folder, playfield):
    checked = playfield("check", folder, "--ticks", 40)
    assert f"{folder.name} " in checked.stdout.partition(": ")[2], checked.stderr
    assert checked.returncode == 0


@pytest.mark.parametrize(
    ("game", "mode", "options"),
    [
        *(("centipede", mode, {"mods": [SNAIL], "ticks": 220}) for mode in ("arcade", "classic", "turns")),
        *(("bricks", mode, {"mods": [WIDE_PADDLE], "level": CAPSULES, "ticks": 300}) for mode in ("arcade", "classic")),
        *(
            ("maze", mode, {"mods": [GARGOYLE], "level": GARGOYLE_LEVEL, "ticks": 100})
            for mode in ("turns", "realtime")
        ),
        (FLUTTER, "flight", {"ticks": 400}),
    ],
)
def test_an_example_plays_the_same_every_time(game, mode, options):
    check_determinism(game, mode, **options)


def test_a_snail_comes_by_itself():
    sim = engine.start("centipede", seed=1, mods=[SNAIL])
    sim.step(ticks=150)
    assert "@" in sim.text()


@pytest.mark.parametrize(("age", "score"), [(0, 500), (85, 0), (145, 500)])
def test_a_snail_can_be_shot_only_while_it_is_out(age, score):
    sim = scene("centipede", "@" + "." * 11 + "\nA" + "." * 11, mods=[SNAIL], settings={"creatures": False})
    sim.step(ticks=age)
    sim.world.single(Player, Position).x = sim.world.get(sim.find("snail")[0], Position).x
    sim.step("fire", ticks=3)
    assert (sim.score, len(sim.find("snail"))) == (score, score == 0)


def test_the_snails_rule_still_hurts_everything_else():
    sim = scene("centipede", "m\n.\nA", mods=[SNAIL])
    sim.step("fire", ticks=20)
    assert sim.find("mushroom") == []


def with_a_still_ball():
    sim = scene("bricks", "#" * 10 + "\n" + "#" * 10, mods=[WIDE_PADDLE])
    sim.world.add(sim.find("ball")[0], Velocity(0.001, 0.001))
    return sim


def catch_a_capsule(sim):
    sim.world.spawn("capsule", sim.world.single(Player, Position))
    sim.step()


def paddle(sim):
    return sim.world.single(Player, Sprite).name, sim.world.single(Player, Collider).width


def test_some_broken_bricks_drop_a_capsule():
    sim = with_a_still_ball()
    for brick in sim.find("brick")[1:]:
        damage(sim.world, brick)
    assert 0 < len(sim.find("capsule")) < 10


def test_the_paddle_is_wide_for_ten_seconds_after_the_latest_capsule():
    sim = with_a_still_ball()
    for ticks in (100, 599):
        catch_a_capsule(sim)
        sim.step(ticks=ticks)
        assert paddle(sim) == ("wide_paddle", 80)
    sim.step()
    assert paddle(sim) == ("paddle", 48)


def test_a_new_life_starts_with_the_usual_paddle():
    sim = with_a_still_ball()
    catch_a_capsule(sim)
    lose_life(sim.world)
    sim.step()
    assert paddle(sim) == ("paddle", 48)


@pytest.mark.parametrize(("way", "after"), [("right", "..P..Y"), ("left", "P...Y."), ("up", ".P..Y.")])
def test_a_gargoyle_moves_only_while_the_player_faces_away(way, after):
    sim = scene("maze", ".P...Y", mods=[GARGOYLE])
    sim.step(way)
    assert sim.text() == picture(after)


@pytest.mark.parametrize("mode", ["turns", "realtime"])
def test_the_gargoyles_level_is_won_by_its_solution(mode):
    sim = engine.start("maze", mode, level=GARGOYLE_LEVEL, mods=[GARGOYLE])
    sim.autoplay(2000)
    assert sim.status == "won"


def test_the_bat_hovers_until_its_first_flap_and_then_falls():
    sim = engine.start(FLUTTER, seed=1)
    sim.step(ticks=60)
    assert sim.world.single(Player, Position).y == sim.size[1] / 2
    sim.step("flap", ticks=100)
    assert "You hit the floor." in sim.frame().message


def test_a_pillar_ends_the_flight():
    sim = engine.start(FLUTTER, seed=1)
    sim.step(ticks=1000)
    assert "You hit a pillar." in sim.frame().message


def test_each_gap_is_a_point_and_the_narrowest_can_be_flown():
    sim = engine.start(FLUTTER, seed=1)
    sim.autoplay(2200)
    assert (sim.status, sim.score) == ("playing", 25)
