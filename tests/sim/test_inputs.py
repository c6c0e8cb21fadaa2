import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Binding, Camera, Controls, Grid, Input, Player, PlayfieldError, Position
from engine.input.codec import decode_inputs, encode_inputs

SCROLLING = {"grid": Grid(100, 100, 10, 10), "view": (10, 10), "pointer": "Aim"}


def test_an_action_is_released_on_the_tick_after_it_was_last_held(sandbox):
    sim, seen = sandbox(), []
    for actions in (["go"], [], []):
        sim.step(*actions)
        seen.append(sim.world[Controls].released)
    assert seen == [(), ("go",), ()]


def test_the_wheel_turns_on_the_first_tick_only_and_for_one_player(sandbox):
    sim = sandbox(players=2)
    sim.step(wheel={2: -3})
    assert (sim.world[Controls].wheel, sim.world[Controls].of(2).wheel) == (0, -3)
    sim.step(wheel=1, ticks=2)
    assert sim.world[Controls].wheel == 0


def test_a_resting_mouse_follows_the_view(sandbox):
    sim = sandbox(**SCROLLING)
    hero = sim.world.spawn(Player(), Position(500, 500))
    sim.step(screen_pointer=(10, 20))
    sim.world.add(hero, Position(600, 500))
    sim.step(screen_pointer=(10, 20))
    assert (sim.world[Controls].pointer, sim.world[Controls].pointer_moved) == ((560, 470), False)


def test_each_player_points_in_their_own_view(sandbox):
    sim = sandbox(players=2, own_views=True, **SCROLLING)
    sim.world.spawn(Player(1), Position(200, 200))
    sim.world.spawn(Player(2), Position(800, 600))
    sim.play((Input(), Input(screen_pointer=(50, 50), own_view=True)))
    assert (sim.world[Controls].pointer, sim.world[Controls].of(2).pointer) == (None, (800, 600))
    assert [sim.frame(player=each).corner for each in (1, 2, None)] == [(150, 150), (750, 550), (450, 350)]
    assert sim.world[Camera].of(2).x == 800


@given(st.floats(-3, 3), st.floats(-3, 3))
def test_a_stick_is_never_longer_than_1_and_is_stored_exactly(sandbox, x, y):
    sim = sandbox(sticks=["move", "aim"])
    sim.step(sticks={"aim": (x, y)})
    across, down = tilt = sim.world[Controls].stick("aim")
    assert across * across + down * down <= 1 + 1e-12
    assert decode_inputs(encode_inputs([(Input(sticks={"aim": tilt}),)]), 1)[0][0].sticks["aim"] == tilt


def test_direction_keys_drive_the_first_stick_alone(sandbox):
    sim = sandbox(sticks=["move", "aim"])
    sim.step("right", "up")
    assert (sim.world[Controls].stick("move"), sim.world[Controls].stick("aim")) == ((0.7, -0.7), (0, 0))


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda sim: sim.step(sticks={"aimm": (0, 1)}), "Did you mean 'aim'"),
        (lambda sim: sim.world[Controls].stick("look"), "Unknown stick"),
        (lambda sim: sim.step(sticks={"2:aim": (0, 1)}), "no player 2"),
        (lambda sim: sim.step(wheel=0.5), "whole number"),
        (lambda sim: sim.step(pointer=(1, float("nan"))), "finite"),
    ],
)
def test_a_wrong_input_is_named(sandbox, mistake, words):
    with pytest.raises(PlayfieldError, match=words):
        mistake(sandbox(sticks=["aim"]))


def test_any_key_but_escape_and_the_function_keys_can_be_bound(sandbox):
    assert sandbox(bindings=[Binding("go", "enter backspace p r q m delete", "Go")]).setup.mode.actions == ["go"]
    for key in ("escape", "f5"):
        with pytest.raises(PlayfieldError, match="cannot bind"):
            sandbox(bindings=[Binding("go", key, "Go")])
