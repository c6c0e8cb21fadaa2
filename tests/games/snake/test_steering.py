"""The start, the pace and the turns."""

import pytest

import engine
from engine.shell.input.key_map import bindings_for
from engine.testing import picture, scene
from games.snake import game

FAST = {"ticks_per_move": 1}
OPEN = """
    .......
    .......
    .......
    .oo>...
    .......
    .......
    .......
"""
LANE = "o>" + "." * 40


@pytest.mark.parametrize("mode", ["levels", "endless"])
def test_the_board_is_20_by_15_at_60_ticks_a_second(mode):
    sim = engine.start("snake", mode, seed=0)
    assert [len(row) for row in sim.text().splitlines()] == [20] * 15
    assert sim.setup.mode.tick_rate == 60


@pytest.mark.parametrize("mode", ["levels", "endless"])
def test_the_snake_starts_with_only_its_head_in_sight(mode):
    board = engine.start("snake", mode, seed=0).text().replace("a", ".")
    assert board.splitlines() == ["..........v........."] + ["." * 20] * 14


def test_the_body_follows_the_head_in():
    sim = engine.start("snake", seed=0, settings={**FAST, "growth": 0})
    sim.step("left", ticks=2)
    assert sim.cells("body") == [(10, -2), (10, -1), (10, 0), (9, 0)]
    assert sim.cells("head") == [(8, 0)]


def test_it_moves_one_cell_every_ticks_per_move():
    sim = scene("snake", LANE, settings={"ticks_per_move": 3})
    columns = []
    for _ in range(7):
        sim.step()
        columns.append(sim.cells("head")[0][0])
    assert columns == [1, 1, 2, 2, 2, 3, 3]


def test_at_one_tick_per_move_it_moves_on_every_tick():
    sim = scene("snake", "oo>...", settings=FAST)
    sim.step(ticks=2)
    assert sim.text() == "..oo>."


@pytest.mark.parametrize(("pace", "moves"), [(12, 6), (8, 9), (3, 24), (2, 24), (1, 24)])
def test_hurrying_is_three_times_as_fast_up_to_a_move_a_tick(pace, moves):
    sim = scene("snake", LANE, settings={"ticks_per_move": pace})
    sim.step("hurry", ticks=24)
    assert sim.cells("head") == [(1 + moves, 0)]


def test_hurrying_ends_with_the_key():
    sim = scene("snake", LANE, settings={"ticks_per_move": 2})
    sim.step("hurry", ticks=10)
    sim.step(ticks=10)
    assert sim.cells("head") == [(16, 0)]


@pytest.mark.parametrize(
    ("head", "action", "after"),
    [
        *((head, "turn_left", after) for head, after in zip(">^<v", "^<v>", strict=True)),
        *((head, "turn_right", after) for head, after in zip(">v<^", "v<^>", strict=True)),
        (">", "up", "^"),
        (">", "down", "v"),
        ("^", "left", "<"),
        ("^", "right", ">"),
    ],
)
def test_each_action_turns_the_head_its_way(head, action, after):
    sim = scene("snake", f"...\n.{head}.\n...", settings=FAST)
    sim.step(action)
    assert sim.text().replace("\n", "").index(after) == {"^": 1, "<": 3, ">": 5, "v": 7}[after]


@pytest.mark.parametrize(
    ("mode", "keys"),
    [("levels", "up, left, down, right, a j, d l, space"), ("endless", "up w, left a, down s, right d, j, l, space")],
)
def test_the_keys(mode, keys):
    assert ", ".join(" ".join(each.keys) for each in engine.start("snake", mode).setup.mode.bindings) == keys


def test_w_gives_way_to_a_player_who_has_bound_it_to_something_else():
    bindings = bindings_for(game, game.mode("endless"), {"snake": {"endless": {"hurry": ["w"]}}})
    assert [each.actions for each in bindings if "w" in each.keys] == [("hurry",)]


@pytest.mark.parametrize("turns", [("up", "left"), ("turn_left", "turn_left"), ("up", "turn_left")])
def test_two_quick_turns_make_a_u_turn_and_never_fold_the_snake(turns):
    sim = scene("snake", "....\nooo>", settings={"ticks_per_move": 4})
    for turn in turns:
        sim.step(turn)
    sim.step(ticks=6)
    assert sim.text() == picture("""
        ..<o
        ..oo
    """)
    assert sim.status == "playing"


def test_three_turns_queue_and_a_fourth_is_dropped():
    sim = scene("snake", OPEN, settings=FAST)
    sim.step("up", "right", "down", "left", ticks=4)
    assert sim.cells("head") == [(4, 4)]


@pytest.mark.parametrize("dropped", ["left", "right"])
def test_a_turn_that_reverses_or_changes_nothing_takes_no_move(dropped):
    sim = scene("snake", OPEN, settings=FAST)
    sim.step(dropped, "up")
    assert sim.cells("head") == [(3, 2)]


def test_a_turn_that_reverses_a_queued_one_is_dropped():
    sim = scene("snake", OPEN, settings=FAST)
    sim.step("up", "down", ticks=2)
    assert sim.cells("head") == [(3, 1)]


def test_a_held_key_turns_once():
    sim = scene("snake", OPEN, settings=FAST)
    sim.step("turn_right", ticks=3)
    assert sim.cells("head") == [(3, 6)]
