"""The gun, its missile and the mushrooms."""

import pytest

import engine
from engine import GridCell, Position, Sprite, Velocity, award, lose_life
from engine.testing import picture, scene

QUIET = {"creatures": False}


def field(*rows, height=12):
    """A scene of these rows, with empty ones above."""
    return scene("centipede", "\n".join(["." * len(rows[0])] * (height - len(rows)) + list(rows)), settings=QUIET)


def place(sim, prefab):
    at = sim.world.get(sim.find(prefab)[0], Position)
    return at.x, at.y


def test_the_game_starts_with_three_lives_on_30_by_30_cells_of_8():
    sim = engine.start("centipede")
    assert (sim.size, sim.lives, sim.setup.mode.tick_rate, sim.cells("player")) == ((240, 240), 3, 60, [(15, 29)])


def test_keys_accelerate_by_a_half_up_to_3():
    sim = field("A.........")
    xs = [sim.step("right") or place(sim, "player")[0] for _ in range(8)]
    assert xs == [4.5, 5.5, 7, 9, 11.5, 14.5, 17.5, 20.5]


def test_the_pointer_pulls_at_most_4_on_each_axis_and_only_while_it_is_given():
    sim = field("A.........")
    sim.step(pointer=(50, 86))
    assert place(sim, "player") == (8, 88)
    sim.step(pointer=(50, 86))
    sim.step(ticks=5)
    assert place(sim, "player") == (12, 86)


def test_the_gun_stays_in_the_bottom_six_rows():
    sim = field("..A.......")
    sim.step("up", "left", ticks=60)
    assert place(sim, "player") == (4, 52)
    sim.step(pointer=(999, 999), ticks=60)
    assert place(sim, "player") == (76, 92)


def test_mushrooms_block_the_gun_and_it_slides_along_them():
    sim = field("mm.", "A..")
    sim.step("up", ticks=30)
    assert sim.cells("player") == [(0, 11)]
    sim.step("up", "right", ticks=40)
    assert sim.cells("player") == [(2, 6)]


def test_one_missile_flies_at_7_and_holding_fire_shoots_again_as_soon_as_it_is_gone():
    sim = field("A")
    ys = [sim.step("fire") or [sim.world.get(each, Position).y for each in sim.find("missile")] for _ in range(15)]
    assert ys == [[92 - 7 * tick] for tick in range(1, 14)] + [[], [85]]


def test_a_missile_hits_only_the_first_thing_on_its_path():
    sim = field("m", "m", ".", "A", height=4)
    sim.step("fire", ticks=8)
    assert sim.text() == picture("m\n.\n.\nA")


def test_a_missile_hits_a_segment_before_a_mushroom_at_the_same_place():
    sim = field(".m..", "A...")
    sim.world.spawn("segment", GridCell(1, 10))
    sim.world.spawn("missile", Position(12, 93))
    sim.step()
    assert sim.score == 100


def test_a_missile_never_passes_through_what_comes_the_other_way():
    sim = field("A...")
    sim.world.spawn("flea", Position(20, 30), Velocity(0, 30))
    sim.world.spawn("missile", Position(20, 45))
    sim.step()
    assert sim.find("missile") == []


@pytest.mark.parametrize("seed", range(3))
def test_43_mushrooms_start_outside_the_top_three_rows_and_the_bottom_one(seed):
    cells = engine.start("centipede", seed=seed).cells("mushroom")
    assert len(set(cells)) == len(cells) == 43
    assert all(3 <= row < 29 for _, row in cells)


@pytest.mark.parametrize("mushroom", "mp")
def test_a_mushroom_takes_four_hits_each_visible_and_pays_for_the_last(mushroom):
    sim = field(mushroom, "A")
    looks = set()
    for _ in range(4):
        assert sim.score == 0
        looks.add(sim.frame().figures[0].bitmap)
        sim.step("fire")
    assert (len(looks), sim.score, sim.find("mushroom")) == (4, 1, [])


def test_after_a_death_each_spoiled_mushroom_is_restored_for_5_points_every_8_ticks():
    sim = field("mm" + "p" * 11, "A" + "." * 12)
    sim.step("fire")
    lose_life(sim.world)
    scores = [sim.step(ticks=8) or sim.score for _ in range(13)]
    assert scores == [*range(5, 61, 5), 60]
    assert sim.text().splitlines()[-2] == "m" * 13
    assert {sim.world.get(each, Sprite).frame for each in sim.find("mushroom")} == {0}
    sim.step(ticks=100)
    sim.step("fire", ticks=3)
    assert len(sim.find("mushroom")) == 13


@pytest.mark.parametrize(("difficulty", "points"), [("normal", 12_000), ("hard", 15_000)])
def test_points_earn_lives_up_to_six_spare(difficulty, points):
    sim = engine.start("centipede", difficulty=difficulty)
    award(sim.world, points - 1)
    assert sim.lives == 3
    lives = [award(sim.world, points) or sim.lives for _ in range(6)]
    assert lives == [4, 5, 6, 7, 7, 7]


@pytest.mark.parametrize("creature", ["segment", "spider", "flea", "scorpion"])
def test_any_creatures_touch_costs_a_life_and_restarts_the_wave(creature):
    sim = engine.start("centipede", seed=1, level=3)
    sim.world.despawn(sim.find("segment")[0])
    sim.world.spawn(creature, Position(*place(sim, "player")))
    sim.step(ticks=73)
    assert (sim.lives, sim.level, len(sim.find("segment"))) == (2, 3, 12)
    assert sim.find("spider") == sim.find("flea") == sim.find("scorpion") == []


def test_the_third_death_ends_the_game_with_a_message():
    sim = field("A.<")
    sim.step(ticks=1000)
    assert (sim.status, sim.lives) == ("lost", 0)
    assert sim.frame().message == ("Game over", "The centipede got you.", "Final score: 0")


def test_a_gun_that_a_map_puts_above_its_rows_stays_until_it_is_moved_down():
    sim = field("A", *"." * 11)
    sim.step("up", ticks=5)
    assert sim.cells("player") == [(0, 0)]


@pytest.mark.parametrize("mode", ["arcade", "classic"])
def test_the_gun_can_be_moved_by_assignment(mode):
    sim = scene("centipede", "A.........", mode=mode)
    sim.world.get(sim.find("player")[0], Position).x = 40
    sim.step()
    assert place(sim, "player")[0] == 40


@pytest.mark.parametrize("mode", ["arcade", "classic", "turns"])
def test_the_game_and_its_bot_run_on_without_a_gun(mode):
    sim = scene("centipede", "*..\n.|.\n..A", mode=mode, settings=QUIET)
    sim.world.despawn(sim.find("player")[0])
    sim.world.spawn("missile", GridCell(0, 1))
    sim.autoplay(1)
    assert sim.tick == 1
