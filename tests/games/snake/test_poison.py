import pytest

import engine
from tests.games.listening import heard
from tests.games.snake.scenes import lawn, look, quick, readout


def dizzy(board="o>t....", **settings):
    sim = quick("poison", board, wrap=True, **settings)
    assert "dizzy" in heard(sim, "right")
    return sim


def heading(sim):
    return sim.world.get(sim.find("head")[0], engine.Heading).action


def test_each_apple_comes_with_a_toadstool_beside_it_and_the_oldest_wilt():
    sim, counts = engine.start("snake", "poison", seed=0, settings={"ticks_per_move": 1, "toadstools": 5}), set()
    for _ in range(200):
        ((col, row),) = sim.cells("apple")
        assert any(abs(col - x) + abs(row - y) == 1 for x, y in sim.cells("toadstool"))
        counts.add(len(sim.find("toadstool")))
        sim.autoplay()
    assert counts == {1, 2, 3, 4, 5}


def test_a_toadstool_is_unlike_an_apple_in_shape_and_colour_and_in_a_terminal():
    sim = quick("poison", "o>.at")
    apple, toadstool = (look(sim, sim.find(name)[0]) for name in ("apple", "toadstool"))
    outlines = (each.frames[0].rgba[3::4] for each in (apple, toadstool))
    assert sum(one != other for one, other in zip(*outlines, strict=True)) > 50
    assert all(getattr(apple, part) != getattr(toadstool, part) for part in ("colour", "glyph", "tiles"))


def test_a_toadstool_scores_nothing_and_adds_no_length():
    sim = dizzy()
    sim.step(ticks=2)
    assert (sim.text(), sim.score, readout(sim, "Dizzy")) == ("...o>..", 0, 5)
    assert look(sim, sim.find("head")[0]).name == "dizzy_head"


@pytest.mark.parametrize(
    ("keys", "way"),
    [
        (["down"], "down"),
        (["up"], "up"),
        (["down", "left"], "right"),
        (["down", "right"], "left"),
        (["turn_left"], "down"),
        (["turn_right"], "up"),
    ],
)
def test_left_and_right_are_swapped_and_up_and_down_are_not(keys, way):
    sim = dizzy(lawn("o>t....", 4))
    sim.step(*keys, ticks=len(keys))
    assert heading(sim) == way


@pytest.mark.parametrize(("wait", "way"), [(299, "down"), (300, "up")])
def test_the_swap_lasts_five_seconds(wait, way):
    sim = dizzy(lawn("o>t....", 4))
    sim.step(ticks=wait)
    sim.step("turn_left")
    assert (heading(sim), readout(sim, "Dizzy")) == (way, "-")


def test_a_second_toadstool_starts_the_five_seconds_again_and_does_not_swap_back():
    sim = dizzy(lawn("o>t....", 4))
    sim.step(ticks=140)
    sim.world.spawn("toadstool", engine.GridCell(3, 0))
    sim.step()
    sim.step("turn_left")
    assert (heading(sim), readout(sim, "Dizzy")) == ("down", 5)


def test_an_apple_counts_three_times_for_a_dizzy_snake():
    sim = dizzy(lawn("o>ta...", 4))
    sim.step()
    assert sim.score == 30


def test_the_bot_goes_round_a_toadstool_and_can_steer_when_it_must_eat_one():
    sim = quick("poison", "o>t.a\n.....")
    sim.autoplay(5)
    assert (sim.score, readout(sim, "Dizzy")) == (10, "-")
    sim = quick("poison", "o>t.#\n###.#\na...#")
    sim.autoplay(7)
    assert sim.score == 30
