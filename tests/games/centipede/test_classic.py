from itertools import pairwise

import pytest

import engine
from engine import Collider, GridCell, Position, Sprite
from engine.testing import picture, scene
from games.centipede import Shot


def classic(board, **settings):
    return scene("centipede", board, mode="classic", settings=settings)


def places(sim, prefab="segment"):
    return [(at.x, at.y) for at in (sim.world.get(each, Position) for each in sim.find(prefab))]


def trail(sim, ticks):
    return [sim.step() or places(sim)[0] for _ in range(ticks)]


def test_the_playfield_is_black_and_400_by_512_with_one_life_and_the_score_below():
    sim = engine.start("centipede", "classic")
    frame = sim.frame()
    assert (sim.size, sim.lives, sim.setup.mode.tick_rate) == ((400, 512), 1, 40)
    assert (frame.background, frame.status_below) == ((0, 0, 0), True)


@pytest.mark.parametrize("seed", range(5))
def test_60_to_70_mushrooms_start_outside_the_top_three_and_bottom_four_rows(seed):
    cells = set(engine.start("centipede", "classic", seed=seed).cells("mushroom"))
    assert 60 <= len(cells) <= 70
    assert all(3 <= row < 28 for _, row in cells)


def test_twelve_segments_start_12_apart_on_the_top_row_and_move_right_by_4():
    sim = engine.start("centipede", "classic")
    sim.step()
    assert places(sim) == [(x + 4, 8) for x in range(140, 0, -12)]


@pytest.mark.parametrize("top", [">.m", ">."])
def test_a_segment_drops_and_reverses_instead_of_entering_a_mushroom_or_a_side(top):
    sim = classic(f"{top}\n{'.' * len(top)}\n{'A'.ljust(len(top), '.')}")
    assert trail(sim, 6) == [(12, 8), (16, 8), (20, 8), (24, 8), (24, 24), (20, 24)]


def test_on_the_bottom_row_it_only_reverses():
    assert trail(classic("......\nA....>"), 2) == [(88, 24), (84, 24)]


def test_one_that_drops_onto_a_mushroom_walks_out_of_it():
    sim = classic("...>\n...m\nA...")
    sim.step(ticks=5)
    assert sim.text() == picture("....\n..<m\nA...")


def test_segments_pass_through_each_other():
    sim = classic(">..<\n....\nA...")
    sim.step(ticks=12)
    assert sim.text().splitlines()[0] == "<..>"


def test_the_gun_moves_one_cell_for_a_press_and_repeats_while_held():
    sim = classic("..........\nA.........")
    sim.step("right", "up", ticks=3)
    sim.step("right", "right")
    assert sim.cells("player") == [(3, 1)]
    sim.step("right", ticks=40)
    assert sim.cells("player") == [(9, 1)]


def test_the_gun_steps_toward_the_pointer_and_stops_under_it():
    sim = classic("......\nA.....")
    assert [sim.step(pointer=(50, 0)) or sim.cells("player")[0] for _ in range(4)] == [(1, 1), (2, 1), (3, 1), (3, 1)]


@pytest.mark.parametrize(("one_missile", "ys"), [(False, [88, 136]), (True, [88])])
def test_each_press_launches_a_missile_that_flies_16_a_tick(one_missile, ys):
    sim = classic(".\n" * 9 + "A", one_missile=one_missile)
    sim.step("fire", ticks=3)
    sim.step("fire")
    assert [y for _, y in places(sim, "missile")] == ys


@pytest.mark.parametrize("hits", [1, 3, 9])
def test_a_mushroom_takes_its_hits_and_is_worth_1(hits):
    sim = classic("m\nA", mushroom_hits=hits)
    assert [sim.step("fire") or sim.score for _ in range(hits)] == [0] * (hits - 1) + [1]


def test_a_segment_is_worth_5_and_leaves_a_mushroom_under_its_centre_and_a_head_behind():
    sim = classic(">>>...\n......\nA.....")
    sim.step()
    sim.world.send(Shot(sim.find("segment")[1]))
    sim.step()
    assert (sim.score, sim.cells("mushroom")) == (5, [(1, 0)])
    assert [sim.world.get(each, Sprite).name for each in sim.find("segment")] == ["head", "head"]


def test_a_missile_hits_a_segment_that_drops_past_it():
    sim = classic("..>\n...\n...\nA..")
    sim.world.spawn("missile", GridCell(2, 1))
    sim.step()
    assert sim.score == 5


def test_shooting_every_segment_wins():
    sim = classic(">..\n...\nA..")
    sim.step("fire", ticks=5)
    assert (sim.status, sim.frame().message) == ("won", ("You win!", "Final score: 5"))


def test_a_segments_touch_loses():
    sim = classic("...\nA.<")
    sim.step(ticks=10)
    assert sim.status == "lost"


def test_reincarnate_brings_a_new_centipede_instead_of_a_win():
    sim = engine.start("centipede", "classic", settings={"reincarnate": True})
    for segment in sim.find("segment"):
        sim.world.send(Shot(segment))
    sim.step()
    assert (sim.status, len(sim.find("segment")), sim.score) == ("playing", 12, 60)


@pytest.mark.parametrize(("settings", "seen"), [({}, ""), ({"creatures": True}, "*fs")])
def test_all_three_creatures_come_from_the_start_but_only_if_asked_for(settings, seen):
    sim = engine.start("centipede", "classic", seed=0, settings=settings)
    sim.world.remove(sim.find("player")[0], Collider)
    boards = "".join(sim.step(ticks=20) or sim.text() for _ in range(80))
    assert "".join(each for each in "*fs" if each in boards) == seen


def test_poison_acts_on_each_segment_by_itself():
    sim = classic(">.>p..\n..mm..\n......\n......\n.....A")
    sim.step(ticks=2)
    sim.world.despawn(sim.find("mushroom")[0])
    sim.step(ticks=11)
    assert sim.cells("segment") == [(3, 0), (2, 4)]


def test_roam_gives_the_gun_the_lowest_four_rows():
    sim = classic(".\n" * 7 + "A", roam=True)
    sim.step("up", ticks=40)
    assert sim.cells("player") == [(0, 4)]


def test_roam_sends_a_segment_four_rows_up_from_the_end_of_the_bottom_row():
    assert trail(classic("....\n" * 5 + "A..>", roam=True), 2) == [(56, 24), (52, 24)]


def test_the_bot_wins():
    sim = engine.start("centipede", "classic", seed=0)
    sim.autoplay(5000)
    assert sim.status == "won"


def test_reincarnate_on_a_map_does_not_lay_it_out_again():
    sim = classic(">..m\n....\nA...", reincarnate=True)
    sim.step("fire", ticks=3)
    assert (sim.status, sim.level, sim.cells("mushroom"), len(sim.find("player"))) == (
        "playing",
        2,
        [(3, 0), (1, 0)],
        1,
    )


@pytest.mark.parametrize("speed", range(1, 9))
@pytest.mark.parametrize("on_a_map", [False, True])
def test_segments_keep_their_spacing_at_every_speed(speed, on_a_map):
    board = "\n".join([">>>>...m........", "..m.............", *["." * 16] * 8, "A" + "." * 15])
    sim = (
        classic(board, speed=speed)
        if on_a_map
        else engine.start("centipede", "classic", seed=1, settings={"speed": speed})
    )
    spacing, gaps = 16 if on_a_map else 12, set()
    for _ in range(1200 // speed):
        sim.step()
        row = places(sim)
        if len({y for _, y in row}) == 1 and row[0][1] > 8:
            gaps |= {abs(one[0] - other[0]) for one, other in pairwise(row)}
    assert spacing in gaps
    assert all(spacing - speed < gap < spacing + speed for gap in gaps)
