"""Walls, safe zones, coins, doors and teleporters."""

import pytest

import engine
from engine import Area, GridCell, PlayfieldError
from engine.testing import picture, scene


def test_the_text_of_a_new_game_is_its_map():
    board = """
        PF#:CGBbAgH$_DdX~k
        112233445566778899
        L.................
    """
    assert scene("maze", board).text() == picture(board)


@pytest.mark.parametrize(
    ("prefab", "character"),
    {
        "flag": "F", "wall": "#", "safe_zone": ":", "cactus": "C", "ghost": "G", "ball": "B", "alien": "A",
        "goblin": "g", "hugger": "H", "coin": "$", "button": "_", "door": "D", "teleporter": "1",
        "crate": "X", "water": "~", "key": "k", "lock": "L",
    }.items(),
)  # fmt: skip
def test_any_prefab_can_be_spawned_with_only_a_cell(prefab, character):
    sim = scene("maze", "P#.")
    entity = sim.world.spawn(prefab, GridCell(2, 0))
    sim.step("wait")
    assert sim.text() == f"P#{character}"
    assert entity in {figure.entity for figure in sim.frame().figures}


@pytest.mark.parametrize(("character", "prefab"), [("#", "wall"), (":", "safe_zone")])
def test_a_block_loads_as_one_entity(character, prefab):
    sim = scene("maze", "Pxxx\n.xxx".replace("x", character))
    assert (len(sim.find(prefab)), len(sim.cells(prefab))) == (1, 6)


def test_one_wall_stops_everyone_all_over_its_rectangle():
    sim = scene("maze", ".B..\n.P..")
    sim.world.spawn("wall", GridCell(2, 0), Area(2, 2))
    sim.step("right")
    assert sim.text() == picture("""
        B.##
        .P##
    """)


def test_a_safe_zone_is_floor_for_the_player_and_a_wall_for_monsters():
    sim = scene("maze", "P:g")
    sim.step("right")
    sim.step("wait")
    assert (sim.status, sim.text()) == ("playing", ".Pg")


def test_a_coin_pays_ten_once_and_is_counted_on_screen():
    sim = scene("maze", "P$$$")
    for way in ("right", "right", "left"):
        sim.step(way)
    assert (sim.score, sim.text()) == (20, ".P.$")
    assert {each.label: each.value for each in sim.frame().status}["Coins"] == "2/3"


def test_the_coins_are_counted_afresh_on_each_level():
    sim = engine.start("maze")
    while sim.level == 1:
        sim.autoplay()
    assert sim.score > 0
    assert {each.label: each.value for each in sim.frame().status}["Coins"] == "0/4"


@pytest.mark.parametrize(("board", "after"), [("PD", "PD"), ("Pd", ".P"), ("P#.BD", "P#B.D"), ("P#.Bd", "P#..B")])
def test_a_door_is_a_wall_only_while_shut(board, after):
    sim = scene("maze", board)
    sim.step("right")
    assert sim.text() == after


def test_each_step_onto_a_button_swaps_every_door():
    sim = scene("maze", "P_#Dd")
    sim.step("right")
    assert sim.text() == ".P#dD"
    sim.step("left")
    sim.step("right")
    assert sim.text() == ".P#Dd"


@pytest.mark.parametrize("action", ["wait", "right"])
def test_staying_on_a_button_does_nothing(action):
    sim = scene("maze", "P_#D")
    sim.step("right")
    sim.step(action)
    assert sim.text() == ".P#d"


def test_a_monster_walks_out_of_a_door_that_shuts_on_it():
    sim = scene("maze", "P_#Bd.")
    sim.step("wait")
    sim.step("right")
    assert sim.text() == ".P#.DB"


def test_the_player_walks_out_of_a_shut_door():
    sim = scene("maze", "P.")
    sim.world.spawn("door", GridCell(0, 0))
    sim.step("right")
    assert (sim.status, sim.text()) == ("playing", "DP")


def test_a_restore_shuts_a_door_again():
    sim = scene("maze", "_PD")
    saved = sim.snapshot()
    sim.step("left")
    sim.restore(saved)
    sim.step("right")
    assert sim.text() == "_PD"


@pytest.mark.parametrize("action", ["wait", "up"])
def test_a_teleporter_lands_the_player_on_its_twin_to_stay(action):
    sim = scene("maze", "P12#21.")
    sim.step("right")
    sim.step(action)
    assert sim.text() == ".12#2P."


def test_stepping_off_and_on_again_teleports_back():
    sim = scene("maze", "P1#1.")
    for way in ("right", "right", "left"):
        sim.step(way)
    assert sim.text() == ".P#1."


def test_landing_on_a_monster_loses():
    sim = scene("maze", "P1#B1")
    sim.step("wait")
    sim.step("right")
    assert sim.status == "lost"


def test_two_teleporters_spawned_bare_are_twins():
    sim = scene("maze", "P..11.")
    for col in (1, 5):
        sim.world.spawn("teleporter", GridCell(col, 0))
    sim.step("right")
    assert sim.cells("player") == [(5, 0)]


@pytest.mark.parametrize(
    ("board", "error"), [("P..\n..7", "row 2, column 3: .*7 has no twin"), ("P77\n7..", "row 2, column 1: .*third")]
)
def test_a_digit_must_appear_exactly_twice(board, error):
    with pytest.raises(PlayfieldError, match=error):
        scene("maze", board)


def test_tiles_do_nothing_for_monsters():
    sim = scene("maze", "P#BF$_1.#D1")
    sim.step("wait", ticks=5)
    assert (sim.status, sim.score, sim.text()) == ("playing", 0, "P#.F$_1B#D1")
