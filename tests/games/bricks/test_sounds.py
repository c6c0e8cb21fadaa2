import pytest

import engine
from engine import Progress, damage
from engine.testing import scene
from tests.games.bricks.rally import MODES, drop, empty, hit, throw
from tests.games.listening import heard, jolt, sparks, texts


@pytest.mark.parametrize(
    ("brick", "sounds", "thrown", "written", "strength"),
    [
        ("#", ["break_3"], ["green_shards"], [], 0),
        ("2", ["crack"], ["spark"], [], 0),
        ("X", ["steel"], [], [], 0),
        ("o", ["break_3", "extra_ball"], ["blue_shards"], [], 1),
        ("+", ["break_3", "extra_life"], ["red_shards"], ["Spare ball!"], 0),
        ("!", ["break_3", "rush"], ["yellow_shards"], ["Faster!"], 2),
        ("%", ["break_3", "duplicate"], ["green_shards"], [], 0),
    ],
)
def test_each_brick_is_heard_and_seen(brick, sounds, thrown, written, strength):
    sim = empty(f"{brick}........#")
    hit(sim, 0)
    assert (list(sim.frame().sounds), sparks(sim), texts(sim), jolt(sim)) == (sounds, thrown, written, strength)


def test_a_tough_brick_shows_its_price_as_it_breaks():
    sim = empty("2........#")
    hit(sim, 0)
    hit(sim, 0)
    assert (texts(sim), jolt(sim)) == (["125"], 1)


def test_the_notes_rise_up_the_classic_wall():
    sim = engine.start("bricks", "classic", seed=1)
    for brick in sim.find("brick")[::-10]:
        damage(sim.world, brick)
    sim.world.deliver()
    assert sim.frame().sounds == tuple(f"break_{number}" for number in range(1, 7))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("flight", "sound"), [((5, 200, -3, 3), "edge"), ((160, 371, 0, 3), "paddle")])
def test_a_bounce(mode, flight, sound):
    sim = empty(mode=mode)
    throw(sim, *flight)
    assert heard(sim, ticks=3) == [sound]


def test_a_level_opens_and_its_ball_is_served():
    sim = engine.start("bricks", seed=1)
    assert sim.frame().sounds == ("level",)
    assert heard(sim, "serve", ticks=3) == ["serve"]


def test_a_rush_ends_and_an_idle_ball_is_nudged():
    sim = empty("!........#")
    hit(sim, 0)
    throw(sim, 160, 100, 0, 0.01)
    assert heard(sim, ticks=610) == ["calm", "nudge"]


def test_only_the_last_ball_is_a_death():
    sim = empty()
    first, last = throw(sim, 100, 200, 0, 1), throw(sim, 200, 200, 0, 1)
    drop(sim, first)
    assert (sim.frame().sounds, sparks(sim), jolt(sim)) == (("drop",), ["splash"], 0)
    drop(sim, last)
    assert (sim.frame().sounds, jolt(sim)) == (("death",), 3)


def test_a_cleared_wall():
    sim = engine.start("bricks", seed=1)
    for brick in sim.find("brick") + sim.find("ball_brick"):
        sim.world.despawn(brick)
    assert (heard(sim), len(sparks(sim)), jolt(sim)) == (["cleared"], 6, 2)


@pytest.mark.parametrize("mode", MODES)
def test_a_win_and_a_loss(mode):
    sim = empty("#.........", mode)
    hit(sim, 0)
    assert sim.frame().sounds == ("break_3", "win")
    sim = scene("bricks", "#.........", mode=mode)
    sim.world[Progress].lives = 1
    drop(sim, *sim.find("ball"))
    assert sim.frame().sounds[-2:] == ("death", "lose")


@pytest.mark.parametrize(("mode", "usual"), [("arcade", "speed_3"), ("classic", "speed_4")])
def test_changing_the_speed_stops_the_high_score_for_good_and_says_so_once(mode, usual):
    sim = engine.start("bricks", mode, seed=1)
    assert (heard(sim, usual), sim.world[Progress].ranked) == ([], True)
    assert (heard(sim, "speed_1"), texts(sim)) == (["speed"], ["Speed 1: high score stops here"])
    sim.step(usual)
    assert (texts(sim)[-1], sim.world[Progress].ranked) == (f"Speed {usual[-1]}", False)
