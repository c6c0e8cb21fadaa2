"""Two guns, one score, and the heart."""

import pytest

import engine
from engine import GridCell, Phase, Player, Plugin, Position, Sprite
from engine.testing import scene
from games.centipede import PowerUp, Shot
from tests.games.listening import heard


def field(row=".........."):
    """The first gun is in column 6, and the second in column 2."""
    board = "..........\n" * 12 + f"{row}\n" + "..........\n" * 2 + "......A..."
    return scene("centipede", board, mode="team", settings={"creatures": False})


def guns(sim):
    return {player.number: cell for _, (player, cell) in sim.world.query(Player, GridCell)}


def hit(sim, *numbers):
    bugs = [sim.world.spawn("scorpion", guns(sim)[number]) for number in numbers]
    sim.step()
    for bug in bugs:
        sim.world.despawn(bug)


def shoot_spider(sim):
    sim.world.send(Shot(sim.world.spawn("spider", GridCell(0, 5))))


def test_two_guns_that_look_different_start_side_by_side():
    sim = engine.start("centipede", "team")
    assert guns(sim) == {1: GridCell(15, 29), 2: GridCell(11, 29)}
    assert len({sim.world.get(gun, Sprite).name for gun in sim.find("player")}) == 2


def test_each_gun_follows_its_own_keys_and_only_the_first_follows_the_pointer():
    sim = field()
    sim.step("right", "2:up", ticks=8)
    assert guns(sim) == {1: GridCell(8, 15), 2: GridCell(2, 13)}
    sim.step(pointer=(4, 124), ticks=20)
    assert guns(sim) == {1: GridCell(0, 15), 2: GridCell(2, 13)}


def test_each_gun_has_a_missile_of_its_own():
    sim = field()
    sim.step("2:fire", ticks=3)
    assert [col for col, _ in sim.cells("missile")] == [2]
    sim.step("fire", "2:fire", ticks=3)
    assert [col for col, _ in sim.cells("missile")] == [2, 6]


def test_both_add_to_one_score_and_a_spider_pays_by_the_gun_under_it():
    sim = field(".*...s....")
    sim.world.add(sim.find("player")[0], GridCell(6, 14))
    sim.world.add(sim.find("spider")[0], Position(20, 90))
    sim.step("fire", "2:fire", ticks=6)
    assert (sim.score, [each.label for each in sim.frame().status].count("Score")) == (1600, 1)


def test_a_power_up_serves_both_guns():
    sim = field()
    sim.world.spawn("power_up", guns(sim)[2])
    assert heard(sim, "fire", ticks=60).count("shot") == 10


@pytest.mark.parametrize(("first", "second"), [(1, 2), (2, 1)])
def test_the_game_ends_when_both_are_down(first, second):
    sim = field()
    hit(sim, first)
    assert (sim.status, list(guns(sim)), "death" in sim.frame().sounds) == ("playing", [second], True)
    hit(sim, second)
    assert sim.frame().message[:2] == ("Game over", "A scorpion got you.")


def test_both_can_fall_in_one_tick():
    sim = field()
    hit(sim, 1, 2)
    assert sim.status == "lost"


@pytest.mark.parametrize(("down", "up"), [(1, 2), (2, 1)])
def test_the_next_spiders_heart_brings_a_player_back_shielded_for_three_seconds(down, up):
    sim = field()
    hit(sim, down)
    shoot_spider(sim)
    assert (sim.find("power_up"), list(guns(sim))) == ([], [up])
    sim.world.add(sim.find("heart")[0], guns(sim)[up])
    sim.step()
    sim.step(f"{down}:left", ticks=10)
    hit(sim, down)
    assert (sorted(guns(sim)), sim.find("heart")) == ([1, 2], [])
    sim.step(ticks=170)
    hit(sim, down)
    assert list(guns(sim)) == [up]


def test_spiders_drop_power_ups_while_nobody_is_down_or_a_heart_is_out_and_a_missed_heart_comes_again():
    sim = field()
    sim.step("right", ticks=20)
    shoot_spider(sim)
    hit(sim, 2)
    shoot_spider(sim)
    shoot_spider(sim)
    assert (len(sim.find("power_up")), len(sim.find("heart"))) == (2, 1)
    sim.step(ticks=400)
    assert (sim.find("heart"), list(guns(sim))) == ([], [1])
    shoot_spider(sim)
    assert len(sim.find("heart")) == 1


@pytest.mark.parametrize(("seat", "other"), [(1, 2), (2, 1)])
def test_the_bot_takes_either_seat_and_fetches_its_partners_heart(seat, other):
    sim = field()
    hit(sim, other)
    sim.world.spawn("heart", GridCell(9, 15))
    sim.step(ticks=40, bots=[seat])
    assert sorted(guns(sim)) == [1, 2]


@pytest.mark.parametrize(("seat", "other"), [(1, 2), (2, 1)])
def test_the_bot_scores_and_leaves_the_other_gun_alone(seat, other):
    sim = engine.start("centipede", "team", seed=0, settings={"creatures": False})
    before = guns(sim)[other].pair
    sim.step(ticks=480, bots=[seat])
    assert (sim.score > 100, guns(sim)[other].pair) == (True, before)


def test_a_mod_that_hunts_the_one_player_goes_on_whichever_gun_stands():
    hunter, seen = Plugin("hunter"), []

    @hunter.system(Phase.THINK)
    def hunt(world):
        seen.append(world.single(Player, GridCell).col)

    sim = scene("centipede", "......A...", mode="team", mods=[hunter])
    hit(sim, 1)
    sim.step()
    assert seen == [6, 2]


def test_a_shield_that_runs_out_does_not_cut_short_the_three_seconds_after_coming_back():
    sim = field()
    hit(sim, 2)
    sim.world.spawn("power_up", PowerUp("shield"), guns(sim)[1])
    sim.step(ticks=2)
    hit(sim, 1)  # which leaves the shield one second
    sim.world.spawn("heart", guns(sim)[1])
    sim.step()
    sim.step("2:left", ticks=160)
    hit(sim, 2)
    assert sorted(guns(sim)) == [1, 2]
