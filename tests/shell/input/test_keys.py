import pytest

from engine import Binding, Controls, Game, Grid, Mode
from engine.loader.choices import choose
from engine.shell.input.keys import Key

BINDINGS = [Binding(*each.split(), "Act") for each in ("slash /", "walk w", "one 1", "left left", "run lshift")]
BINDINGS += [Binding("aim", "rightclick", "Aim")]


def key(place, symbol, modifiers=""):
    return Key(place, symbol, frozenset(modifiers.split()))


@pytest.fixture
def start(player):
    def start_with(*more):
        mode = Mode("only", plugins=[], grid=Grid(5, 5, 8, 8), bindings=[*BINDINGS, *more])
        return player(choose(Game("keys", modes=[mode]))).tap("enter")

    return start_with


def held(shell):
    return list(shell.wait(0.1).sim.world[Controls].held)


@pytest.mark.parametrize(
    ("down", "up", "action"),
    [
        (key("7", "/", "shift"), key("7", "7"), "slash"),
        (key("/", "/"), key("/", "?", "shift"), "slash"),
        (key("/", "?", "shift"), key("/", "/"), "slash"),
        (key("w", "ц"), key("w", "w"), "walk"),
        (key("z", "w"), key("z", "w", "ctrl alt"), "walk"),
        (key("1", "&"), key("1", "1", "shift"), "one"),
        (key("pad1", "1"), key("pad1", ""), "one"),
        (key("pad4", "4"), key("pad4", "left"), "left"),
        (key("lshift", "lshift"), key("lshift", "lshift", "shift"), "run"),
        (key("w", "w"), key("key 55", "super"), "walk"),
    ],
)
def test_a_release_ends_its_press_whatever_the_key_gives_by_then(start, down, up, action):
    (shell := start()).key_down(down)
    assert held(shell) == [action]
    shell.key_up(up)
    assert held(shell) == []


def test_two_keys_of_one_name_hold_it_until_both_are_up(start):
    shell, keys = start(), [key("left", "left"), key("pad4", "left")]
    for each in keys:
        shell.key_down(each)
    shell.key_up(keys[0])
    assert held(shell) == ["left"]


@pytest.mark.parametrize("modifier", ["ctrl", "alt", "super"])
def test_a_chord_is_no_key_of_the_games(start, modifier):
    shell = start().wait(1)
    for letter in "rqpw":
        shell.key_down(key(letter, letter, modifier))
    assert (held(shell), shell.sim.tick) == ([], 66)


def test_where_ctrl_is_bound_the_games_other_keys_work_with_it(start):
    shell = start(Binding("fire", "ctrl", "Fire")).wait(1)
    for each in (key("key 97", "rctrl"), key("w", "w", "ctrl"), key("r", "r", "ctrl")):
        shell.key_down(each)
    assert (held(shell), shell.sim.tick) == (["fire", "walk"], 66)


def test_a_sign_in_the_place_of_a_letter_is_not_that_letter(start):
    (shell := start()).key_down(key("q", "'"))
    assert shell.page is None


def test_greek_and_hebrew_keyboards_have_a_q_unless_the_game_wants_their_sign():
    assert [key("q", ";").name(), key("q", "/").name(), key("q", "/").name({"/"})] == ["q", "q", "/"]
