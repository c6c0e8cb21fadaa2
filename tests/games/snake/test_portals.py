import pytest

import engine
from tests.games.listening import heard
from tests.games.snake.scenes import look, quick

PAIR = """
    ooo>a.......
    ............
    ............
    .....a......
    ............
"""


def without_apples(sim):
    for apple in sim.find("apple"):
        sim.world.despawn(apple)
    return sim


def test_the_head_comes_out_of_the_other_apple_heading_the_same_way():
    sim = quick("portals", PAIR)
    assert {"bite", "portal"} <= set(heard(sim, "right"))
    assert (sim.cells("head"), sim.text().count(">"), sim.score) == ([(5, 3)], 1, 10)


def test_a_pair_works_from_either_end():
    sim = quick("portals", "....a.\n......\no>a...")
    sim.step("right")
    assert sim.cells("head") == [(4, 0)]


def test_the_body_follows_through_and_then_the_portal_closes():
    sim = quick("portals", PAIR)
    sim.step("right")
    without_apples(sim).step(ticks=2)
    assert (sim.cells("body"), sim.cells("ripple")) == ([(2, 0), (3, 0), (5, 3), (6, 3)], [(4, 0), (5, 3)])
    sim.step(ticks=2)
    assert (sim.cells("body"), sim.cells("ripple")) == ([(5, 3), (6, 3), (7, 3), (8, 3)], [])


def test_both_apples_go_and_a_new_pair_comes():
    sim = quick("portals", PAIR)
    before = sim.find("apple")
    sim.step("right")
    assert len(sim.find("apple")) == 2
    assert set(before).isdisjoint(sim.find("apple"))


@pytest.mark.parametrize("seed", range(10))
def test_twins_lie_apart_with_room_to_come_out(seed):
    (col, row), (other_col, other_row) = engine.start("snake", "portals", seed=seed).cells("apple")
    assert abs(col - other_col) + abs(row - other_row) >= 6
    assert {col, other_col} <= set(range(2, 18))
    assert {row, other_row} <= set(range(2, 13))


def test_each_pair_has_a_look_of_its_own():
    sim = engine.start("snake", "portals", seed=0, settings={"apples": 3, "ticks_per_move": 1})
    for _ in range(4):
        glyphs = sorted(look(sim, apple).glyph for apple in sim.find("apple"))
        assert glyphs == list("aabbcc")
        sim.autoplay(15)


def test_a_map_pairs_its_apples_in_reading_order_and_an_odd_one_is_plain():
    sim = quick("portals", "a...a\no>a..")
    sim.step("right")
    assert (sim.cells("head"), sim.score) == ([(2, 1)], 10)


def test_the_game_is_won_when_no_pair_fits():
    sim = quick("portals", "o>a#a")
    sim.step("right")
    assert sim.status == "won"
