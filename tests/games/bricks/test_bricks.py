from itertools import pairwise

import pytest

from engine import Position, Sprite
from engine.testing import scene
from tests.games.bricks.rally import course, drop, empty, hit, place, shows, speed, throw

KINDS = {
    "#": "brick",
    "2": "tough_brick",
    "3": "tough_brick",
    "o": "ball_brick",
    "+": "life_brick",
    "!": "fast_brick",
    "%": "duplicate_brick",
    "~": "moving_brick",
    "X": "steel_brick",
}


def picture_of(sim, entity):
    return next(figure.bitmap for figure in sim.frame().figures if figure.entity == entity)


@pytest.mark.parametrize(("character", "prefab"), KINDS.items())
def test_each_character_makes_its_brick(character, prefab):
    sim = scene("bricks", f".{character}.")
    assert sim.cells(prefab) == [(1, 0)]
    assert shows(sim, f".{character}.")


def test_no_two_kinds_differ_by_colour_alone():
    def pattern(bitmap):
        pixels = [bitmap.rgba[at : at + 4] for at in range(0, len(bitmap.rgba), 4)]
        return tuple(map(pixels.index, pixels))

    sim = scene("bricks", "".join(KINDS))
    bricks = {brick for prefab in KINDS.values() for brick in sim.find(prefab)}
    assert len({pattern(picture_of(sim, brick)) for brick in bricks}) == len(KINDS)


def test_rows_differ_in_colour():
    sim = scene("bricks", "#\n" * 6)
    assert len({picture_of(sim, brick) for brick in sim.find("brick")}) == 6


@pytest.mark.parametrize("character", "#o+!%~")
def test_one_hit_breaks_it_and_plays_an_animation(character):
    sim = empty(f"X{character}X#")
    hit(sim, 1)
    assert not sim.cells(KINDS[character]).count((1, 0))
    assert "break_3" in sim.frame().sounds
    assert any(effect.art and len(effect.art.frames) > 1 for effect in sim.frame().effects)


def test_a_ball_does_not_touch_the_animation():
    sim = empty("..#\n#..")
    hit(sim, 0, 1)
    ball = throw(sim, 16, 36, 0, -4)
    sim.step(ticks=5)
    assert place(sim, ball) == (16, 16)


def test_higher_rows_are_worth_more():
    sim = empty("##\n#.\n#.")
    scores = [0]
    for row in (2, 1, 0):
        hit(sim, 0, row)
        scores.append(sim.score)
    low, middle, high = (after - before for before, after in pairwise(scores))
    assert 0 < low < middle < high


@pytest.mark.parametrize("hits", [2, 3])
def test_a_tough_brick_takes_its_hits_and_shows_its_cracks(hits):
    sim = empty(f"{hits}#")
    (brick,) = sim.find("tough_brick")
    looks = set()
    for _ in range(hits):
        assert sim.score == 0
        looks.add(picture_of(sim, brick))
        hit(sim, 0)
    assert len(looks) == hits
    assert not sim.world.alive(brick)


def test_steel_never_breaks_and_need_not_be_cleared():
    sim = empty("X#")
    for _ in range(10):
        hit(sim, 0)
    assert shows(sim, "X#")
    hit(sim, 1)
    assert sim.status == "won"


def test_a_ball_brick_throws_another_ball_into_play():
    sim = empty("o.#")
    hit(sim, 0)
    (ball,) = sim.find("ball")
    sim.step(ticks=10)
    assert place(sim, ball)[1] > 16


def test_a_life_brick_grants_a_spare_ball():
    sim = empty("+#")
    hit(sim, 0)
    assert sim.lives == 4


def bystander(sim):
    """A ball at speed 1, which bounces between the top edge and the steel at (4, 2)."""
    return throw(sim, 144, 16, 0, 1)


PEN = "!!oX.X#\n...X.X.\n...XXX."


def test_a_fast_brick_speeds_all_balls_up_for_ten_seconds():
    sim = empty(PEN)
    balls = bystander(sim), bystander(sim)
    hit(sim, 0)
    sim.step(ticks=599)
    assert [speed(sim, ball) for ball in balls] == pytest.approx([1.3, 1.3])
    sim.step()
    assert [speed(sim, ball) for ball in balls] == pytest.approx([1, 1])
    assert sim.world.get(balls[0], Sprite).name == "ball"


def test_a_second_fast_brick_extends_the_time_and_adds_no_speed():
    sim = empty(PEN)
    ball = bystander(sim)
    hit(sim, 0)
    hit(sim, 1)
    sim.step(ticks=1198)
    assert speed(sim, ball) == pytest.approx(1.3)
    sim.step()
    assert speed(sim, ball) == pytest.approx(1)


def test_after_a_rush_the_speed_is_what_it_would_have_been():
    speeds = []
    for board in PEN, PEN.replace("!", "#"):
        sim = empty(board)
        ball = bystander(sim)
        hit(sim, 0)
        sim.step("speed_9", ticks=600)
        speeds.append(speed(sim, ball))
    assert speeds[0] == pytest.approx(speeds[1])


def test_a_ball_thrown_during_a_rush_joins_it_and_slows_with_it():
    sim = empty("!o#")
    hit(sim, 0)
    hit(sim, 1)
    (ball,) = sim.find("ball")
    assert speed(sim, ball) == pytest.approx(3.5 * 1.3)
    for _ in range(600):
        sim.world.add(ball, Position(48, 200))
        sim.step()
    assert speed(sim, ball) == pytest.approx(3.5)


def test_a_ball_spawned_during_a_rush_keeps_its_own_speed_throughout():
    sim = empty(PEN)
    hit(sim, 0)
    ball = bystander(sim)
    for _ in range(3):
        sim.step(ticks=250)
        assert speed(sim, ball) == pytest.approx(1)


def test_a_rush_ends_with_the_life():
    sim = empty("!#")
    hit(sim, 0)
    drop(sim, throw(sim, 0, 0, 0, 0))
    assert speed(sim, *sim.find("ball")) == pytest.approx(3.5)


@pytest.mark.parametrize(("board", "cell"), [("X%.", (2, 0)), (".%X", (0, 0)), ("...\nX%X", (1, 0))])
def test_a_duplicate_brick_puts_a_plain_brick_in_a_free_cell_beside_it(board, cell):
    sim = empty(board)
    hit(sim, *sim.cells("duplicate_brick")[0])
    assert sim.cells("brick") == [cell]
    assert sim.status == "playing"


def test_a_duplicate_brick_with_no_free_cell_only_breaks():
    sim = empty("%X")
    hit(sim, 0)
    assert sim.status == "won"


def test_a_cell_with_part_of_a_ball_in_it_is_not_free():
    sim = empty("%..#")
    throw(sim, 66, 8, 0, 0)
    hit(sim, 0)
    assert sim.cells("brick") == [(3, 0)]


def test_a_cell_with_part_of_a_moving_brick_in_it_is_not_free():
    sim = empty("%.~")
    sim.step(ticks=5)
    hit(sim, 0)
    assert not sim.find("brick")


@pytest.mark.parametrize(("board", "reach"), [(".~..", (16, 112)), ("#.~.X", (48, 112))])
def test_a_moving_brick_slides_and_turns_at_edges_and_other_bricks(board, reach):
    sim = empty(board)
    (brick,) = sim.find("moving_brick")
    path = []
    for _ in range(300):
        sim.step()
        path.append(place(sim, brick)[0])
    assert reach[0] <= min(path) < reach[0] + 1
    assert reach[1] - 1 < max(path) <= reach[1]


def test_moving_bricks_turn_at_each_other_and_never_overlap():
    sim = empty("~~.~.~")
    bricks = sim.find("moving_brick")
    ways = set()
    for _ in range(400):
        sim.step()
        assert all(place(sim, right)[0] - place(sim, left)[0] >= 32 for left, right in pairwise(bricks))
        ways |= {(brick, course(sim, brick)[0] > 0) for brick in bricks}
    assert len(ways) == 8


def test_a_moving_brick_that_is_hemmed_in_waits_for_a_gap():
    sim = empty("#~X")
    (brick,) = sim.find("moving_brick")
    sim.step(ticks=9)
    assert place(sim, brick) == (48, 8)
    hit(sim, 0)
    sim.step(ticks=30)
    assert sim.cells("moving_brick") == [(0, 0)]
