"""How each kind moves, and how they move together."""

from collections import Counter
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Deadly, GridCell, Heading, Phase, Plugin, Sprite
from engine.testing import picture, scene
from games.maze import Monster

KINDS = ("cactus", "ghost", "ball", "alien", "goblin", "hugger")


def trail(sim, prefab, turns):
    """Where the first of a kind stands after each turn of waiting."""
    cells = []
    for _ in range(turns):
        sim.step("wait")
        cells.append(sim.cells(prefab)[0])
    return cells


def test_a_cactus_stands_still_and_blocks_other_monsters():
    sim = scene("maze", "P#.BC.")
    sim.step("wait")
    assert sim.text() == "P#B.C."


def ghost_moves(board, turns):
    sim = scene("maze", board)
    (ghost,), (home,) = sim.find("ghost"), sim.cells("ghost")
    moves = Counter()
    for _ in range(turns):
        sim.world.add(ghost, GridCell(*home))
        moves.update(trail(sim, "ghost", 1))
    return moves


def test_a_ghost_picks_evenly_among_four_ways_and_staying():
    moves = ghost_moves("...#P\n.G.##\n...##", 1000)
    assert set(moves) == {(1, 1), (0, 1), (2, 1), (1, 0), (1, 2)}
    assert all(160 < count < 240 for count in moves.values())


def test_a_blocked_ghost_stays_and_tries_no_other_way():
    assert 160 < ghost_moves("G.#P", 1000)[1, 0] < 240


def test_a_ball_reverses_and_moves_on_the_same_turn():
    assert [col for col, _ in trail(scene("maze", ".B.#P"), "ball", 4)] == [2, 1, 0, 1]


def test_a_ball_keeps_its_character_when_it_reverses():
    sim = scene("maze", "..B\nbP#")
    sim.step("wait")
    assert sim.text() == picture("""
        bB.
        .P#
    """)


def test_a_small_b_starts_downward():
    assert trail(scene("maze", ".#P\nb##\n.##"), "ball", 3) == [(0, 2), (0, 1), (0, 0)]


def test_a_ball_spawned_heading_up_reads_as_vertical():
    sim = scene("maze", "P.")
    sim.world.spawn("ball", GridCell(1, 0), Heading.UP)
    assert sim.text() == "Pb"


def test_a_ball_with_no_room_still_reverses():
    sim = scene("maze", "P_#DBD")
    sim.step("wait")
    sim.step("right")
    assert sim.cells("ball") == [(3, 0)]


def test_an_alien_starts_leftward_and_turns_to_its_left():
    sim = scene("maze", "..A#P\n...##")
    assert trail(sim, "alien", 6) == [(1, 0), (0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]


@pytest.mark.parametrize(("board", "cell"), [("#.#P\n#A.#\n####", (2, 1)), ("#.#P\n#A##\n####", (1, 0))])
def test_an_alien_keeps_turning_until_it_can_move(board, cell):
    assert trail(scene("maze", board), "alien", 1) == [cell]


@pytest.mark.parametrize(
    ("board", "cell"),
    [
        pytest.param("g...\n...P", (1, 0), id="farther across"),
        pytest.param(".P\n..\ng.", (0, 1), id="farther up"),
        pytest.param("P..\n...\n..g", (1, 2), id="a tie goes sideways"),
        pytest.param("g#..\n...P", (0, 1), id="blocked, so the other axis"),
        pytest.param("...\ng#P\n...", (0, 1), id="blocked and level"),
        pytest.param("...\n.g#\n.#P", (1, 1), id="blocked both ways"),
    ],
)
def test_a_goblin_steps_toward_the_player(board, cell):
    assert trail(scene("maze", board), "goblin", 1) == [cell]


def test_a_goblin_aims_at_where_the_player_has_just_moved():
    sim = scene("maze", "g..\n...\n..P")
    sim.step("left")
    assert sim.cells("goblin") == [(0, 1)]


@pytest.mark.parametrize(
    ("chosen", "cols"),
    [({}, [1, 2, 2, 3, 4, 4]), ({"goblin_rest": 2}, [1, 1, 2, 2, 3, 3]), ({"goblin_rest": 0}, [1, 2, 3, 4, 5, 6])],
)
def test_a_goblin_rests(chosen, cols):
    assert [col for col, _ in trail(scene("maze", "g.......P", settings=chosen), "goblin", 6)] == cols


def test_in_realtime_a_goblin_rests_on_the_monsters_turns():
    sim = scene("maze", "g.......P", mode="realtime")
    sim.step(ticks=120)
    assert sim.cells("goblin") == [(4, 0)]


def test_a_goblin_dozes_just_before_it_rests():
    sim = scene("maze", "g.......P")
    dozing = []
    for _ in range(3):
        sim.step("wait")
        dozing.append(sim.world.get(sim.find("goblin")[0], Sprite).name == "dozing_goblin")
    assert dozing == [False, True, False]


@pytest.mark.parametrize(
    ("board", "cell"),
    [
        pytest.param("#.#P\n.H.#\n#.##", (0, 1), id="left"),
        pytest.param("#.#P\n#H.#\n#.##", (1, 0), id="ahead"),
        pytest.param("###P\n#H.#\n#.##", (2, 1), id="right"),
        pytest.param("###P\n#H##\n#.##", (1, 2), id="back"),
    ],
)
def test_a_hugger_takes_the_first_open_way(board, cell):
    assert trail(scene("maze", board), "hugger", 1) == [cell]


def test_a_hugger_circles_a_pillar_on_its_left():
    sim = scene("maze", "....#P\n.#H.##\n....##")
    assert trail(sim, "hugger", 8) == [(2, 0), (1, 0), (0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1)]


@pytest.mark.parametrize(("board", "after"), [(".B.A.#P", "..B.A#P"), (".BB.#P", "B..B#P"), (".AA#P", "AA.#P")])
def test_monsters_move_one_at_a_time_in_map_order(board, after):
    sim = scene("maze", board)
    sim.step("wait")
    assert sim.text() == after


def test_the_order_is_that_of_the_map_even_after_they_pass_each_other():
    sim = scene("maze", "..b.#P\n....##\n....##\nB...##\n....##")
    sim.step("wait")
    sim.world.add(sim.find("ball")[0], GridCell(2, 4), Heading.UP)
    sim.step("wait")
    assert sim.cells("ball") == [(2, 3), (0, 3)]


def test_a_monster_faces_the_way_that_it_heads():
    sim = scene("maze", ".B#P")
    sim.step("wait")
    assert sim.world.get(sim.find("ball")[0], Sprite).frame == Heading.LEFT.turns


def test_a_legend_can_add_a_character():
    sim = scene("maze", "W..P", legend={"W": "goblin"})
    sim.step("wait")
    assert sim.text() == ".g.P"


@pytest.mark.parametrize(("mode", "turn"), [("turns", 1), ("realtime", 20)])
def test_a_mod_adds_a_monster_by_ranking_its_ways(mode, turn):
    @dataclass
    class Slug:
        pass

    mod = Plugin("slug")
    mod.prefab("slug", Slug(), Monster(), Deadly("Slimed."), GridCell())
    mod.symbol("s", "slug")

    @mod.system(Phase.THINK)
    def slide(world):
        for _, (_, monster) in world.query(Slug, Monster):
            monster.ways = (Heading.DOWN, Heading.RIGHT)

    sim = scene("maze", "s.\n#P", mode=mode, mods=[mod])
    sim.step(ticks=turn)
    assert sim.cells("slug") == [(1, 0)]
    sim.step(ticks=turn)
    assert "Slimed." in sim.frame().message


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    tiles=st.text("......#:_DdCGBbAgH", min_size=30, max_size=30),
    actions=st.lists(st.sampled_from(["up", "left", "down", "right", "wait"]), min_size=10, max_size=20),
    seed=st.integers(0, 99),
)
def test_two_monsters_never_share_a_tile(tiles, actions, seed):
    sim = scene("maze", "\n".join([":P_:::", *(tiles[at : at + 6] for at in range(0, 30, 6))]), seed=seed)
    for action in actions:
        sim.step(action)
        cells = [cell for kind in KINDS for cell in sim.cells(kind)]
        assert len(cells) == len(set(cells))
