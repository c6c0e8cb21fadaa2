import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import GridCell, Heading, Sprite, Target
from engine.testing import picture, scene


def turns(board, **settings):
    return scene("centipede", board, mode="turns", settings={"creatures": False} | settings)


def after(board, moves, **settings):
    """The game after some turns, each written as its actions joined by +."""
    sim = turns(board, **settings)
    for move in moves.split():
        sim.step(*move.split("+"))
    return sim


def path(sim, prefab, count):
    return [sim.step("wait") or sim.cells(prefab)[0] for _ in range(count)]


def test_each_key_is_one_turn_of_its_actions():
    keys = {key: " ".join(each.actions) for each in turns("A").setup.mode.bindings for key in each.keys}
    assert keys == {
        "space": "wait",
        "z": "left",
        "left": "left",
        "/": "right",
        "right": "right",
        "j": "jump",
        "s": "fire",
        "x": "left fire",
        ".": "right fire",
        "u": "jump fire",
        "o": "advance fire",
    }


@pytest.mark.parametrize(
    ("moves", "col"),
    [("left", 5), ("jump", 11), ("jump jump", 12), ("left jump", 0), ("advance", 7), ("left wait advance", 4)],
)
def test_the_gun_steps_and_jumps_the_way_it_last_moved_and_stops_at_the_edge(moves, col):
    assert after("......A......", moves).cells("player") == [(col, 0)]


def test_the_gun_jumps_over_anything():
    sim = after("A<..>...", "jump")
    assert (sim.text(), sim.status) == ("<....>..", "lost")
    assert after("A<.>....", "jump").status == "playing"


@pytest.mark.parametrize(("board", "move"), [("A<.", "right"), ("A.<", "right"), ("A<.", "wait"), ("A<.", "fire")])
def test_a_bug_that_lands_on_the_gun_or_swaps_with_it_loses_the_game(board, move):
    assert after(board, move).status == "lost"


def test_a_missile_starts_where_the_gun_ends_and_flies_three_cells_a_turn_with_a_trail():
    sim = after("..\n" * 8 + "A.", "right+fire")

    def trail():
        return sorted(figure.y // 8 for figure in sim.frame().figures if figure.art.name == "trail")

    assert (sim.cells("missile"), trail(), sim.text().count("|")) == ([(1, 5)], [6, 7], 1)
    sim.step("wait")
    assert (sim.cells("missile"), trail()) == ([(1, 2)], [3, 4, 5])
    sim.step("wait", ticks=2)
    assert (sim.cells("missile"), trail()) == ([], [])


def test_a_missile_destroys_the_nearest_thing_with_one_hit():
    sim = after("m\nm\n.\nA", "fire")
    assert (sim.text(), sim.score) == ("m\n.\n.\nA", 1)


@pytest.mark.parametrize(("reach", "score"), [(4, 0), (5, 1)])
def test_a_missile_vanishes_after_its_range(reach, score):
    sim = after("m\n.\n.\n.\n.\nA", "fire wait", range=reach)
    assert (sim.score, sim.find("missile")) == (score, [])


def test_a_missile_hits_where_a_bug_ends_its_move():
    assert after(".>.\n...\n.A.", "fire").score == 0
    assert after(">..\n...\n.A.", "fire").text() == picture(".m.\n...\n.A.")


def test_a_missile_and_a_flea_that_swap_cells_have_met():
    assert after(".\n.\n.\nf\n|\n.\nA", "wait").score == 10


@pytest.mark.parametrize(("board", "points"), [(".>\n.A", 5), (".f\n.A", 10), ("*.\n.A", 20)])
def test_a_bug_that_drops_onto_a_gun_as_it_fires_is_shot(board, points):
    sim = after(board, "fire")
    assert (sim.status, sim.score, sim.find("mushroom")) == ("won", points, [])
    assert after(board, "wait").status == "lost"


def test_a_bug_is_hit_before_the_mushroom_under_it():
    sim = after("sm.\n...\n.A.", "fire")
    assert (sim.score, sim.cells("mushroom")) == (15, [(1, 0)])


def test_a_segment_turns_down_at_a_mushroom():
    assert after(".>m.\n....\nA...", "wait").text() == picture("..m.\n.<..\nA...")


def test_each_segment_turns_at_the_edge_by_itself():
    assert after(".>>>\n....\nA...", "wait wait").text() == picture("...>\n..<<\nA...")


def test_a_shot_segment_splits_its_centipede():
    sim = after(">>>...\n......\n..A...", "fire")
    assert [sim.world.get(each, Sprite).name for each in sim.find("segment")] == ["head", "head"]


@pytest.mark.parametrize("bug", "*fs")
def test_a_segment_turns_at_another_kind_of_bug_and_eats_it(bug):
    sim = after(f".>{bug}..\n.....\n.....\nA....", "wait")
    assert (sim.text(), sim.score) == (picture(".....\n.<...\n.....\nA...."), 0)


def test_a_segment_eats_a_bug_that_ends_in_its_cell():
    assert after("..f.\n.>..\n....\nA...", "wait").text() == picture("....\n..>.\n....\nA...")


def test_poison_sends_a_segment_straight_down_to_the_bottom_row():
    assert path(turns("..>p.\n..m..\n.....\n....A"), "segment", 4) == [(2, 1), (2, 2), (2, 3), (1, 3)]


def test_from_the_end_of_the_bottom_row_a_segment_jumps_four_rows_up():
    assert path(turns("....\n" * 5 + "A.>."), "segment", 3) == [(3, 5), (3, 1), (2, 1)]


def test_the_scorpion_bounces_at_the_edges_and_poisons_what_it_meets():
    sim = turns("m.sm\n....\nA...")
    assert path(sim, "scorpion", 5) == [(3, 0), (2, 0), (1, 0), (0, 0), (1, 0)]
    assert sim.text().splitlines()[0] == "ps.p"


@pytest.mark.parametrize("reach", [1, 4, 15, 40])
def test_scorpions_start_within_range(reach):
    sim = engine.start("centipede", "turns", seed=reach, settings={"range": reach, "scorpions": 20})
    assert all(1 <= 20 - row <= reach for _, row in sim.cells("scorpion"))


def test_a_scorpion_that_a_map_puts_out_of_range_comes_into_it():
    assert path(turns("s..\n...\n...\n...\nA..", range=2), "scorpion", 20)[-1][1] == 2


def test_the_spider_moves_diagonally_and_bounces_at_the_edges():
    assert path(turns(".*..\n....\n....\nA..."), "spider", 5) == [(2, 1), (3, 2), (2, 3), (1, 2), (0, 1)]


def test_the_spider_eats_a_mushroom_and_turns_back_sideways():
    sim = turns(".*...\n..m..\n.....\n....A")
    assert (path(sim, "spider", 2), sim.find("mushroom")) == ([(2, 1), (1, 2)], [])


@pytest.mark.parametrize(("below", "fleas"), [(2, 0), (3, 1)])
def test_one_flea_at_a_time_drops_while_mushrooms_are_few_and_sows_behind_it(below, fleas):
    sim = after("......\n" * 8 + "mm....\nA.....", "wait " * 6, creatures=True, flea_below=below)
    assert len(sim.find("flea")) == fleas
    assert {col for col, row in sim.cells("mushroom") if row < 5} == {col for col, _ in sim.cells("flea")}


def test_a_flea_is_a_bug_that_must_be_gone_for_a_win():
    sim = after(".....\n" * 6 + ".>...\n..A..", "fire", creatures=True)
    assert (sim.score, sim.status) == (5, "playing")
    sim.world.despawn(sim.find("flea")[0])
    sim.world.spawn("flea", GridCell(0, 7))
    sim.step("wait")
    assert sim.status == "won"


def test_passing_fleas_do_not_end_a_map_with_no_bug():
    sim = after(("." * 30 + "\n") * 2 + "A" + "." * 29, "wait " * 9, creatures=True)
    assert (sim.status, sim.world.count(Target)) == ("playing", 0)


def census(**options):
    sim = engine.start("centipede", "turns", seed=1, **options)
    return [len(sim.find(name)) for name in ("mushroom", "segment", "spider", "scorpion")]


def test_the_difficulty_sets_the_numbers_and_each_can_be_set_by_itself():
    assert engine.start("centipede", "turns").text().count("\n") == 20
    assert census() == [45, 10, 1, 1]
    assert census(difficulty="hard", settings={"segments": 3}) == [60, 3, 3, 2]
    assert census(difficulty="easy", settings={"creatures": False}) == [30, 6, 0, 0]


@pytest.mark.parametrize("seed", range(5))
def test_the_bot_wins_on_easy(seed):
    sim = engine.start("centipede", "turns", seed=seed, difficulty="easy")
    sim.autoplay(1000)
    assert sim.status == "won"


KINDS = [("segment", Heading.LEFT), ("segment", Heading.RIGHT), ("spider",), ("flea",), ("scorpion",), ("mushroom",)]
things = st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 5)), st.sampled_from(KINDS), min_size=8)
moves = st.lists(st.sampled_from(turns("A").setup.mode.combinations), min_size=12, max_size=12)


@given(things=things, moves=moves, data=st.data())
def test_the_order_of_spawning_changes_nothing(things, moves, data):
    def play(order):
        sim = turns(".....\n" * 8 + "..A..", creatures=True, flea_below=4)
        for cell, parts in order:
            sim.world.spawn(*parts, GridCell(*cell))
        return [sim.step(*move) or (sim.text(), sim.score, sim.frame().message) for move in moves]

    assert play(things.items()) == play(data.draw(st.permutations(list(things.items()))))


def test_a_missile_hits_the_mushroom_that_the_one_before_it_has_just_left():
    sim = after("....<\n" + ".....\n" * 4 + ">.m..\n" + ".....\n" * 3 + ".A...", "fire fire")
    assert (sim.score, sim.cells("mushroom")) == (6, [(2, 5)])


@pytest.mark.parametrize("seed", range(5))
def test_no_bug_starts_on_a_mushroom(seed):
    sim = engine.start("centipede", "turns", seed=seed, settings={"spiders": 20, "scorpions": 20})
    assert [sim.text().count(each) for each in "m*s"] == [45, 20, 20]


@pytest.mark.parametrize("top", ["........>>.....s", ".........>>....s", ".....>>>>>.....s", ".....>>>>>>....s"])
def test_a_whole_centipede_drops_and_turns_where_it_ate_a_bug(top):
    sim, length = turns("\n".join([top, *["." * 16] * 3, "A" + "." * 15])), top.count(">")
    sim.step("wait", ticks=3 + length)
    assert [row.strip(".") for row in sim.text().splitlines()[:3]] == ["", "<" * length, ""]


@pytest.mark.parametrize("settings", [{"spiders": 0, "scorpions": 0}, {"creatures": False}])
def test_a_game_with_no_bug_is_refused(settings):
    with pytest.raises(engine.PlayfieldError, match="nothing to shoot"):
        engine.start("centipede", "turns", settings={"segments": 0, **settings})
