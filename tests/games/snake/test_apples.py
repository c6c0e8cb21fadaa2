"""Eating and growing, and what follows in each mode."""

import pytest

import engine
from engine import GridCell, Heading
from engine.testing import scene

FAST = {"ticks_per_move": 1}


def length(sim):
    return len(sim.find("head") + sim.find("body"))


def lengths(sim, moves):
    return [sim.step() or length(sim) for _ in range(moves)]


def ticks_to_move(sim):
    began, place = sim.tick, sim.cells("head")
    while sim.cells("head") == place and sim.status == "playing":
        sim.step()
    return sim.tick - began


def leave_apples(sim, *cells):
    for apple in sim.find("apple"):
        sim.world.despawn(apple)
    for cell in cells:
        sim.world.spawn("apple", GridCell(*cell))


@pytest.mark.parametrize("level", [1, 4])
def test_an_apple_is_worth_ten_times_the_level(level):
    sim = engine.start("snake", seed=0, level=level, settings=FAST)
    leave_apples(sim, (10, 1), (0, 0))
    sim.step()
    assert (sim.score, sim.cells("apple"), sim.frame().sounds[-1]) == (10 * level, [(0, 0)], "bite")


def test_the_tail_stays_put_on_each_of_the_next_growth_moves():
    sim = scene("snake", "o>a......a", settings={**FAST, "growth": 2})
    assert [sim.step() or sim.text() for _ in range(4)] == [".o>......a", ".oo>.....a", ".ooo>....a", "..ooo>...a"]


def test_growth_that_is_owed_adds_up():
    sim = scene("snake", "o>aa........a", settings=FAST)
    assert lengths(sim, 9) == [2, 3, 4, 5, 6, 7, 8, 8, 8]


def test_apples_lie_on_distinct_free_cells_even_when_there_are_too_many():
    sim = engine.start("snake", seed=0, settings={"apples": 400})
    assert sorted(sim.cells("apple") + sim.cells("head")) == [(col, row) for col in range(20) for row in range(15)]


def test_the_seed_decides_where_apples_lie():
    first, again, other = (engine.start("snake", seed=seed).cells("apple") for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("seed", range(10))
def test_an_apple_never_lands_on_the_snake_or_a_wall(seed):
    sim = scene("snake", "oooo>a\n######", mode="endless", seed=seed, settings=FAST)
    sim.step()
    assert sim.text() == "aoooo>\n######"


def test_placing_an_apple_takes_one_roll_however_full_the_board():
    sim = scene("snake", "o" * 50 + ">a", mode="endless", settings=FAST)
    sim.step()
    assert sum(sim.snapshot().rolls.values()) == 1


def test_the_last_apple_on_a_full_board_wins_and_does_not_hang():
    sim = scene("snake", "o>\n.a", mode="endless", settings={**FAST, "apples": 2})
    sim.step("down", "left", "up", ticks=3)
    assert (sim.status, sim.score, length(sim), sim.cells("apple")) == ("won", 30, 4, [])


def test_endless_starts_with_one_apple_length_3_and_8_ticks_a_move():
    sim = engine.start("snake", "endless", seed=0)
    assert (len(sim.find("apple")), length(sim), ticks_to_move(sim)) == (1, 3, 8)


def test_in_endless_an_apple_adds_one_cell_and_another_follows():
    sim = engine.start("snake", "endless", seed=0, settings=FAST)
    leave_apples(sim, (10, 1))
    assert lengths(sim, 3) == [3, 4, 4]
    assert (len(sim.find("apple")), sim.level, sim.status) == (1, 1, "playing")


def test_levels_is_the_default_mode():
    assert engine.start("snake").setup.mode.name == "levels"


def test_the_last_apple_starts_the_next_level_afresh():
    sim = engine.start("snake", seed=0, settings=FAST)
    leave_apples(sim, (9, 0))
    sim.step("left", "down", "right")
    assert (sim.level, sim.score, sim.frame().sounds[-2:]) == (2, 10, ("bite", "level"))
    assert (sim.cells("head"), sim.world.get(*sim.find("head"), Heading)) == ([(10, 0)], Heading.DOWN)
    assert len(sim.find("apple")) == 7
    leave_apples(sim, (0, 0))
    sim.step(ticks=63)
    assert (sim.cells("head"), length(sim)) == ([(10, 3)], 7), "no turn or growth is left over"


def test_the_snake_waits_a_second_before_a_new_level():
    sim = engine.start("snake", seed=0)
    leave_apples(sim, (10, 1))
    sim.step(ticks=30)
    assert (sim.level, ticks_to_move(sim)) == (2, 60 + 20)


@pytest.mark.parametrize(
    ("settings", "row"),
    [
        ({}, [30, 20, 14, 10, 8, 6, 4, 3, 2, 2]),
        ({"ticks_per_move": 60}, [60, 40, 28, 20, 16, 12, 8, 6, 4, 4]),
        ({"ticks_per_move": 3}, [3, 2, 1, 1, 1, 1, 1, 1, 1, 1]),
    ],
)
def test_each_level_has_its_pace_and_the_setting_scales_them_all(settings, row):
    games = (engine.start("snake", seed=0, level=level, settings=settings) for level in range(1, 11))
    assert [ticks_to_move(sim) for sim in games] == row


@pytest.mark.parametrize(
    ("level", "settings", "expected"),
    [
        (1, {}, (5, 3, 5)),
        (2, {}, (7, 4, 7)),
        (6, {}, (15, 8, 15)),
        (2, {"length": 1, "growth": 0, "apples": 2}, (3, 1, 4)),
    ],
)
def test_each_level_adds_length_growth_and_apples(level, settings, expected):
    sim = engine.start("snake", seed=0, level=level, settings=FAST | settings)
    before, apples = length(sim), len(sim.find("apple"))
    leave_apples(sim, (10, 1), (0, 0))
    sim.step(ticks=12)
    assert (before, length(sim) - before, apples) == expected


@pytest.mark.parametrize("mode", ["levels", "endless"])
def test_easy_is_slower_and_hard_is_faster(mode):
    easy, normal, hard = (
        ticks_to_move(engine.start("snake", mode, seed=0, difficulty=each)) for each in ("easy", "normal", "hard")
    )
    assert easy > normal > hard
