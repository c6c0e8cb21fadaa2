from itertools import pairwise

import pytest

import engine
from engine import Level, LevelStarted, Plugin, Position, Sprite, Velocity, show_text
from engine.loader.choices import choose
from engine.shell import Shell

DOOMED = {"mode": "classic", "level": Level(rows=("...", "A.<"))}


def test_uneven_frames_give_the_same_game_as_a_headless_run(playing):
    shell, sim = playing(), engine.start("centipede", seed=1)
    shell.press("left")
    shell.press("space")
    for seconds in [0.001, 0.049, 0.02, 0.004, 0.026] * 20:
        shell.advance(seconds)
    sim.step("left", "fire", ticks=120)
    assert shell.sim.checksum() == sim.checksum()


def test_each_mode_runs_at_its_own_rate(playing):
    assert playing(mode="classic").wait(2).sim.tick == 80


def test_after_a_long_stall_five_ticks_run_and_the_rest_is_forgotten(playing):
    shell = playing()
    shell.advance(60)
    shell.advance(0.001)
    assert shell.sim.tick == 5


@pytest.mark.parametrize("frames", [[0.001, 0.001, 0.1], [0.075], [0.025] * 4])
@pytest.mark.parametrize("taps", [1, 2, 3])
def test_every_tap_counts_once_however_the_ticks_fall(playing, frames, taps):
    shell = playing(mode="classic").tap("left " * taps)
    for seconds in frames:
        shell.advance(seconds)
    assert shell.sim.cells("player") == [(12 - taps, 31)]


def test_an_action_stays_held_while_any_of_its_keys_is(playing):
    shell = playing()
    shell.press("left")
    assert shell.tap("a").wait(1).sim.cells("player") == [(0, 29)]


def test_losing_focus_pauses_and_releases_every_key(playing):
    shell = playing()
    shell.press("left")
    shell.wait(0.1).interrupt()
    x = shell.sim.world.get(shell.sim.find("player")[0], Position).x
    assert (shell.wait(1).page.title, shell.sim.tick) == ("Paused", 6)
    shell.tap("enter").wait(0.5)
    assert (shell.sim.tick, shell.sim.world.get(shell.sim.find("player")[0], Position).x) == (36, x)


def test_the_device_used_last_moves_the_gun(playing):
    shell = playing()
    shell.point((20, 236))
    assert shell.tap("space").wait(0.5).sim.cells("player") == [(2, 29)]
    shell.press("right")
    shell.wait(0.2).release("right")
    assert shell.wait(0.5).sim.cells("player") == [(6, 29)]


@pytest.mark.parametrize("key", ["p", "escape"])
def test_the_pause_key_pauses_and_resumes(playing, key):
    shell = playing()
    assert shell.tap(key).wait(1).sim.tick == 0
    assert shell.tap(key).wait(1).sim.tick == 60


@pytest.mark.parametrize("keys", ["r", "p r", "p down enter"])
def test_restart_begins_the_same_game_again_if_it_has_a_seed(playing, keys):
    shell = playing().wait(1).tap(keys)
    assert (shell.sim.checksum(), shell.page) == (engine.start("centipede", seed=1).checksum(), None)


def test_leaving_asks_first_and_goes_back_to_the_games_menu(menu):
    shell = menu().tap("enter enter enter enter q")
    assert shell.page.title == "Leave this game?"
    assert shell.tap("escape").wait(1).sim.tick == 60
    assert (shell.tap("q enter").page.title, shell.sim) == ("Centipede", None)


def test_the_last_explosion_plays_out_before_the_closing_message(playing):
    shell = playing(**DOOMED).wait(0.5)
    assert (shell.sim.status, shell.page, bool(shell.view().effects)) == ("lost", None, True)
    assert (shell.wait(1).page.title, shell.page.text[-1]) == ("Game over", "Final score: 0")


def test_after_the_end_firing_does_nothing_enter_plays_again_and_escape_leaves(playing):
    shell = playing(**DOOMED).wait(2)
    assert shell.tap("space click").page.title == "Game over"
    assert shell.tap("enter").sim.status == "playing"
    assert shell.wait(2).tap("escape").closed


def test_the_instructions_name_a_users_level_and_say_if_it_cannot_be_won():
    page = Shell(choose("maze", level=Level("Cell", "Look around.", ("P..",)))).view().page
    assert page.text[-1] == "Cell. Look around. This level cannot be won."


def test_losing_focus_does_not_cover_a_turn_based_game(playing):
    shell = playing("maze")
    shell.interrupt()
    assert shell.page is None


@pytest.mark.parametrize("hertz", [59.94, 60, 75, 144])
def test_motion_is_even_at_any_frame_rate(playing, hertz):
    shell, heights = playing(), []
    probe = shell.sim.world.spawn(Position(5, 5), Velocity(0, 1), Sprite("gun"))
    for _ in range(100):
        shell.advance(1 / hertz)
        heights += [each.y for each in shell.view().glided.figures if each.entity == probe]
    assert [after - before for before, after in pairwise(heights[3:])] == pytest.approx([60 / hertz] * 96, abs=1e-4)


def test_a_levels_name_shows_once_where_the_game_floats_it_too(playing):
    shell = playing("snake").wait(0.1)
    name, mod = shell.view().frame.title, Plugin("herald")
    mod.on(LevelStarted)(lambda world, _: show_text(world, name, Position(50, 50), 1))
    shell = playing("snake", mods=[mod]).wait(0.1)
    assert (shell.view().frame.title, shell.wait(1).view().frame.title) == ("", name)
    assert name


def test_the_instructions_and_the_pause_page_list_the_front_ends_own_keys(player):
    shell = player(choose("snake"))
    shell.note_host(keys=(("3-D view", "F5"),))
    assert shell.page.keys[-1] == shell.tap("enter p").page.keys[-1] == ("3-D view", "F5")
