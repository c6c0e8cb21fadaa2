"""Crates, water, keys and locks."""

import pytest

import engine
from engine import GridCell, Solid
from engine.testing import check_determinism, picture, scene
from tests.test_docs import blocks


def after(board, actions, **options):
    sim = scene("maze", board, **options)
    for action in actions.split():
        sim.step(action)
    return sim


def keys(sim):
    return {each.label: each.value for each in sim.frame().status}.get("Keys")


@pytest.mark.parametrize("mode", ["turns", "realtime"])
@pytest.mark.parametrize(("way", "cell"), [("up", (2, 0)), ("left", (0, 2)), ("down", (2, 4)), ("right", (4, 2))])
def test_the_player_pushes_a_crate_one_tile_and_follows_it(mode, way, cell):
    sim = after(".....\n..X..\n.XPX.\n..X..\n.....", way, mode=mode)
    assert cell in sim.cells("crate")
    assert sim.cells("player") == [((cell[0] + 2) // 2, (cell[1] + 2) // 2)]


@pytest.mark.parametrize("beyond", ["", "#", "D", "L", "X.", "C", "G", "B", "A", "g", "H"])
def test_a_crate_stops_at_the_edge_a_wall_a_shut_door_a_lock_a_crate_or_a_monster(beyond):
    sim = after(f"PX{beyond}", "right")
    assert (sim.status, sim.text()) == ("playing", f"PX{beyond}")


def test_a_crate_stops_at_a_solid_tile():
    sim = scene("maze", "PX.")
    sim.world.spawn(Solid(), GridCell(2, 0))
    sim.step("right")
    assert sim.text() == "PX."


def test_a_key_does_not_open_a_lock_for_a_crate():
    sim = after("PkXL", "right right")
    assert (sim.text(), keys(sim)) == (".PXL", 1)


def test_a_push_that_fails_spends_the_turn():
    assert after("PX#B.", "right").text() == "PX#.B"


@pytest.mark.parametrize("tile", ":d$k_F1")
def test_a_crate_slides_onto_any_other_tile_and_sets_nothing_off(tile):
    rest = "#D1" if tile == "1" else "#D"
    sim = after(f"PX{tile}{rest}", "right")
    assert (sim.status, sim.score, sim.text()) == ("playing", 0, f".PX{rest}")
    assert not keys(sim)


def test_what_lay_under_a_crate_works_once_the_crate_is_off_it():
    sim = after("PX$F.", "right right right")
    assert (sim.status, sim.score) == ("won", 10)


def test_a_crate_in_a_door_that_has_shut_cannot_be_pushed_until_it_opens():
    sim = after("PXd.\n._##", "right down up right")
    assert (sim.cells("player"), sim.cells("crate")) == ([(1, 0)], [(2, 0)])
    for way in ("down", "up", "right"):
        sim.step(way)
    assert sim.cells("crate") == [(3, 0)]


def test_a_crate_on_its_twin_shuts_a_teleporter_off():
    assert after("1PX1", "right left left").text() == "P..X"


@pytest.mark.parametrize("tile", "X~L")
@pytest.mark.parametrize("monster", "GBAgH")
def test_no_monster_passes_a_crate_water_or_a_lock(monster, tile):
    sim = scene("maze", f"P.{tile}{monster}{tile}.")
    sim.step("wait", ticks=12)
    assert sim.text() == f"P.{tile}{monster}{tile}."


def test_a_crate_turns_a_ball_on_the_turn_that_it_is_pushed():
    assert after(".B..\n##X#\n##P#", "up").text() == picture("""
        B.X.
        ##P#
        ##.#
    """)


def test_the_player_who_steps_in_water_loses_before_the_monsters_move():
    sim = after("P~B.", "right")
    assert (sim.status, sim.cells("ball")) == ("lost", [(2, 0)])
    assert "You fell in the water." in sim.frame().message


def test_a_crate_fills_one_tile_of_water_and_both_become_floor():
    sim = after("PX~~", "right right")
    assert (sim.status, sim.text(), sim.find("crate")) == ("playing", "..P~", [])


def test_monsters_cross_water_that_has_been_filled():
    assert after("PX~g", "right").text() == ".Pg."


def test_the_player_collects_keys_and_their_count_shows():
    sim = scene("maze", "Pkk")
    counts = [keys(sim)]
    for way in ("right", "right", "left"):
        sim.step(way)
        counts.append(keys(sim))
    assert (counts, sim.score, sim.text()) == ([0, 1, 2, 2], 0, ".P.")


@pytest.mark.parametrize(("board", "count"), [("P..", None), ("P.L", 0), ("PkL", 0)])
def test_only_a_level_with_keys_or_locks_shows_a_count(board, count):
    assert keys(after(board, "right right")) == count


def test_a_lock_is_a_wall_without_a_key():
    assert after("PL#B.", "right").text() == "PL#.B"


def test_walking_into_a_lock_spends_one_key_and_moves_in():
    sim = after("PkkLLL", "right right right")
    assert (sim.text(), keys(sim)) == ("...PLL", 1)
    sim.step("right", ticks=2)
    assert (sim.text(), keys(sim)) == ("....PL", 0)


def test_an_opened_lock_lets_monsters_through():
    sim = after("PkL..g", "right right left wait")
    assert sim.text() == ".Pg..."


def test_a_monster_walks_over_a_key_and_leaves_it():
    sim = after("P#Bk.", "wait wait")
    assert (sim.text(), keys(sim)) == ("P#.kB", 0)


def test_keys_stay_behind_at_the_end_of_a_level():
    sim = engine.start("maze", level=17)
    sim.step("right", ticks=2)
    assert keys(sim) == 1
    sim.world.spawn("flag", GridCell(*sim.cells("player")[0]))
    sim.step("wait")
    assert (sim.level, keys(sim)) == (18, 0)


def test_a_restore_brings_back_the_crate_the_water_the_key_and_the_lock():
    sim = scene("maze", "PX~kL.")
    saved = sim.snapshot()
    for _ in range(2):
        sim.step("right", ticks=5)
        assert sim.text() == ".....P"
        sim.restore(saved)
        assert (sim.text(), keys(sim)) == ("PX~kL.", 0)


def test_a_level_with_them_all_plays_the_same_after_a_rollback():
    check_determinism("maze", level=28, ticks=76)


def test_the_hedge_in_the_manual_gives_way_to_the_player_and_not_to_monsters(tmp_path):
    (mod := tmp_path / "hedge.py").write_text(blocks("docs/games/maze.md", "python")[1], "utf-8")
    assert after("Ph.hg", "right", mods=[mod]).text() == ".P.hg"
