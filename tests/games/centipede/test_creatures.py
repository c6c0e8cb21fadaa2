"""The spider, the flea and the scorpion."""

import pytest

import engine
from engine import Collider, GridCell, Position, Velocity, award
from engine.testing import scene
from games.centipede import Shot

QUIET = {"creatures": False}


def arcade(score=0, seed=0, *, bare=False, **options):
    """A game in which nothing touches the gun."""
    sim = engine.start("centipede", seed=seed, **options)
    sim.world.remove(sim.find("player")[0], Collider)
    award(sim.world, score)
    for mushroom in sim.find("mushroom") * bare:
        sim.world.despawn(mushroom)
    return sim


def wait_for(sim, prefab, ticks=1000):
    for _ in range(ticks):
        sim.step()
        if found := sim.find(prefab):
            return found[0]
    return None


def flight(sim, entity):
    """Its position and velocity on each tick until it is gone."""
    path = []
    while sim.world.alive(entity):
        at, velocity = sim.world.get(entity, Position), sim.world.get(entity, Velocity)
        path.append((at.x, at.y, velocity.x, velocity.y))
        sim.step()
    return path


def test_creatures_on_a_map_start_rightward_and_a_spider_downward_too():
    sim = scene("centipede", "*..s..f\n.......\nA......", settings=QUIET)
    velocities = [sim.world.get(sim.find(name)[0], Velocity) for name in ("spider", "scorpion", "flea")]
    assert velocities == [Velocity(1, 1), Velocity(1, 0), Velocity(0, 2)]


def test_with_creatures_off_none_enters():
    sim = arcade(level=6, bare=True, settings=QUIET)
    assert [wait_for(sim, name, 900) for name in ("spider", "flea", "scorpion")] == [None] * 3


def test_a_spider_enters_on_row_12_from_either_side_after_96_ticks():
    sims = [arcade(seed=seed) for seed in range(8)]
    for sim in sims:
        wait_for(sim, "spider")
    assert {(sim.tick, *sim.cells("spider")) for sim in sims} == {(96, (-1, 18)), (96, (30, 18))}


def test_the_next_spider_comes_96_ticks_after_one_leaves_and_224_after_a_kill():
    sim = arcade()
    flight(sim, wait_for(sim, "spider"))
    left = sim.tick
    sim.world.send(Shot(wait_for(sim, "spider")))
    killed = sim.tick
    wait_for(sim, "spider")
    assert (killed - left, sim.tick - killed) == (96, 224)


@pytest.mark.parametrize(
    ("score", "ceiling"), [(0, 12), (79_999, 12), (80_000, 11), (100_000, 10), (160_000, 7), (500_000, 7)]
)
def test_a_spider_bounces_under_a_falling_ceiling_and_never_heads_back(score, ceiling):
    sim = arcade(score, settings={"spider_reversal": 0})
    path = flight(sim, wait_for(sim, "spider"))
    heights = [30 - y // 8 for _, y, _, _ in path[30:]]
    assert (min(heights), max(heights)) == (1, ceiling)
    assert {dx for _, _, dx, _ in path} <= {0, path[0][2]}


@pytest.mark.parametrize(("difficulty", "reversals"), [("normal", 0.75), ("hard", 0.5)])
def test_every_48_ticks_a_spider_may_stop_or_start_sideways_and_may_reverse(difficulty, reversals):
    sim = scene("centipede", ("." * 30 + "\n") * 29 + "A" + "." * 29, difficulty=difficulty, settings=QUIET)
    spiders = [sim.world.spawn("spider", Position(100, 150), Velocity(1, 1)) for _ in range(300)]
    velocities = [sim.world.get(each, Velocity) for each in spiders]
    sim.step(ticks=48)
    assert all(each == Velocity(1, 1) for each in velocities)
    sim.step()
    assert sum(each.x == 0 for each in velocities) / 300 == pytest.approx(0.5, abs=0.08)
    assert sum(each.y < 0 for each in velocities) / 300 == pytest.approx(reversals, abs=0.08)


@pytest.mark.parametrize(
    ("difficulty", "score", "speed"), [("normal", 4_999, 1), ("normal", 5_000, 2), ("hard", 999, 1), ("hard", 1_000, 2)]
)
def test_spiders_speed_up_with_the_score(difficulty, score, speed):
    sim = arcade(score, difficulty=difficulty)
    assert sim.world.get(wait_for(sim, "spider"), Velocity).y == speed


def test_a_spider_eats_the_mushrooms_it_crosses():
    sim = scene("centipede", "*...m\n.m...\n..p..\n.....\nA....", settings=QUIET)
    sim.step(ticks=16)
    assert (sim.cells("mushroom"), sim.score) == ([(4, 0)], 0)


@pytest.mark.parametrize(("height", "points"), [(21, 900), (22, 600), (63, 600), (64, 300)])
def test_a_spider_pays_by_its_height_above_the_gun_and_the_figure_shows_there(height, points):
    sim = arcade()
    sim.world.send(Shot(sim.world.spawn("spider", Position(40, 236 - height))))
    assert sim.score == points
    assert [(each.text, each.x, each.y) for each in sim.frame().effects if each.text] == [
        (str(points), 40, 236 - height)
    ]


def test_no_flea_drops_while_the_chain_is_whole():
    assert wait_for(arcade(bare=True), "flea", 300) is None


@pytest.mark.parametrize(
    ("score", "most"), [(0, 5), (19_999, 5), (20_000, 9), (120_000, 15), (139_999, 15), (140_000, 16), (300_000, 24)]
)
def test_a_flea_drops_when_rows_2_to_11_are_bare_enough(score, most):
    sim = arcade(score, level=2, bare=True)
    sim.world.spawn("mushroom", GridCell(0, 18))
    low = [sim.world.spawn("mushroom", GridCell(col, 19 if col % 2 else 28)) for col in range(most + 1)]
    assert wait_for(sim, "flea", 20) is None
    sim.world.despawn(low[0])
    sim.step(ticks=20)
    assert len(sim.find("flea")) == 1


@pytest.mark.parametrize(("score", "speed"), [(59_999, 2), (60_000, 3)])
def test_a_flea_falls_straight_and_faster_from_60000_points(score, speed):
    sim = arcade(score, level=2, bare=True)
    assert {(dx, dy) for _, _, dx, dy in flight(sim, wait_for(sim, "flea"))} == {(0, speed)}


def test_a_flea_sows_one_cell_in_four_and_never_the_bottom_row():
    sim = scene("centipede", "." + "f" * 39 + "\n" + ("." * 40 + "\n") * 28 + "A" + "." * 39, settings=QUIET)
    sim.step(ticks=130)
    rows = [row for _, row in sim.cells("mushroom")]
    assert len(rows) / (39 * 28) == pytest.approx(0.25, abs=0.04)
    assert (max(rows), sim.find("flea")) == (28, [])


def test_the_first_hit_speeds_a_flea_up_and_the_second_kills_it():
    sim = scene("centipede", "f.\n.A", settings=QUIET)
    (flea,) = sim.find("flea")
    sim.world.send(Shot(flea))
    assert (sim.world.get(flea, Velocity), sim.score) == (Velocity(0, 4), 0)
    sim.world.send(Shot(flea))
    assert (sim.find("flea"), sim.score) == ([], 200)


def scorpions(count, *, score=0, level=4, flea=False):
    """How each of so many chances for a scorpion turns out."""
    sim = arcade(score, level=level)
    for col in range(30):
        sim.world.spawn("mushroom", GridCell(col, 28))  # too many for a flea
    sim.step(ticks=255)
    if flea:
        sim.world.spawn("flea")
    saved, seen = sim.snapshot(), []
    for seed in range(count):
        sim.restore(saved)
        sim.world.reseed(seed)
        sim.step()
        seen += [(sim.cells("scorpion")[0], abs(sim.world.get(each, Velocity).x)) for each in sim.find("scorpion")]
    return seen


def test_a_scorpion_has_one_chance_in_four_every_256_ticks_on_rows_14_to_29():
    seen = scorpions(200)
    assert 35 < len(seen) < 65
    assert {col for (col, _), _ in seen} == {-1, 30}
    assert all(14 <= 30 - row <= 29 and speed == 1 for (_, row), speed in seen)


def test_from_20000_points_three_scorpions_in_four_are_fast():
    speeds = [speed for _, speed in scorpions(200, score=20_000)]
    assert speeds.count(2) / len(speeds) == pytest.approx(0.75, abs=0.15)


def test_no_scorpion_comes_while_the_chain_is_over_10_or_a_flea_is_out():
    assert scorpions(30, level=3) == scorpions(30, flea=True) == []


def test_a_scorpion_poisons_its_own_row_and_leaves():
    sim = scene("centipede", "..m..\ns.m.m\n..m..\nA....", settings=QUIET)
    sim.step(ticks=50)
    assert sim.text() == "..m..\n..p.p\n..m..\nA...."


def test_a_scorpion_is_worth_1000():
    sim = scene("centipede", "s..\n...\nA..", settings=QUIET)
    sim.step("fire", ticks=3)
    assert sim.score == 1000


def test_a_spider_that_is_given_a_flat_velocity_still_leaves():
    sim = arcade(settings=QUIET)
    sim.world.spawn("spider", Position(100, 180), Velocity(1, 0))
    sim.step(ticks=1000)
    assert sim.find("spider") == []
