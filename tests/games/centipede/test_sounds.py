import pytest

import engine
from engine import Progress, award, damage
from engine.testing import scene
from tests.games.listening import heard, jolt, sparks, texts

MODES = ["arcade", "classic", "turns"]
FEET = ["left_foot", "right_foot"]


def field(*rows, mode="arcade", height=12, width=30):
    """These rows at the top of a playfield, with the gun in the far corner, and no creature of its own accord."""
    board = [row.ljust(width, ".") for row in (*rows, *[""] * (height - len(rows) - 1))] + ["A".rjust(width, ".")]
    return scene("centipede", "\n".join(board), mode=mode, settings={"creatures": False})


def strike(sim, prefab):
    damage(sim.world, sim.find(prefab)[0])
    sim.world.deliver()
    return list(sim.frame().sounds)


@pytest.mark.parametrize("mode", MODES)
def test_a_shot(mode):
    assert heard(field(mode=mode), "fire") == ["shot"]


@pytest.mark.parametrize(("mode", "ticks"), [("arcade", 64), ("classic", 64), ("turns", 4)])
def test_the_march_goes_on_only_while_a_segment_lives(mode, ticks):
    assert heard(field(">>", mode=mode), ticks=ticks) == FEET * 2
    assert heard(field("m", mode=mode), ticks=ticks) == []


@pytest.mark.parametrize(
    ("prefab", "hits", "sounds", "thrown", "written", "strength"),
    [
        ("mushroom", 1, ["hit"], [], [], 0),
        ("mushroom", 4, ["hit"] * 4, ["mushroom"], [], 0),
        ("segment", 1, ["kill"], ["body"], [], 0),
        ("spider", 1, ["kill", "trophy"], ["spider"], ["300"], 1.5),
        ("flea", 2, ["hit", "kill", "trophy"], ["flea"], ["200"], 1.5),
        ("scorpion", 1, ["kill", "trophy"], ["scorpion"], ["1000"], 1.5),
    ],
)
def test_each_hit_is_heard_and_seen(prefab, hits, sounds, thrown, written, strength):
    sim = field(">>..m..*..f..s")
    for _ in range(hits):
        strike(sim, prefab)
    assert (list(sim.frame().sounds), sparks(sim), texts(sim), jolt(sim)) == (sounds, thrown, written, strength)


@pytest.mark.parametrize(("mode", "ticks"), [("arcade", 70), ("classic", 70), ("turns", 20)])
@pytest.mark.parametrize(("symbol", "creature"), [("*", "spider"), ("s", "scorpion")])
def test_a_call_recurs_while_its_creature_is_out(mode, ticks, symbol, creature):
    sim = field(symbol, "", "....>", mode=mode, height=30, width=60)
    assert 2 <= heard(sim, ticks=ticks).count(creature) <= 3
    sim.world.despawn(*sim.find(creature))
    assert creature not in heard(sim, ticks=ticks)


@pytest.mark.parametrize("creature", ["spider", "flea", "scorpion"])
def test_a_creature_calls_as_it_enters(creature):
    sim = engine.start("centipede", seed=1, level=4)
    sim.world.despawn(*sim.find("player"))  # so that nothing ends the wait
    while not sim.find(creature) and sim.tick < 10_000:
        for mushroom in sim.find("mushroom") if creature == "flea" else sim.find("flea"):
            sim.world.despawn(mushroom)
        sim.step()
    assert creature in sim.frame().sounds


def test_a_flea_calls_in_turns_too():
    assert heard(scene("centipede", "...\n...\n...\n.A.", mode="turns")) == ["flea"]


@pytest.mark.parametrize("mode", MODES)
def test_only_fresh_poison_is_heard(mode):
    assert heard(field("s.m.p", mode=mode), ticks=25).count("poison") == 1


def test_a_segment_swallows_a_bug():
    assert "gulp" in heard(field(">s", mode="turns"))


def test_a_new_head_gives_warning():
    sim = field(*[""] * 10, ".<")
    sim.world.despawn(*sim.find("player"))
    assert heard(sim, ticks=250).count("new_head") == 1


def test_a_wave_comes_and_is_cleared():
    sim = engine.start("centipede", seed=1)
    assert sim.frame().sounds == ("wave",)
    for segment in sim.find("segment"):
        sim.world.despawn(segment)
    assert heard(sim, ticks=70) == ["cleared", "wave"]


def test_an_extra_life():
    sim = field()
    award(sim.world, 12_000)
    sim.world.deliver()
    assert sim.frame().sounds == ("extra_life",)


def test_a_death_and_the_repairs_after_it():
    sim = scene("centipede", "p.p\n>A.")
    assert [each for each in heard(sim, ticks=40) if each not in FEET] == ["death", "restore", "restore"]


@pytest.mark.parametrize("mode", MODES)
def test_a_win_and_a_loss(mode):
    sim = field(">", mode=mode)
    strike(sim, "segment")
    assert heard(sim) == ["win"]
    sim = scene("centipede", "...\n>A.", mode=mode, settings={"creatures": False})
    sim.world[Progress].lives = 1
    assert (heard(sim, ticks=10), sparks(sim), jolt(sim)) == (["death", "lose"], ["explosion"], 3)
