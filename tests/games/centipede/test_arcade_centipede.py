"""How the centipede winds, splits and comes in waves."""

from itertools import groupby, pairwise

import pytest

import engine
from engine import GridCell, Heading, Player, Position, Sprite, Velocity, award, lose_life
from engine.testing import picture, scene
from games.centipede import Shot

QUIET = {"creatures": False}


def unharmed(sim):
    sim.world.remove(sim.find("player")[0], Player)
    return sim


def field(board):
    return unharmed(scene("centipede", board, settings=QUIET))


def place(sim, entity):
    at = sim.world.get(entity, Position)
    return at.x, at.y


def trail(sim, entity, ticks):
    return [sim.step() or place(sim, entity) for _ in range(ticks)]


def heights(sim, entity, ticks):
    """The rows that it visits, counted up from the bottom."""
    rows = (sim.size[1] // 8 - y // 8 for _, y in trail(sim, entity, ticks))
    return [row for row, _ in groupby(rows)]


def looks(sim):
    return [sim.world.get(each, Sprite).name for each in sim.find("segment")]


def speeds(sim):
    sim.step()
    velocities = (sim.world.get(each, Velocity) for each in sim.find("segment"))
    return [max(abs(each.x), abs(each.y)) for each in velocities]


def clear_wave(sim):
    for segment in sim.find("segment"):
        sim.world.despawn(segment)
    sim.step(ticks=65)


def test_a_run_of_like_arrows_is_one_centipede_with_its_head_in_front():
    assert looks(field(">>><<.>\nA......")) == ["body", "body", "head", "head", "body", "head"]


@pytest.mark.parametrize("top", [".>m", "..>"])
def test_a_segment_drops_a_row_and_reverses_at_a_mushroom_or_an_edge(top):
    sim = field(f"{top}\n...\nA..")
    sim.step(ticks=4)
    assert sim.text().splitlines()[1] == top.replace(">", "<").replace("m", ".")


def test_a_turn_is_an_arc_that_reverses_halfway():
    sim = field(".>m\n...\nA..")
    assert trail(sim, sim.find("segment")[0], 5) == [(13.5, 6), (15, 8), (13.5, 10), (12, 12), (10, 12)]


def test_bodies_follow_their_heads_path():
    sim = field(">>>.m.\n.m....\n...m..\n" + "......\n" * 6 + "A.....")
    tail, _, head = sim.find("segment")
    path = [sim.step() or (place(sim, head), place(sim, tail)) for _ in range(120)]
    assert [front for front, _ in path[:-8]] == [back for _, back in path[8:]]


@pytest.mark.parametrize("row", ["...><....", "...>.<...", "..>...<..", ".>....<.."])
def test_heads_turn_at_each_other(row):
    sim = field(f"{row}\n.........\nA........")
    left, right = sim.find("segment")
    sim.step(ticks=12)
    assert [row for _, row in sim.cells("segment")] == [1, 1]
    assert place(sim, left) < place(sim, right)


def test_a_head_turns_at_a_segment_just_ahead_going_the_same_way():
    sim = field("..>...\n......\nA.....")
    sim.world.spawn("segment", GridCell(1, 0))
    sim.step(ticks=4)
    assert sim.cells("segment") == [(3, 0), (1, 1)]


@pytest.mark.parametrize(("index", "points", "after"), [(2, 100, ["body", "head"]), (1, 10, ["head", "head"])])
def test_a_hit_pays_splits_the_centipede_and_leaves_a_mushroom_where_it_was_going(index, points, after):
    sim = field(">>>...\n......\nA.....")
    sim.world.spawn("missile", Position(index * 8 + 5, 12))
    sim.step()
    assert (sim.score, looks(sim), sim.cells("mushroom")) == (points, after, [(index + 1, 0)])


def test_a_segment_shot_in_a_turn_leaves_its_mushroom_below():
    sim = field("..>\n...\nA..")
    sim.step()
    sim.world.send(Shot(sim.find("segment")[0]))
    assert sim.text() == picture("...\n..m\nA..")


def test_a_segment_shot_on_the_bottom_row_leaves_no_mushroom():
    sim = field("....\nA.>.")
    sim.world.send(Shot(sim.find("segment")[0]))
    assert (sim.score, sim.find("mushroom")) == (100, [])


def test_segments_are_animated():
    sim = field(">>......\nA.......")
    frames = [sim.step(ticks=3) or [figure.bitmap for figure in sim.frame().figures[1:]] for _ in range(2)]
    assert all(before != after for before, after in zip(*frames, strict=True))


def test_from_the_bottom_row_it_climbs_to_row_6_and_descends_again():
    sim = field(">..\n" + "...\n" * 6 + "A..")
    assert heights(sim, sim.find("segment")[0], 180)[:15] == [8, 7, 6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 5, 4]


def test_poison_sends_a_centipede_straight_down_through_everything_and_wears_off_at_the_bottom():
    sim = field("..>>p...\n...m....\n..mmm...\n........\n........\nA.......")
    body, head = sim.find("segment")
    assert {x // 8 for x, _ in trail(sim, head, 20)} == {3}
    assert sim.cells("segment") == [(3, 4), (3, 5)]
    assert trail(sim, body, 8)[-1] == (20, 44)


def test_shooting_a_poisoned_head_cures_its_body():
    sim = field("..>>p...\n" + "........\n" * 6 + "A.......")
    body, head = sim.find("segment")
    sim.step(ticks=8)
    sim.world.send(Shot(head))
    assert len({x // 8 for x, _ in trail(sim, body, 12)}) > 2


def arrivals(sim, ticks, keep=False):
    """When each new head comes, and where. Unless `keep`, each is removed to make room."""
    known, seen = set(sim.find("segment")), []
    for _ in range(ticks):
        sim.step()
        for head in set(sim.find("segment")) - known:
            seen.append((sim.tick, place(sim, head)))
            known.add(head) if keep else sim.world.despawn(head)
    return seen


BESIEGED = "......\n" * 9 + "A..>.."


def test_a_head_on_the_bottom_row_calls_new_ones_on_row_8_ever_sooner():
    seen = arrivals(field(BESIEGED), 2100)
    ticks = [1] + [tick for tick, _ in seen]
    assert [after - before for before, after in pairwise(ticks)] == [*range(192, 96, -8), 96, 96, 96]
    assert {at for _, at in seen} == {(-2, 20), (50, 20)}


@pytest.mark.parametrize(("score", "gap"), [(9_999, 192), (10_000, 190), (55_000, 182), (2_000_000, 16)])
def test_the_gap_between_new_heads_is_2_ticks_shorter_for_each_10000_points(score, gap):
    sim = field(BESIEGED)
    award(sim.world, score)
    assert arrivals(sim, 200)[0][0] == 1 + gap


@pytest.mark.parametrize("end", [clear_wave, lambda sim: (lose_life(sim.world), sim.step(ticks=73))])
def test_the_gap_between_new_heads_does_not_start_again_with_a_wave_or_a_life(end):
    def besiege():
        for segment in unharmed(sim).find("segment"):
            sim.world.despawn(segment)
        sim.world.spawn("segment", GridCell(3, 29))
        return sim.tick + 1

    sim = engine.start("centipede", seed=0, settings=QUIET)
    besiege()
    assert len(arrivals(sim, 400)) == 2
    end(sim)
    began = besiege()
    assert arrivals(sim, 200)[0][0] - began == 176


@pytest.mark.parametrize(("row", "way"), [("A......>>>>", -1), ("<<<<......A", 1)])
def test_when_a_head_turns_on_the_bottom_row_its_tail_breaks_off_and_goes_the_other_way(row, way):
    sim = field("...........\n" * 7 + row)
    tail = sim.find("segment")[0 if way < 0 else -1]
    x, y = place(sim, tail)
    assert trail(sim, tail, 9)[-1] == (x + 16 * way, y)
    assert (sim.world.get(tail, Sprite).name, looks(sim).count("head")) == ("head", 2)


def test_a_tail_stays_on_unless_both_it_and_the_turning_head_are_on_the_bottom_row():
    sim = field(".....\n>>>>>\n.....\nA....")
    for _ in range(20):  # the head turns twice above the bottom row
        sim.step()
        assert looks(sim).count("head") == 1
    sim = field("......\n.<<<<<\nA.....")
    sim.world.spawn("mushroom", GridCell(0, 1))
    sim.world.spawn("segment", GridCell(4, 2), Heading.LEFT)
    sim.step(ticks=8)  # the head has turned on the bottom row, with its tail still above
    assert (looks(sim).count("head"), sim.cells("segment")[0]) == (2, (1, 1))


def test_new_heads_come_only_while_fewer_than_12_segments_live():
    assert len(arrivals(field(BESIEGED), 2200, keep=True)) == 11


def test_a_poisoned_dive_calls_no_heads():
    assert arrivals(field(">p" + "." * 28 + "\n" + ("." * 30 + "\n") * 8 + "A" + "." * 29), 400) == []


@pytest.mark.parametrize("end", [clear_wave, lambda sim: (lose_life(sim.world), sim.step(ticks=73))])
def test_a_new_wave_or_life_stops_the_new_heads(end):
    sim = unharmed(engine.start("centipede", seed=0, settings=QUIET))
    sim.world.spawn("segment", GridCell(3, 29))
    sim.step(ticks=150)
    end(sim)
    sim.world.despawn(sim.find("segment")[0])
    assert arrivals(sim, 200) == []


@pytest.mark.parametrize(
    ("wave", "chain", "speed"),
    [(1, 12, 2), (2, 11, 1), (3, 11, 2), (4, 10, 1), (5, 10, 2), (22, 1, 1), (23, 1, 2), (24, 12, 1), (25, 12, 2)],
)
def test_a_wave_is_a_chain_at_the_top_centre_and_fast_single_heads(wave, chain, speed):
    sim = engine.start("centipede", level=wave, seed=wave)
    cells = sim.cells("segment")
    assert (cells[0], len(set(cells)), {row for _, row in cells}) == ((15, 0), 12, {0})
    assert looks(sim) == ["head"] + ["body"] * (chain - 1) + ["head"] * (12 - chain)
    assert speeds(sim) == [speed] * chain + [2] * (12 - chain)


def test_the_last_living_segment_is_fast():
    sim = engine.start("centipede", level=2, seed=0)
    for segment in sim.find("segment")[1:]:
        sim.world.despawn(segment)
    assert speeds(sim) == [2]


def test_64_ticks_pass_between_waves_while_the_gun_moves_and_the_mushrooms_stay():
    sim = engine.start("centipede", seed=0, settings=QUIET)
    mushrooms = sim.cells("mushroom")
    for segment in sim.find("segment"):
        sim.world.despawn(segment)
    sim.step("left", ticks=64)
    assert (sim.level, sim.find("segment"), sim.cells("player")) == (1, [], [(0, 29)])
    sim.step()
    assert (sim.level, len(sim.find("segment")), sim.cells("mushroom")) == (2, 12, mushrooms)


def test_from_40000_points_the_slow_waves_are_skipped():
    sim = engine.start("centipede", seed=0, settings=QUIET)
    award(sim.world, 40_000)
    waves = [clear_wave(sim) or (looks(sim).count("body") + 1, speeds(sim)[0]) for _ in range(3)]
    assert waves == [(11, 2), (10, 2), (9, 2)]


def test_each_of_twelve_waves_in_a_row_has_its_own_palette():
    frames = [engine.start("centipede", level=wave).frame() for wave in range(1, 13)]
    assert len({frame.figures[0].bitmap for frame in frames}) == 12
    assert len({frame.figures[-1].art.colour for frame in frames}) == 12


def test_every_segment_stays_on_the_playfield_or_on_its_way_in():
    sim = unharmed(engine.start("centipede", level=12, seed=2))
    for _ in range(4000):
        sim.step()
        assert all(0 <= row < 30 and (0 <= col < 30 or row == 22) for col, row in sim.cells("segment"))
    assert all(row >= 22 for _, row in sim.cells("segment"))


def test_the_bot_reaches_wave_4_on_at_least_nine_seeds_in_ten():
    def reaches(seed):
        sim = engine.start("centipede", seed=seed)
        while sim.status == "playing" and sim.level < 4 and sim.tick < 20_000:
            sim.autoplay(60)
        return sim.level >= 4

    assert sum(map(reaches, range(10))) >= 9


def test_two_heads_that_drop_into_one_cell_part_again():
    sim = field(".>m...\n..<...\n" + "......\n" * 8 + "A.....")
    sim.step(ticks=20)
    assert len(set(sim.cells("segment"))) == 2


@pytest.mark.parametrize(("mode", "x"), [("arcade", 16), ("classic", 32)])
def test_a_segment_spawned_with_a_velocity_goes_that_way(mode, x):
    sim = scene("centipede", ".....\nA....", mode=mode)
    segment = sim.world.spawn("segment", GridCell(2, 0), Velocity(-1, 0))
    assert trail(sim, segment, 2)[-1][0] == x
