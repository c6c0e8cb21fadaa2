"""What one player's view shows, and the larger view that people share."""

import pytest

from engine import (
    Box,
    ChildOf,
    Chosen,
    Clickable,
    Clicked,
    Game,
    Grid,
    Menu,
    Mode,
    OnScreen,
    Player,
    PlayfieldError,
    Plugin,
    Position,
    Text,
    Velocity,
    start,
)
from engine.input.controls import Controls


def game(**fields):
    usual = {"players": 2, "view": (4, 4), "own_views": True, "pointer": "Points"}
    return start(Game("views", modes=[Mode("m", plugins=[Plugin("p")], grid=Grid(20, 20, 10, 10), **usual | fields)]))


def words(frame):
    return [each.look.lettering.text for each in frame.figures if each.look.lettering]


def test_a_thing_on_screen_and_its_children_can_show_in_one_view_only():
    sim = game()
    for player in (None, 0, 1, 2):
        parent = sim.world.spawn(Text(f"for {player}"), Position(5, 5), OnScreen(player))
    sim.world.spawn(Text("child"), ChildOf(parent))
    assert words(sim.frame()) == ["for None", "for 0"]
    assert words(sim.frame(player=1)) == ["for None", "for 1"]
    assert words(sim.frame(player=2)) == ["for None", "for 2", "child"]


@pytest.mark.parametrize("player", [1, 2])
def test_only_its_viewer_can_click_it_or_work_its_menu(player):
    sim = game()
    sim.world.spawn(Box(10, 10), Clickable(), Position(5, 5), OnScreen(2))
    sim.world.spawn(Menu(["Go"]), Position(30, 30), OnScreen(2))
    sim.step("ui_click" if player == 1 else "2:ui_click", screen_pointer={player: (5, 5)})
    assert any(isinstance(event, Clicked) for event in sim.world.events) == (player == 2)
    sim.step("ui_accept" if player == 1 else "2:ui_accept")
    assert any(isinstance(event, Chosen) for event in sim.world.events) == (player == 2)


@pytest.mark.parametrize(("own_views", "player", "words"), [(False, 1, "own_views=True"), (True, 3, "1 to 2")])
def test_a_thing_that_no_view_would_show_is_refused(own_views, player, words):
    with pytest.raises(PlayfieldError, match=words):
        game(own_views=own_views).world.spawn(Text("lost"), Position(), OnScreen(player))


def test_people_who_share_a_screen_get_the_shared_view_and_point_within_it():
    sim = game(shared_view=(10, 8))
    sim.world.spawn(Player(1), Position(100, 100), Velocity())
    sim.step(screen_pointer=(0, 0))
    assert (sim.frame().size, sim.frame(player=1).size) == ((100, 80), (40, 40))
    assert sim.world[Controls].pointer == sim.frame().corner == (50, 60)
    with pytest.raises(PlayfieldError, match="own_views"):
        game(own_views=False, shared_view=(10, 8))
