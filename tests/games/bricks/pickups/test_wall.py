from collections import Counter

import pytest

from engine import Health, Position, damage
from tests.games.bricks.pickups.arena import active, arena, bounce_off_paddle, catch, seen, wall, words
from tests.games.bricks.rally import course, drop, hit, paddle, place, slant, speed, throw


def test_every_brick_reads_back_as_it_was_written():
    assert wall(arena("defghijkabcvxy z*!E#@"), 14, 2) == "defghijkabcvxy z*!E#@........"


def test_plain_bricks_come_in_eight_colours():
    assert len({name for name in seen(arena("defghijk")) if name.endswith("_brick")}) == 8


@pytest.mark.parametrize("stages", ["d.", "k.", "vcba.", "zyx.", "EEE", "###", "@@@"])
def test_what_each_hit_leaves(stages):
    sim = arena(stages[0])
    for stage in stages[1:]:
        hit(sim, 0)
        assert wall(sim, 1) == stage


def test_the_toughest_brick_is_unseen_until_it_is_hit():
    sim = arena("v")
    assert "tough_brick" not in seen(sim)
    hit(sim, 0)
    assert "tough_brick" in seen(sim)


def test_a_hurt_brick_heals_by_one_every_four_seconds_up_to_three():
    sim, stages = arena("y.x"), []
    hit(sim, 0)
    for ticks in (239, 1, 240, 480):
        sim.step(ticks=ticks)
        stages.append(wall(sim, 3))
    assert stages == ["x.x", "y.x", "z.x", "z.x"]


def test_another_hit_puts_off_the_healing():
    sim = arena("z")
    for _ in range(2):
        hit(sim, 0)
        sim.step(ticks=200)
    assert wall(sim, 1) == "x"


def test_a_bomb_destroys_its_neighbours_a_moment_later_but_no_walls():
    sim = arena("vE#d z*@d d.!d")
    damage(sim.world, *sim.find("bomb_brick"))
    sim.world.despawn(*sim.find("growing_brick"))
    sim.step(ticks=2)
    assert wall(sim, 4, 3) == "vE#d z.@d d..d"
    sim.step(ticks=10)
    assert wall(sim, 4, 3) == ".E#d ..@d ...d"


def test_bombs_set_each_other_off():
    sim = arena("****dd")
    hit(sim, 0)
    sim.step(ticks=40)
    assert wall(sim, 6) == ".....d"


def test_a_growing_brick_fills_the_empty_cells_around_it_that_no_ball_is_in():
    sim = arena("E.. .!. ...")
    hit(sim, 1, 1)
    assert wall(sim, 4, 4) == "Egg. g.g. g.g. ...."


def test_nothing_grows_in_the_open_rows_above_the_paddle():
    sim = arena(". " * 17 + "!", spare=False)
    damage(sim.world, *sim.find("growing_brick"))
    assert sorted(sim.cells("brick")) == [(0, 16), (1, 16), (1, 17)]


def test_walls_need_not_be_cleared():
    sim = arena("dE#@", spare=False)
    hit(sim, 0)
    assert sim.status == "won"


def test_a_wild_wall_sends_the_ball_off_at_random_and_at_its_speed():
    sim, slants = arena("...@"), []
    for _ in range(20):
        ball = throw(sim, 112, 20, 0, -2)
        sim.step()
        assert course(sim, ball)[1] > 0
        assert speed(sim, ball) == pytest.approx(2)
        slants.append(round(slant(sim, ball)))
        sim.world.despawn(ball)
    assert len(set(slants)) > 12
    assert min(slants) < -30 < 30 < max(slants)


def test_bricks_in_a_row_pay_more_and_more_until_the_paddle_is_touched():
    sim, scores = arena("ddddd"), []
    for col in range(5):
        if col == 3:
            sim.world.despawn(bounce_off_paddle(sim))
        before = sim.score
        hit(sim, col)
        scores.append(sim.score - before)
    assert scores == [20, 40, 60, 20, 40]
    assert ("Combo", "x3") in [(each.label, each.value) for each in sim.frame().status]


def test_a_pickups_points_are_not_multiplied():
    sim = arena("dd")
    hit(sim, 0)
    hit(sim, 1)
    catch(sim, "2")
    assert sim.score == 60 + 1000


def test_the_last_fifth_of_a_wall_can_be_skipped_for_no_points():
    sim = arena("dddddddddd", spare=False)
    for col in range(7):
        hit(sim, col)
    sim.step("skip")
    assert (sim.status, words(sim)) == ("playing", [])
    hit(sim, 7)
    score = sim.score
    assert words(sim) == ["Press S to skip the rest"]
    sim.step("skip")
    assert (sim.status, sim.score, words(sim)) == ("won", score, [])


def test_a_wall_that_is_sealed_in_can_be_skipped_after_a_minute():
    sim = arena("ddE EEE", spare=False)
    sim.step(ticks=3598)
    sim.step("skip")
    assert sim.status == "playing"
    sim.step("skip")
    assert sim.status == "won"


def test_a_new_ball_rides_on_the_paddle_until_it_is_served():
    sim = arena(ball=True)
    (ball,) = sim.find("ball")
    sim.step("left", ticks=20)
    assert place(sim, ball) == (paddle(sim).x, 341)
    assert paddle(sim).x < 120
    sim.step("serve", ticks=5)
    assert place(sim, ball)[1] < 330


@pytest.mark.parametrize(("rows", "expected"), [(1, 4), (12, 4), (14, 3.22), (18, 2.6)])
def test_balls_are_slower_under_a_low_wall(rows, expected):
    sim = arena("d " * rows, spare=False, ball=True)
    assert speed(sim, *sim.find("ball")) == pytest.approx(expected, abs=0.01)


def test_the_bot_keeps_its_balls_under_a_wall_of_18_rows():
    sim = arena("cccccccccccccc " * 18, spare=False, ball=True, difficulty="hard")
    sim.autoplay(2000)
    assert (sim.lives, sim.score > 500) == (3, True)


def test_a_lost_life_ends_what_is_active_and_restores_the_paddle():
    sim = arena("d", ball=True)
    catch(sim, "+dm~<w")
    sim.step(ticks=20)
    sim.world.add(*sim.find("ball"), Position(5, 380))
    sim.step(ticks=60)
    assert (sim.lives, active(sim), words(sim)) == (2, {}, [])
    assert {"paddle_64", "red_brick", "ball"} <= seen(sim)
    assert speed(sim, *sim.find("ball")) == pytest.approx(4)
    assert course(sim, bounce_off_paddle(sim))[1] < 0
    ball = throw(sim, 16, 20, 0, -2)
    sim.step()
    assert course(sim, ball)[1] > 0


def test_only_the_last_ball_costs_a_life():
    sim = arena(ball=True)
    catch(sim, "b")
    for lives, ball in zip((3, 2), sim.find("ball"), strict=True):
        drop(sim, ball)
        assert sim.lives == lives


def test_the_mason_paces_between_the_edges_and_mends_the_row_below():
    sim, places = arena(". .M"), []
    for _ in range(30):
        sim.step(ticks=50)
        places.append(place(sim, *sim.find("mason"))[0])
    assert 28 <= min(places) < 60 < 390 < max(places) <= 420
    assert Counter(row for _, row in sim.cells("brick"))[3] >= 5


def test_the_mason_takes_twelve_hits_and_answers_them_and_his_wall_falls_with_him():
    sim = arena(". .M")
    (mason,) = sim.find("mason")
    for _ in range(11):
        damage(sim.world, mason)
    assert (len(sim.find("pickup")), sim.status) == (11, "playing")
    damage(sim.world, mason)
    sim.step()
    assert (sim.status, sim.find("brick")) == ("won", [])
    assert sim.score > 50_000


def test_an_energy_ball_or_a_blast_is_only_one_hit_to_the_mason():
    sim = arena(". .M")
    catch(sim, "m*")
    (mason,) = sim.find("mason")
    ball = throw(sim, 48, 49, 0, -4)
    sim.step()
    assert (sim.world.get(mason, Health).hits, course(sim, ball)[1]) == (11, 4)


def test_the_mason_ducks_after_a_hit_and_rebuilds_after_every_fourth():
    sim = arena(". .M")
    (mason,) = sim.find("mason")
    for _ in range(4):
        damage(sim.world, mason)
    sim.step()
    assert len(sim.find("tough_brick")) == 11
    assert [place(sim, ball)[1] for ball in sim.find("ball")] == [341]
    throw(sim, place(sim, mason)[0], 49, 0, -4)
    sim.step()
    assert sim.world.get(mason, Health).hits == 8


def test_the_masons_wall_cannot_be_skipped_for_being_mostly_gone():
    sim = arena(". .M")
    for brick in sim.find("brick"):
        damage(sim.world, brick)
    sim.step("skip", ticks=2)
    assert sim.status == "playing"
