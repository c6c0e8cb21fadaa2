import pytest

from engine import (
    Box,
    Camera,
    ChildOf,
    Chosen,
    Clickable,
    Clicked,
    Collider,
    Disc,
    Draggable,
    Dropped,
    Grabbed,
    Grid,
    Layer,
    Menu,
    OnScreen,
    Parallax,
    PlayfieldError,
    Plugin,
    Position,
    Text,
    open_overlay,
)


@pytest.fixture
def page(sandbox):
    def start(**mode):
        plugin, heard = Plugin("ears"), []
        for kind in (Clicked, Grabbed, Dropped, Chosen):
            plugin.on(kind)(lambda _, event: heard.append(event))
        return sandbox(plugin, **mode), heard

    return start


def test_a_click_goes_to_the_topmost_by_its_collider_or_else_by_what_it_shows(page):
    sim, heard = page()
    high = sim.world.spawn(Position(20, 20), Box(10, 10, layer=Layer.TOP), Clickable())
    low = sim.world.spawn(Position(25, 20), Disc(8), Clickable())
    small = sim.world.spawn(Position(70, 70), Box(40, 40), Collider(4, 4), Clickable())
    text = sim.world.spawn(Position(0, 90), Text("Go on", align="left"), Clickable())
    for place in [(24, 20), (31, 20), (32, 27), (80, 80), (71, 71), (20, 92)]:
        sim.click(*place)
    assert heard == [Clicked(each) for each in (high, low, small, text)]
    assert [entity for entity, (it,) in sim.world.query(Clickable) if it.hovered] == [text]


def test_what_is_on_screen_or_has_parallax_is_clicked_where_it_shows(page):
    sim, heard = page(grid=Grid(100, 100, 10, 10), view=(10, 10))
    sim.world.set(Camera(250, 350))
    button = sim.world.spawn(Position(10, 10), Box(6, 6), OnScreen(), Clickable())
    cloud = sim.world.spawn(Position(150, 50), Box(6, 6), Parallax(0.5, 0), Clickable())
    sim.click(10, 10, on_screen=True), sim.click(210, 310), sim.click(50, 50, on_screen=True)
    assert heard == [Clicked(button), Clicked(button), Clicked(cloud)]


def test_a_dragged_thing_follows_with_its_children_and_is_dropped_onto_another(page):
    sim, heard = page()
    pile = sim.world.spawn(Position(70, 70), Box(20, 20), Clickable())
    card = sim.world.spawn(Position(20, 20), Box(20, 20), Clickable(), Draggable())
    rider = sim.world.spawn(ChildOf(card, 0, 4), Box(20, 20), Clickable())
    sim.click(22, 12), sim.drag((22, 12), (72, 75)), sim.drag((70, 74), (10, 10))
    assert heard == [Clicked(card), Grabbed(card), Dropped(card, pile), Grabbed(card), Dropped(card, None)]
    assert (sim.world.get(rider, Position), sim.world.get(card, Draggable).origin) == (Position(10, 23), (70, 83))


def test_an_overlay_takes_all_clicks_and_keys_from_what_is_beneath(page):
    sim, heard = page()
    sim.world.spawn(Position(50, 50), Box(99, 99), Clickable(), Menu(["Under"]))
    open_overlay(sim.world, "ask")
    menu = sim.world.spawn(Position(50, 20), Menu(["Yes", "No"]))
    sim.click(50, 50), sim.choose("No")
    assert heard == [Chosen(menu, "No", index=1)]


def test_a_menu_is_worked_by_keys_by_the_wheel_and_by_clicking_where_an_option_shows(page):
    sim, heard = page(players=2, zoom=2)
    sim.world.spawn(Position(50, 50), Menu(["One", "Two", "Three"]))
    sim.step("ui_up"), sim.step("2:ui_accept"), sim.step(wheel=-1), sim.step("ui_accept")
    shown = next(each for each in sim.frame().figures if each.look.lettering and each.look.lettering.text == "One")
    sim.click(shown.x, shown.y)
    assert [(each.option, each.player) for each in heard] == [("Three", 2), ("Two", 1), ("One", 1)]


def test_a_resting_pointer_does_not_take_the_selection_from_the_keys(page):
    sim, _ = page()
    menu = sim.world.spawn(Position(50, 50), Menu(["One", "Two", "Three"]))
    sim.step(pointer=(50, 50)), sim.step("ui_down", pointer=(50, 50), ticks=3)
    assert sim.world.get(menu, Menu).selected == 2


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda sim: sim.choose("Go"), "no open Menu"),
        (lambda sim: (sim.world.spawn(Position(), Menu(["Quit"])), sim.choose("Quite")), "Did you mean 'Quit'"),
        (lambda sim: sim.world.spawn(Menu("Quit")), "list of 1 to"),
        (lambda sim: (sim.world.spawn(Menu(["Quit"])), sim.step()), "needs a Position"),
        (lambda sim: (sim.world.spawn(Position(), Clickable()), sim.click(0, 0)), "something to show"),
    ],
)
def test_a_mistake_is_named(page, mistake, words):
    with pytest.raises(PlayfieldError, match=words):
        mistake(page()[0])
