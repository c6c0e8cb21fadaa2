import pytest

import engine as pf
from engine.testing import check_determinism, scene

from .rules import PANTRY, game


def test_a_turn_waits_for_its_corner():
    sim = scene(game, "M...\n##.#\n##-#\n-###")
    sim.step("right", ticks=14)
    sim.step("down")
    sim.step(ticks=40)
    assert (sim.cells("mouse"), sim.score) == ([(2, 2)], 10)


def test_a_cat_finds_its_way_round_a_wall():
    sim = scene(game, "#######\n#M#.G.#\n#.#.#.#\n#....-#\n#######")
    sim.step(ticks=210)
    assert sim.lives == 2


def test_after_a_pepper_a_cat_is_worth_a_nip():
    sim = scene(game, "########\n#M*..G-#\n########")
    sim.step(ticks=61)
    sim.step("right", ticks=45)
    assert (sim.lives, sim.score) == (3, 50 + 200)


@pytest.mark.parametrize("level", range(1, len(PANTRY.levels) + 1))
def test_every_crumb_is_within_reach(level):
    sim = pf.start(game, level=level)
    assert all(pf.path(sim.world, sim.cells("mouse")[0], crumb, pf.Solid) for crumb in sim.cells("crumb"))


def test_the_bot_gathers_crumbs():
    sim = pf.start(game, seed=1)
    sim.autoplay(1200)
    assert sim.score > 700


def test_it_plays_the_same_every_time():
    check_determinism(game, ticks=100)
