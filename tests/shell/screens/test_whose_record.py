"""Which results count, and for whom."""

import shutil
from pathlib import Path

import pytest

import engine
from engine import Binding, Game, Grid, Mode, Phase, Plugin
from engine.loader.choices import choose
from engine.render.compose import compose
from engine.shell.ranking import solved_levels
from engine.userdata import Scores


def scores_in(home):
    (scores := Scores(home / "scores.db")).load()
    return scores


def lose(shell, *points):
    for player, each in enumerate(points, 1):
        engine.award(shell.sim.world, each, player)
    engine.end_game(shell.wait(0.1).sim.world, "The end")
    return shell.wait(2)


def test_holding_backspace_on_the_initials_rewinds_and_erases_nothing(playing, home):
    shell = lose(playing("snake", mode="endless").wait(0.5), 5)
    shell.press("backspace")
    assert (shell.wait(0.1).page, shell.sim.status, scores_in(home).latest.initials) == (None, "playing", "AAA")


def test_the_initials_of_a_duel_say_whose_score_it_is(playing):
    page = lose(playing("snake", mode="duel"), 200, 620).page
    assert page.text[-2:] == ("Player 1 has 200 points.", "Place 1. Player 1's initials:")


@pytest.mark.parametrize("has_bot", [True, False])
def test_points_that_are_shared_with_the_bot_set_no_high_score(player, home, has_bot):
    shell = player(choose("centipede", mode="team", seed=1))
    if not has_bot:
        shell.select("Player 2").tap("right")
    assert ("with the bot" in " ".join(shell.page.text)) is has_bot
    lose(shell.choose("Start").wait(0.1), 500)
    assert (scores_in(home).latest is None) is has_bot


def solve(shell):
    while not shell.sim.has_halted:
        shell.run.driver.play(shell.sim.bot())
    return shell


@pytest.mark.parametrize("mode", ["turns", "realtime"])
def test_each_mode_keeps_its_own_solved_levels(playing, home, mode):
    solve(playing("maze", mode=mode))
    solved = {each: solved_levels(scores_in(home), choose("maze", mode=each)) for each in ("turns", "realtime")}
    assert solved == {"turns": set(), "realtime": set(), mode: {1}}


def test_a_level_that_was_solved_in_the_first_format_stays_solved(playing, home):
    shutil.copytree(Path(__file__).parents[2] / "fixtures" / "home-format-1", home)
    solve(playing("maze", mode="realtime", level=2))
    assert solved_levels(scores_in(home), choose("maze")) == {2}


def test_the_wait_in_a_garden_is_not_timed_and_runs_no_mod(player):
    ran, mod = [], Plugin("spy")
    mod.system(Phase.THINK)(ran.append)
    quick, slow = (player(choose("snake", mode="gardens", seed=1, mods=[mod])).tap("enter") for _ in range(2))
    assert (slow.wait(2).sim.tick, slow.view().frame.message, ran) == (120, (), [])
    assert solve(slow).run.results == solve(quick.wait(0.1)).run.results
    assert quick.run.results[0].merit == 6 - quick.sim.tick


def test_a_second_garden_is_the_same_for_a_friend_who_starts_there():
    sim, friends = (engine.start("snake", "gardens", seed=4, level=level) for level in (1, 2))
    while sim.level == 1:
        sim.autoplay()
    for _ in range(10):
        assert sim.text() == friends.text()
        for each in (sim, friends):
            each.autoplay(30)


def test_a_long_list_of_keys_wraps_within_its_box(player):
    keys = ["space lshift", "rshift lctrl", "pageup pagedown", "home end", "insert delete", "rctrl tab", *"abc"]
    bindings = [Binding(f"way_{number}", each, "Move") for number, each in enumerate(keys)]
    shell = player(choose(Game("wide", modes=[Mode("only", plugins=[], grid=Grid(9, 9, 8, 8), bindings=bindings)])))
    _, box, *writing = compose(shell.view(), 680, 568).batches[-1].stamps
    assert all(stamp.rect.within(box.rect) == stamp.rect for stamp in writing)
