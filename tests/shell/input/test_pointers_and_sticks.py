import pytest

from engine import Binding, Chosen, Controls, Game, Grid, Menu, Mode, OnScreen, Phase, Plugin, Position, open_overlay
from engine.ecs.state import clone
from engine.loader.choices import choose
from engine.shell.gamepads import Gamepads
from engine.shell.input.keys import Key


@pytest.fixture
def watched(player):
    """A shell on an empty game, and a copy of the Controls of each tick."""

    def start(**mode):
        plugin, ticks = Plugin("spy"), []
        plugin.system(Phase.INPUT)(lambda world: ticks.append(clone(world[Controls])))
        plugin.on(Chosen)(lambda _, chosen: ticks.append(chosen.option))
        bindings = [Binding("left", "left", "Move"), Binding("fire", "space click", "Fire")]
        mode = {"grid": Grid(99, 99, 8, 8), "view": (10, 10), "bindings": bindings, "pointer": "Aim"} | mode
        return player(choose(Game("spy", modes=[Mode("only", plugins=[plugin], **mode)]))), ticks

    return start


def test_a_click_after_a_direction_key_has_the_mouses_place(watched):
    shell, ticks = watched()
    shell.tap("enter").point((5, 6))
    shell.tap("left").wait(0.1).tap("click").wait(1 / 60)
    assert (ticks[-1].pressed, ticks[-1].screen_pointer, ticks[-1].pointer_used_last) == (("fire",), (5, 6), False)


def test_a_click_counts_where_it_was_made_though_the_mouse_moves_on_within_the_tick(watched):
    shell, ticks = watched()
    shell.tap("enter").point((5, 6))
    shell.tap("click").point((50, 60))
    shell.wait(3 / 60)
    assert [(each.pressed, each.released, each.screen_pointer) for each in ticks] == [
        (("fire",), (), (5, 6)),
        ((), ("fire",), (5, 6)),
        ((), (), (50, 60)),
    ]


def test_a_key_that_is_held_through_start_or_resume_acts(watched):
    shell, _ = watched()
    shell.key_down(Key("space", "space"))
    assert "fire" in shell.tap("enter").wait(0.1).sim.world[Controls].held
    assert "fire" in shell.tap("escape escape").wait(0.1).sim.world[Controls].held


def test_the_wheel_and_both_sticks_reach_the_game(watched):
    shell, ticks = watched(sticks=["move", "aim"])
    (pads := Gamepads(shell.tap("enter"))).connect("pad")
    pads.tilt("pad", "leftstick", 0.1, -0.1), pads.tilt("pad", "rightstick", 0, 0.6), shell.scroll(2)
    shell.wait(2 / 60)
    assert [(each.wheel, each.stick("move"), each.stick("aim")) for each in ticks] == [
        (2, (0, 0), (0, 0.5)),
        (0, (0, 0), (0, 0.5)),
    ]


@pytest.mark.parametrize("turn_based", [False, True])
@pytest.mark.parametrize("device", ["keys", "mouse", "pad"])
def test_a_games_own_menu_is_worked_by_every_device_with_no_bindings(watched, device, turn_based):
    shell, ticks = watched(bindings=[], pointer="", turn_based=turn_based)
    shell.tap("enter").sim.world.spawn(Menu(["Yes", "No"]), Position(40, 40), OnScreen())
    if device == "keys":
        shell.tap("down enter")
    elif device == "mouse":
        shell.point((40, 47)), shell.tap("click")
    for button in ("down", "a") if device == "pad" else ():
        shell.press_button(button), shell.release_button(button)
    shell.wait(0.1)
    assert [each for each in ticks if isinstance(each, str)] == ["No"]


def test_a_player_who_is_still_firing_does_not_answer_a_menu_that_has_just_opened(watched):
    shell, ticks = watched()
    world = shell.tap("enter").wait(1).sim.world
    open_overlay(world, "upgrade"), world.spawn(Menu(["Yes"]), Position())
    shell.tap("space").wait(0.5)
    assert "Yes" not in ticks
    shell.tap("space").wait(0.1)
    assert "Yes" in ticks
