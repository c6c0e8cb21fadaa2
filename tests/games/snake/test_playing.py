"""Whole games, by the bot and by chance."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.testing import scene

FAST = {"ticks_per_move": 1}
ACTIONS = ["up", "down", "left", "right", "turn_left", "turn_right", "hurry"]
MODES = st.sampled_from(["levels", "endless"])
quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def assert_sound(sim, *, wrap):
    """The snake is one chain that never crosses itself, and nothing else lies on it."""
    cols, rows = (pixels // 16 for pixels in sim.size)
    snake = sim.cells("body") + sim.cells("head")
    for (col, row), (next_col, next_row) in pairwise(snake):
        across, down = abs(col - next_col), abs(row - next_row)
        assert across + down == 1 or (wrap and (across, down) in [(cols - 1, 0), (0, rows - 1)])
    everything = snake + sim.cells("apple") + sim.cells("wall")
    assert len(set(everything)) == len(everything)


@quick
@given(MODES, st.integers(0, 999), st.booleans(), st.lists(st.lists(st.sampled_from(ACTIONS), max_size=3), min_size=30))
def test_the_snake_is_always_a_connected_chain_with_no_apple_on_it(mode, seed, wrap, presses):
    sim = engine.start("snake", mode, seed=seed, settings={"ticks_per_move": 2, "apples": 100, "wrap": wrap})
    for actions in presses:
        sim.step(*actions, ticks=3)
        assert_sound(sim, wrap=wrap)


@st.composite
def maps(draw):
    cols, rows = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    things = st.sampled_from(draw(st.sampled_from(["...a", "....a#"])))
    cells = draw(st.lists(things, min_size=cols * rows, max_size=cols * rows))
    cells[draw(st.integers(0, len(cells) - 1))] = draw(st.sampled_from("^v<>"))
    return "\n".join("".join(cells[row * cols : (row + 1) * cols]) for row in range(rows))


@quick
@given(MODES, maps(), st.booleans())
def test_the_bot_plays_any_map(mode, board, wrap):
    sim = scene("snake", board, mode=mode, settings={**FAST, "wrap": wrap})
    for _ in range(40):
        sim.autoplay()
        assert_sound(sim, wrap=wrap)


def test_the_bot_fills_the_board_in_endless():
    sim = engine.start("snake", "endless", seed=0, settings=FAST)
    sim.autoplay(15_000)  # with no short cuts it would take about 22,000
    assert (sim.status, sim.text().count("o"), sim.text().count(".")) == ("won", 299, 0)


@pytest.mark.parametrize("board", ["o>..\n....\n...a", "o>...\n....a\n.....\n....."])
def test_the_bot_fills_a_board_with_either_side_even(board):
    sim = scene("snake", board, mode="endless", settings=FAST)
    sim.autoplay(500)
    assert sim.status == "won"


def test_the_bot_clears_the_first_levels():
    sim = engine.start("snake", seed=0)
    sim.autoplay(4_000)
    assert sim.level >= 5


def test_the_bot_finds_its_way_round_walls():
    sim = scene("snake", "o>.#a\n.#.#.\n.#...", settings=FAST)
    sim.autoplay(7)
    assert sim.status == "won"


def test_the_bot_crosses_an_edge_that_wraps():
    sim = scene("snake", "a#o>.", settings={**FAST, "wrap": True})
    sim.autoplay(2)
    assert sim.status == "won"


def test_the_bot_leaves_a_dead_end_for_last():
    sim = scene("snake", "###a###\noo>....\n.......\n......a", settings=FAST)
    sim.autoplay(30)
    assert sim.status == "won"


def test_the_bot_enters_a_dead_end_that_holds_all_the_apples_left():
    sim = scene("snake", "....####\no>...a.a\n....####", settings=FAST)
    sim.autoplay(6)
    assert sim.status == "won"


@pytest.mark.parametrize("mode", ["levels", "endless"])
def test_the_bot_only_reads_the_world(mode):
    sim = engine.start("snake", mode, seed=0, settings=FAST)
    for _ in range(30):
        before = sim.checksum()
        choice = sim.setup.mode.bot(sim.world)
        assert sim.checksum() == before
        sim.play((choice,))


@pytest.mark.parametrize("mode", ["levels", "endless"])
def test_a_restored_game_plays_on_the_same(mode):
    sim = engine.start("snake", mode, seed=0, settings=FAST)
    sim.autoplay(40)
    saved = sim.snapshot()
    sim.autoplay(200)
    unbroken = sim.checksum()
    sim.restore(saved)
    sim.autoplay(200)
    assert sim.checksum() == unbroken
