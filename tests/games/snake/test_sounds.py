import pytest

import engine
from engine import clear_level
from engine.testing import scene
from tests.games.listening import heard, jolt, sparks, texts

MODES = ["levels", "endless"]


def quick(board, mode="levels"):
    return scene("snake", board, mode=mode, settings={"ticks_per_move": 1})


@pytest.mark.parametrize("mode", MODES)
def test_a_bite(mode):
    sim = quick("o>a.a", mode)
    assert (heard(sim), sparks(sim), texts(sim), jolt(sim)) == (["bite"], ["apple"], ["10"], 0)


@pytest.mark.parametrize(("action", "sounds"), [("down", ["turn"]), ("left", []), ("right", []), ("hurry", [])])
def test_only_a_turn_that_counts_is_heard(action, sounds):
    assert heard(quick("o>..\n...a"), action) == sounds


@pytest.mark.parametrize("mode", MODES)
def test_a_crash(mode):
    sim = quick("o>#a", mode)
    assert (heard(sim), sparks(sim), jolt(sim)) == (["death", "lose"], ["head"], 3)


@pytest.mark.parametrize("mode", MODES)
def test_a_win(mode):
    sim = scene("snake", "o>a", mode=mode, settings={"ticks_per_move": 1, "wrap": True})
    assert (heard(sim, ticks=2)[-2:], sparks(sim)) == (["bite", "win"], ["apple", "sparkle"])


def test_a_cleared_level_and_then_the_end_of_the_wait():
    sim = engine.start("snake", seed=1)
    assert heard(sim) == []
    clear_level(sim.world)
    sim.world.deliver()
    assert sim.frame().sounds == ("level",)
    assert heard(sim, ticks=55) == []
    assert heard(sim, ticks=10) == ["go"]
