"""Edges, walls and the snake's own body."""

import pytest

import engine
from engine import GridCell
from engine.testing import picture, scene

FAST = {"ticks_per_move": 1}
WRAP = {**FAST, "wrap": True}


@pytest.mark.parametrize("mode", ["levels", "endless"])
@pytest.mark.parametrize("board", ["o>", "<o", "^\no", "o\nv"])
def test_leaving_the_board_loses(mode, board):
    sim = scene("snake", board, mode=mode, settings=FAST)
    sim.step()
    assert (sim.status, sim.text()) == ("lost", board)


@pytest.mark.parametrize(
    ("board", "after"), [(".o>", ">.o"), ("<o.", "o.<"), ("^\no\n.", "o\n.\n^"), (".\no\nv", "v\n.\no")]
)
def test_with_wrap_it_comes_in_at_the_far_edge(board, after):
    sim = scene("snake", board, settings=WRAP)
    sim.step()
    assert (sim.status, sim.text()) == ("playing", after)


def test_with_wrap_the_hidden_body_is_not_in_the_way():
    sim = engine.start("snake", seed=0, settings=WRAP)
    sim.step("left", "up", "right", ticks=3)
    assert (sim.status, sim.cells("head")) == ("playing", [(10, 14)])


def test_wrapping_round_a_single_row_into_the_neck_is_a_bite():
    sim = scene("snake", "o>.", settings=WRAP)
    sim.step("up")
    assert sim.status == "lost"


def test_a_wall_loses():
    sim = scene("snake", "..##\no>##", settings=FAST)
    sim.step()
    assert (sim.status, sim.frame().message[1]) == ("lost", "You hit a wall.")


def test_a_bite_of_itself_loses():
    sim = scene("snake", "oooo>\n.....", settings=FAST)
    sim.step("down", "left", "up", ticks=3)
    assert (sim.status, sim.frame().message[1]) == ("lost", "You bit yourself.")


def test_the_head_may_enter_the_cell_that_the_tail_leaves():
    sim = scene("snake", "ooo>\n....", settings=FAST)
    sim.step("down", "left", "up", ticks=3)
    assert sim.status == "playing"
    assert sim.text() == picture("""
        ..^o
        ..oo
    """)


def test_the_tail_does_not_leave_while_the_snake_grows():
    sim = scene("snake", "ooo>\na.a.", settings=FAST)
    sim.step("down", "left", "up", ticks=3)
    assert sim.status == "lost"


def test_game_over_shows_with_the_score():
    sim = scene("snake", "a.o>a", settings=FAST)
    sim.step(ticks=2)
    headline, *_, score = sim.frame().message
    assert (headline, score, sim.frame().sounds) == ("Game over", "Final score: 10", ("death", "lose"))


def test_nothing_moves_after_the_end():
    sim = scene("snake", "o>#\n...", settings=FAST)
    sim.step()
    sim.step("down", ticks=5)
    assert sim.text() == "o>#\n..."


def test_a_mod_s_deadly_thing_ends_the_snake():
    thorn = engine.Plugin("thorn")
    thorn.prefab("thorn", engine.Deadly("Ouch."))
    sim = scene("snake", "o>..", settings=FAST, mods=[thorn])
    sim.world.spawn("thorn", GridCell(3, 0))
    sim.step(ticks=2)
    assert sim.frame().message[1] == "Ouch."
