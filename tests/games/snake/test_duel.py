import pytest

import engine
from engine import PlayfieldError
from engine.testing import picture
from tests.games.listening import heard, sparks
from tests.games.snake.scenes import look, notices, quick, readout

BETWEEN_ROUNDS = 175  # ticks from a crash to the next round's start
SECOND_CRASHES = "o>......\n......o>"
FIRST_CRASHES = "......o>\no>......"


def rounds(sim):
    return readout(sim, "Rounds")


def test_the_snakes_start_opposite_each_other_and_look_different_without_colour():
    sim = engine.start("snake", "duel", seed=0)
    assert sim.cells("head") == [(14, 3), (5, 11)]
    for first, *_, second in (sim.find("head"), sim.find("body")):
        assert look(sim, first).tiles != look(sim, second).tiles


def test_each_player_steers_and_hurries_their_own_snake():
    sim = quick("duel", "o>....\n......\n......\no>....", ticks_per_move=3)
    sim.step("down", "2:hurry", ticks=3)
    assert sim.text() == picture(".o....\n.v....\n......\n...o>.")


def test_either_player_can_start_the_duel_and_the_bot_in_the_second_seat_does_not():
    sim = engine.start("snake", "duel", seed=0)
    sim.step(ticks=30, bots=[2])
    assert sim.cells("head") == [(14, 3), (5, 11)]
    sim.step("2:right", ticks=9)
    assert sim.cells("head") == [(14, 4), (6, 11)]


def test_an_apple_feeds_the_snake_that_eats_it():
    sim = quick("duel", "o>.....\no>a....", apples=1)
    sim.step("right")
    assert len(sim.find("apple")) == 1
    sim.world.despawn(sim.find("apple")[0])
    sim.step(ticks=2)
    assert (sim.scores, sim.text()) == ((0, 10), "...o>..\n.ooo>..")


@pytest.mark.parametrize(
    ("board", "tally", "scores", "words", "burst"),
    [
        (SECOND_CRASHES, "1-0", (200, 0), "Player 1 takes the round", "rival_head"),
        (FIRST_CRASHES, "0-1", (0, 200), "Player 2 takes the round", "head"),
    ],
)
def test_a_snake_that_crashes_loses_the_round(board, tally, scores, words, burst):
    sim = quick("duel", board)
    assert {"death", "round"} <= set(heard(sim, "right"))
    assert (rounds(sim), sim.scores, notices(sim), sparks(sim)) == (tally, scores, [words], [burst])


@pytest.mark.parametrize(
    ("board", "tally"),
    [
        (".o..\n.v..\noo>.", "0-1"),  # into the other's body
        ("..o.\n..v.\n.o>.", "0-1"),  # into the cell that the other's head leaves for its neck
        (".o>.\n..^.\n..o.", "1-0"),
        (".o..\n.v..\n.o>.", "0-0"),  # close behind the other's tail, which is safe
    ],
)
def test_a_snake_crashes_into_the_other(board, tally):
    sim = quick("duel", board)
    sim.step("hurry")
    assert (rounds(sim), len(notices(sim))) == (tally, tally != "0-0")


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("o>.<o", "Heads met. A draw"),
        ("o><o", "Heads met. A draw"),
        ("o>a<o", "Heads met. A draw"),
        ("><", "Heads met. A draw"),
        ("o>.\n..^\n..o", "Heads met. A draw"),
        ("<o.o>", "Both crashed. A draw"),
    ],
)
def test_a_draw(board, words):
    sim = quick("duel", board)
    sim.step("hurry")
    assert (rounds(sim), sim.scores, notices(sim), len(sparks(sim))) == ("0-0", (0, 0), [words], 2)


def test_hurrying_into_a_head_that_is_between_moves_is_a_draw():
    sim = quick("duel", "o>v\n...", ticks_per_move=3)
    sim.step("hurry")
    assert notices(sim) == ["Heads met. A draw"]


def test_the_next_round_starts_afresh_after_a_countdown_that_no_key_cuts_short():
    sim = quick("duel", SECOND_CRASHES)
    sim.step("right")
    for _ in range(BETWEEN_ROUNDS - 1):
        sim.step("right")
    assert (sim.text(), notices(sim), rounds(sim)) == (SECOND_CRASHES, ["Round 2. Get ready"], "1-0")
    sim.step()
    assert rounds(sim) == "2-0"


@pytest.mark.parametrize(("board", "winner"), [(SECOND_CRASHES, 1), (FIRST_CRASHES, 2)])
def test_the_first_to_win_three_rounds_is_the_winner(board, winner):
    sim = quick("duel", board)
    sim.step("right", ticks=2 * BETWEEN_ROUNDS)
    assert sim.winner is None
    sim.step()
    assert (sim.status, sim.winner) == ("won", winner)
    assert sim.frame().message[:2] == (f"Player {winner} wins", "Rounds: 3 to 0")


def test_after_a_minute_both_snakes_grow_on_every_move_so_that_the_round_ends():
    sim = quick("duel", "o>....\n......\no>....", wrap=True, ticks_per_move=30)
    sim.step("right", ticks=3599)
    assert len(sim.find("body")) == 2
    assert "overtime" in heard(sim)
    sim.step(ticks=60)
    assert len(sim.find("body")) == 6


def test_draws_never_end_the_duel():
    sim = quick("duel", "o><o")
    sim.step("right", ticks=6 * BETWEEN_ROUNDS)
    assert (sim.status, sim.lives) == ("playing", 1)


@pytest.mark.parametrize("board", ["o>..", ">.>.>"])
def test_a_map_needs_two_heads(board):
    with pytest.raises(PlayfieldError, match="a head for each of the duel's 2 players"):
        quick("duel", board)


def test_bodies_that_could_be_either_snakes_are_an_error():
    with pytest.raises(PlayfieldError, match="Two snakes touch here"):
        quick("duel", "oo>\noo>")


def test_the_bot_beats_a_player_who_does_not_steer():
    sim = engine.start("snake", "duel", seed=0, settings={"ticks_per_move": 1})
    sim.step("down", ticks=700, bots=[2])
    assert sim.winner == 2


@pytest.mark.parametrize(("foresight", "enters"), [(2, True), (10, False)])
def test_only_a_rash_bot_follows_an_apple_into_a_dead_end(foresight, enters):
    sim = quick("duel", "o>....\n######\no>..a.\n...###\n...###", foresight=foresight)
    sim.step("right", ticks=3, bots=[2])
    assert (sim.scores[1] > 0) == enters


def test_a_crashed_head_is_a_cross_in_a_terminal_and_no_arrow():
    sim = quick("duel", "o>.<o")
    sim.step("right", ticks=2)
    assert [look(sim, head).tiles for head in sim.find("head")] == [("XX",), ("xx",)]
