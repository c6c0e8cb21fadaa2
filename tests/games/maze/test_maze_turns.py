"""The player, the order of a turn, and the two modes."""

import pytest

import engine
from engine import GridCell, PlayfieldError
from engine.testing import picture, scene


@pytest.mark.parametrize(("way", "cell"), [("up", (1, 0)), ("left", (0, 1)), ("down", (1, 2)), ("right", (2, 1))])
def test_the_player_moves_one_tile_a_turn(way, cell):
    sim = scene("maze", "...\n.P.\n...")
    sim.step(way)
    assert sim.cells("player") == [cell]


@pytest.mark.parametrize(("ways", "cell"), [(("right", "down"), (2, 0)), (("down", "right"), (0, 2))])
def test_of_two_directions_the_first_counts_for_as_long_as_both_are_held(ways, cell):
    sim = scene("maze", "P..\n...\n...")
    sim.step(*ways, ticks=2)
    assert sim.cells("player") == [cell]


@pytest.mark.parametrize("action", ["wait", "right", "left", "up"])
def test_waiting_or_walking_into_a_wall_or_the_edge_spends_the_turn(action):
    sim = scene("maze", "P#B..")
    sim.step(action)
    assert sim.text() == "P#.B."


def test_reaching_the_flag_wins_before_the_monsters_move():
    sim = scene("maze", "PFg")
    sim.step("right")
    assert (sim.status, sim.text()) == ("won", ".Pg")


def test_a_monster_on_the_flag_loses():
    sim = scene("maze", "PFg")
    sim.step("wait")
    sim.step("right")
    assert (sim.status, sim.cells("player")) == ("lost", sim.cells("flag"))


@pytest.mark.parametrize(("mode", "lead"), [("turns", 0), ("realtime", 19)])
def test_the_player_and_a_monster_cannot_swap_tiles(mode, lead):
    sim = scene("maze", ".BP.", mode=mode)
    sim.step(ticks=lead)
    sim.step("left")
    assert (sim.status, sim.cells("ball")) == ("lost", [(1, 0)])


def test_the_player_may_follow_a_monster_closely():
    sim = scene("maze", "P.B....")
    sim.step("right", ticks=3)
    assert (sim.status, sim.text()) == ("playing", "...P.B.")


def test_once_a_monster_enters_the_players_tile_nothing_moves():
    sim = scene("maze", "BP.\nB..")
    sim.step("wait")
    sim.step("right")
    assert (sim.status, sim.cells("player")) == ("lost", [(1, 0)])
    assert sim.text() == picture("""
        .B.
        B..
    """)


def test_each_kind_of_monster_has_its_own_message():
    for character, name in zip("CGBAgH", ["cactus", "ghost", "ball", "alien", "goblin", "hugger"], strict=True):
        sim = scene("maze", f"P{character}")
        sim.step("right")
        assert name in sim.frame().message[1]


def test_a_win_goes_on_to_the_next_level_and_counts_turns_afresh():
    sim = engine.start("maze", level=6)
    sim.step("wait")
    sim.world.spawn("flag", GridCell(*sim.cells("player")[0]))
    sim.step("wait")
    assert (sim.status, sim.level) == ("playing", 7)
    assert sim.frame().status == engine.start("maze", level=7).frame().status


@pytest.mark.parametrize(("board", "cause"), [("..F", "no player"), ("P.P", "second player")])
def test_a_map_needs_one_player(board, cause):
    with pytest.raises(PlayfieldError, match=cause):
        scene("maze", board)


def test_the_view_is_twenty_by_ten_and_follows_the_player():
    sim = scene("maze", "\n".join(["P" + "." * 39, *["." * 40] * 14]))
    sim.step("right", ticks=15)
    assert (sim.frame().size, sim.frame().corner) == ((20 * 16, 10 * 16), (5 * 16, 0))


def test_in_realtime_monsters_move_three_times_a_second_unprompted():
    sim = scene("maze", "P#B.....", mode="realtime")
    sim.step(ticks=59)
    assert sim.text() == "P#..B..."
    sim.step()
    assert sim.text() == "P#...B.."


def test_in_realtime_the_players_moves_do_not_hurry_the_monsters():
    sim = scene("maze", "P...#B..", mode="realtime")
    for _ in range(3):
        sim.step("right")
    assert sim.text() == "...P#B.."


@pytest.mark.parametrize(("ticks", "col"), [(1, 1), (12, 1), (60, 7)])
def test_in_realtime_a_held_key_repeats_after_a_moment(ticks, col):
    sim = scene("maze", "P.........", mode="realtime")
    sim.step("right", ticks=ticks)
    assert sim.cells("player") == [(col, 0)]


def test_in_realtime_the_newest_held_key_wins():
    sim = scene("maze", "P..\n...\n...", mode="realtime")
    sim.step("right")
    sim.play((engine.Input(("down",), ("right",)),))
    for _ in range(20):
        sim.play((engine.Input((), ("right", "down")),))
    assert sim.cells("player") == [(1, 2)]
