import pytest

import engine
from engine.media.sound import parse
from engine.testing import scene
from games.maze import game
from tests.games.listening import heard, jolt, sparks, texts


@pytest.mark.parametrize("mode", ["turns", "realtime"])
@pytest.mark.parametrize(
    ("board", "action", "sounds", "thrown", "strength"),
    [
        ("P.", "right", ["step"], [], 0),
        ("P.", "wait", ["wait"], [], 0),
        ("P#", "right", ["bump"], [], 0),
        ("P$", "right", ["step", "coin"], ["coin"], 0),
        ("P_Dd", "right", ["step", "button"], ["shut_door"] * 2, 1),
        ("P11", "right", ["step", "teleport"], [], 0),
        ("PX.", "right", ["push", "step"], [], 0),
        ("PX#", "right", ["bump"], [], 0),
        ("PX~", "right", ["push", "splash", "step"], ["splash"], 0),
        ("P~", "right", ["step", "splash", "caught", "lose"], ["splash", "player"], 3),
        ("Pk", "right", ["step", "key"], ["key"], 0),
        ("PL", "right", ["bump"], [], 0),
        ("PF", "right", ["step", "flag", "win"], ["flag"], 0),
        ("PC", "right", ["step", "caught", "lose"], ["player"], 3),
    ],
)
def test_each_event_is_heard_and_seen(mode, board, action, sounds, thrown, strength):
    sim = scene("maze", board, mode=mode)
    assert (heard(sim, action), sparks(sim), jolt(sim)) == (sounds, thrown, strength)


def test_a_lock_is_heard_and_seen_to_open():
    sim = scene("maze", "PkL")
    sim.step("right")
    assert (heard(sim, "right"), sparks(sim)) == (["unlock", "step"], ["lock"])


def test_the_menus_tune_lasts_over_a_minute_and_its_voices_end_together():
    tune = engine.start("maze").assets.tunes[game.music]
    assert {sum(note.milliseconds for note in voice) for voice in parse(tune.recipe, loops=True)} == {96_000}


def test_a_coin_shows_its_points():
    sim = scene("maze", "P$")
    sim.step("right")
    assert texts(sim) == ["10"]


def test_a_flag_that_is_not_the_last_plays_no_win():
    sim = engine.start("maze")
    while sim.level == 1:
        sim.autoplay()
    assert sim.frame().sounds == ("step", "flag")


def test_standing_still_in_real_time_is_silent():
    assert heard(scene("maze", "P#B..", mode="realtime"), ticks=60) == []
