"""A game's own texts, menus and buttons at 80 x 24."""

import pytest

from engine import Box, Chosen, Clickable, Clicked, Grid, GridCell, Menu, Plugin, Position, Sprite, Text, open_overlay
from engine.render.view import View
from engine.terminal.canvas import Style
from engine.terminal.compose import compose
from engine.terminal.keys import read_key

GRIDS = [Grid(20, 15, 16, 16), Grid(10, 10, 24, 24), Grid(40, 30, 8, 8), Grid(40, 30, 16, 16), Grid(30, 25, 32, 32)]


def canvas_of(sim, **style):
    return compose(View(sim.frame()), Style(**style), 80, 24)


def cells_of(canvas, words):
    ((x, y),) = [(row.index(words), y) for y, row in enumerate(canvas.text().splitlines()) if words in row]
    return [(x + each, y) for each in range(len(words))]


def clicks_on(sim, words, kind):
    """The events of a click on the first letter, and of one on the last."""
    first, *_, last = cells_of(canvas := canvas_of(sim), words)
    for cell in (first, last):
        sim.step("ui_click", pointer=canvas.on_playfield(*cell, snaps=True))
        yield from (each for each in sim.world.events if isinstance(each, kind))
        sim.step()


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_a_click_on_an_option_picks_that_option(sandbox, grid):
    sim, options = sandbox(grid=grid, status_line=False), ["New game", "Go", "Settings and keys", "Credits", "Quit"]
    sim.world.spawn(Position(grid.width / 2, grid.height - 40), Menu(options))
    for option in options:
        assert [each.option for each in clicks_on(sim, option, Chosen)] == [option] * 2
        canvas = canvas_of(sim, colour=False)
        assert all(canvas.cells[y][x].marked for x, y in cells_of(canvas, option))


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_close_buttons_stay_readable_and_each_takes_its_own_clicks(sandbox, grid):
    sim, places = sandbox(grid=grid), {"Buy one": (0, 0), "Sell all": (46, 0), "Repair": (0, 13), "Leave": (46, 13)}
    buttons = {
        label: sim.world.spawn(Position(30 + x, 50 + y), Box(44, 12, "white"), Text(label, "black"), Clickable())
        for label, (x, y) in places.items()
    }
    for label, button in buttons.items():
        assert list(clicks_on(sim, label, Clicked)) == [Clicked(button)] * 2
        assert {canvas_of(sim).cells[y][x].paper for x, y in cells_of(canvas_of(sim), label)} == {(255,) * 3}


def test_a_long_menu_shows_the_page_of_its_selection(sandbox):
    sim = sandbox(grid=Grid(15, 20, 40, 40))
    sim.world.spawn(Position(300, 400), Menu([f"Item {number:02}" for number in range(50)], selected=41))
    assert [each.option for each in clicks_on(sim, "Item 40", Chosen)] == ["Item 40"] * 2


@pytest.mark.parametrize("grid", GRIDS[:4], ids=str)
def test_a_panel_hides_what_is_beneath_it_and_its_text_wraps(sandbox, grid):
    (plugin := Plugin("art")).sprite("imp", glyph="§", pixels="#.")
    sim, middle = sandbox(plugin, grid=grid), Position(grid.width / 2, grid.height / 2)
    sim.world.spawn(GridCell(grid.cols // 2, grid.rows // 2 + 1), Sprite("imp"))
    sim.world.spawn(Position(middle.x, middle.y - 40), Text("Beneath"))
    open_overlay(sim.world, "talk")
    sim.world.spawn(Position(20, 10), Menu(["OK"]))
    sim.step()
    sim.world.spawn(middle, Box(grid.width, grid.height, "black", alpha=0.5))
    assert all(each in canvas_of(sim).text() for each in ("§", "Beneath"))
    words = "Come back tomorrow with a rope and a sound bucket"
    sim.world.spawn(middle, Box(200, 160, "navy"), Text(words, width=120))
    shown = canvas_of(sim).text()
    assert not any(each in shown for each in ("§", "Beneath", words))
    assert all(word in shown for word in words.split())


@pytest.mark.parametrize(
    ("name", "sequences"),
    {"insert": "[2~ [57425u", "delete": "[3~ [3;1:2~", "home": "[H OH [1~ [7~", "end": "[F OF [4~ [8~",
     "pageup": "[5~", "pagedown": "[6~"}.items(),
)  # fmt: skip
def test_the_editing_keys_have_their_names(name, sequences):
    assert {read_key(f"\x1b{each}").key.name() for each in sequences.split()} == {name}
