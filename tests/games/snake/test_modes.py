"""What the modes with a bonus pear share: the wait for a key, the pear, the tune and a bot."""

import pytest

import engine
from engine import Grid, GridCell, Position, Text
from engine.media.sound import parse
from engine.testing import check_determinism
from games.snake import game
from tests.games.listening import heard
from tests.games.snake.scenes import BONUS_MODES, lawn, notices, quick, readout

FOUR_APPLES = lawn("o>aaaa" + "." * 6, 8)


def test_levels_is_the_default_and_only_the_modes_with_a_pear_have_music():
    assert [mode.name for mode in game.modes] == ["levels", "endless", *BONUS_MODES]
    tunes = [engine.start("snake", mode.name).frame().music for mode in game.modes]
    assert tunes == ["", "", *[game.music] * 5]


def test_the_tune_lasts_over_a_minute_and_its_voices_stay_together():
    *voices, tap = (sum(note.milliseconds for note in voice) for voice in parse(game.tune.recipe, loops=True))
    assert voices == [112_000] * 3
    assert voices[0] % tap == 0


def test_every_option_has_a_label_and_a_garden_hides_those_that_its_file_gives():
    assert all(option.label for mode in game.modes for option in mode.options.values())
    gardens = game.mode("gardens")
    shown = {name for name, option in gardens.options.items() if option.has_effect(gardens.settings())}
    assert shown == {"ticks_per_move", "bonus_seconds"}


@pytest.mark.parametrize("mode", BONUS_MODES)
@pytest.mark.parametrize("key", ["up", "down", "turn_left", "hurry"])
def test_the_snake_waits_for_the_first_key(mode, key):
    sim = engine.start("snake", mode, seed=0)
    board, start = sim.text(), sim.cells("head")
    sim.step(ticks=40)
    assert (sim.text(), "Steer to start" in notices(sim)) == (board, True)
    assert "go" in heard(sim, key)
    sim.step(ticks=10)
    assert (sim.cells("head") != start, notices(sim)) == (True, [])


@pytest.mark.parametrize("mode", BONUS_MODES)
def test_the_bot_scores_and_meets_a_pear_and_only_reads_the_world(mode):
    sim, pears = engine.start("snake", mode, seed=0, settings={"ticks_per_move": 1}), set()
    for tick in range(150):
        before = tick % 10 or sim.checksum()
        choice = sim.bot()
        assert tick % 10 or sim.checksum() == before
        sim.play(choice)
        pears.update(sim.find("bonus"))
    assert (sim.status, sum(sim.scores) > 100, len(pears) > 0) == ("playing", True, True)


@pytest.mark.parametrize("mode", BONUS_MODES)
def test_a_mode_plays_the_same_after_a_rollback(mode):
    last = len(game.mode(mode).levels) or 1
    check_determinism("snake", mode, ticks=60, level=last, settings={"ticks_per_move": 1})


def with_pear(**settings):
    sim = quick("gardens", FOUR_APPLES, **settings)
    sim.step("right", ticks=3)
    assert sim.find("bonus") == []
    sim.step()
    return sim


def test_the_fourth_apple_brings_a_pear_some_way_off():
    sim = with_pear()
    ((col, row),) = sim.cells("bonus")
    assert abs(col - 5) + row >= 5
    assert (readout(sim, "Pear"), "pear" in sim.frame().sounds) == (100, True)


def test_the_pear_can_be_turned_off():
    sim = with_pear(bonus_seconds=0)
    assert (sim.find("bonus"), "Pear" in [each.label for each in sim.frame().status]) == ([], False)


def test_a_pear_goes_after_its_seconds():
    sim = with_pear(wrap=True, growth=0, bonus_seconds=2)
    sim.world.add(sim.find("bonus")[0], GridCell(0, 5))
    for apple in sim.find("apple"):
        sim.world.despawn(apple)
    sim.step(ticks=119)
    assert readout(sim, "Pear") == 10
    sim.step()
    assert (sim.find("bonus"), sim.score) == ([], 40)


@pytest.mark.parametrize(("moves", "points"), [(2, 100), (35, 100), (37, 90), (181, 50), (359, 10)])
def test_a_pear_is_worth_more_the_sooner_it_is_eaten_and_adds_no_length(moves, points):
    sim = quick("walls", "o>" + "." * 8, wrap=True)
    pear = sim.world.spawn("bonus", GridCell(0, 1))  # out of the way, below the board
    sim.step("right", ticks=moves - 1)
    sim.world.add(pear, GridCell((moves + 1) % 10, 0))
    assert "bonus" in heard(sim, "right")
    sim.step(ticks=2)
    assert (sim.score, sim.find("bonus"), readout(sim, "Length")) == (points, [], 2)


@pytest.mark.parametrize("mode", BONUS_MODES)
def test_the_words_that_ask_for_a_key_hide_no_apple_and_no_snake(mode):
    sim = engine.start("snake", mode, seed=0)
    for seed in range(40):
        sim.restart(seed)
        (at,) = (at for _, (words, at) in sim.world.query(Text, Position) if words.text == "Steer to start")
        col, row = sim.world[Grid].cell_at(at).pair
        assert set(sim.text().splitlines()[row][col - 3 : col + 3]).isdisjoint("aotG^v<>")
