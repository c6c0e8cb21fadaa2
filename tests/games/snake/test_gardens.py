import pytest

import engine
from engine import GridCell, PlayfieldError, open_cells
from games.snake import Head, Wall, game
from games.snake.garden import neighbours, reachable
from tests.games.listening import heard
from tests.games.snake.scenes import notices, quick, readout

GARDENS = game.mode("gardens").levels
each_garden = pytest.mark.parametrize("number", range(1, len(GARDENS) + 1), ids=[each.name for each in GARDENS])


def cause(sim):
    return sim.frame().message[1]


def test_there_are_fourteen_gardens_and_no_two_are_alike():
    for part in ("name", "hint", "rows"):
        assert len({getattr(each, part) for each in GARDENS}) == 14


@each_garden
def test_the_bot_clears_it_and_the_next_waits_for_a_key(number):
    sim = engine.start("snake", "gardens", seed=number, level=number, settings={"ticks_per_move": 1})
    while sim.status == "playing" and sim.level == number and sim.tick < 600:
        sim.autoplay()
    if number == len(GARDENS):
        assert sim.status == "won"
    else:
        assert (sim.level, notices(sim), readout(sim, "Length")) == (number + 1, ["Steer to start"], 3)


@each_garden
def test_it_has_a_gate_and_no_dead_end_or_shut_off_cell(number):
    sim = engine.start("snake", "gardens", seed=0, level=number)
    ground = [cell.pair for cell in open_cells(sim.world, Wall)]
    assert len(sim.find("gate")) == 1
    assert reachable(sim.world, sim.cells("head")[0], ground) == ground
    assert all(len(set(neighbours(sim.world, cell)).intersection(ground)) > 1 for cell in ground)


def test_later_gardens_are_no_faster_and_their_apples_are_worth_more():
    sim = engine.start("snake", "gardens", seed=0, level=8)
    sim.step("right", ticks=39)
    assert (sim.cells("head"), sim.score) == ([(9, 1)], 0)
    sim.step()
    assert sim.score == 80


def test_the_gate_is_deadly_until_the_quota_is_eaten():
    sim = quick("gardens", "o>aG\n....", quota=2)
    sim.step("right", ticks=2)
    assert (cause(sim), readout(sim, "Gate")) == ("The gate was shut.", "1/2")


def test_the_quota_opens_the_gate_and_leaving_by_it_clears_the_garden():
    sim = quick("gardens", "o>aa.G", quota=2)
    assert "gate" in heard(sim, "right", ticks=2)
    assert (sim.status, readout(sim, "Gate"), sim.find("apple")) == ("playing", "open", [])
    sim.step(ticks=2)
    assert (sim.status, sim.score) == ("won", 70)


@pytest.mark.parametrize("seed", range(5))
def test_apples_come_only_where_the_snake_can_go_and_no_more_than_the_quota(seed):
    sim = quick("gardens", "o>...#.....\n....G#.....", seed, quota=3, apples=5)
    assert [col < 5 for col, _ in sim.cells("apple")] == [True] * 3


def test_the_gate_opens_when_there_is_no_room_for_the_rest_of_the_quota():
    sim = quick("gardens", "o>aG", quota=9, growth=1)
    sim.world.get(sim.find("head")[0], Head).owed = 1
    sim.step("right")
    assert readout(sim, "Gate") == "open"


@pytest.mark.parametrize(("mark", "words"), [("%", "You ran into the hedge."), ("~", "You fell in the water.")])
def test_hedges_and_water_are_deadly(mark, words):
    sim = quick("gardens", f"o>{mark}")
    sim.step("right")
    assert cause(sim) == words


def test_a_burrow_leads_to_the_one_with_its_number_and_the_body_follows():
    sim = quick("gardens", "oo>1.2\n.2.1..")
    assert "portal" in heard(sim, "right")
    sim.step()
    assert (sim.cells("body"), sim.cells("head")) == ([(2, 0), (3, 1)], [(4, 1)])


def test_a_body_that_lies_on_the_far_end_of_a_tunnel_is_bitten():
    sim = quick("gardens", "ooooo>1.\n........\n....1...\n........")
    sim.step("right")
    sim.world.add(sim.find("burrow")[0], GridCell(5, 2))
    sim.step()
    assert cause(sim) == "You bit yourself."


@pytest.mark.parametrize(("board", "column"), [("o>.1", 4), ("o>1.1.1", 7)])
def test_a_tunnel_needs_two_ends(board, column):
    with pytest.raises(PlayfieldError, match=f"row 1, column {column}: A tunnel has two ends"):
        quick("gardens", board)


def test_a_hedgehog_waits_for_the_snake_and_then_walks_to_and_fro_at_half_its_speed():
    sim, seen = quick("gardens", "o>....\n#h..#.", wrap=True), []
    sim.step(ticks=10)
    for _ in range(6):
        sim.step("right", ticks=2)
        seen += [col for col, _ in sim.cells("hedgehog")]
    assert seen == [2, 3, 3, 2, 1, 1]


def test_a_hedgehog_turns_back_at_the_snake():
    sim = quick("gardens", "...H.....\noooo>....")
    sim.step("right", ticks=3)
    assert (sim.cells("hedgehog"), sim.status) == ([(3, 0)], "playing")


def test_biting_a_hedgehog_loses():
    sim = quick("gardens", "o>h.")
    sim.step("right")
    assert cause(sim) == "You bit a hedgehog."


@pytest.mark.parametrize(("moves", "status"), [(16, "playing"), (17, "lost"), (24, "lost"), (25, "playing")])
def test_a_molehill_is_deadly_only_while_the_mole_is_up(moves, status):
    sim = quick("gardens", "o>" + "." * (moves - 1) + "m..")
    sim.step("right", ticks=moves)
    assert sim.status == status


def test_a_molehill_stirs_for_five_moves_before_the_mole_comes_up():
    sim, looks = quick("gardens", "o>..\nm...", wrap=True), []
    for _ in range(24):
        sim.step("right")
        looks.append(sim.world.get(sim.find("mole")[0], engine.Sprite).name)
    assert looks == ["molehill"] * 10 + ["stirring_molehill"] * 5 + ["mole"] * 8 + ["molehill"]


def test_a_mole_does_not_come_up_under_the_snake():
    sim = quick("gardens", "ooo>...M....")
    sim.step("right", ticks=6)
    assert not sim.world.has(sim.find("mole")[0], engine.Deadly)
