"""A board that is too tall for glyphs still tells its things apart."""

import pytest

from engine import Box, GridCell, Layer, Plugin, Position, Sprite
from engine.render.view import View
from engine.terminal.canvas import Style
from engine.terminal.compose import compose
from engine.testing import scene

TALL = ("." * 30 + "\n") * 14


def shown(sim, colour=True):
    canvas = compose(View(sim.frame()), Style(colour=colour), 80, 24)
    return canvas.text(), "".join(cell.text for row in canvas.cells for cell in row if cell.marked)


def tall(row, mode="arcade", **options):
    return scene("centipede", f"{TALL}{row:.<30}\n{TALL}{'A':.>30}", mode=mode, **options)


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("mode", ["arcade", "classic", "rush", "team"])
def test_what_moves_and_what_is_poisoned_shows_its_tile_and_the_top_layer_stands_out(mode, colour):
    text, marked = shown(tall(">>.*.f.s.p", mode), colour)
    assert "()@>  ><  \\/  ∫≈  ‼‼" in text
    assert ("◢◣" in text, marked) == (True, "@>><\\/∫≈")


def test_power_ups_show_their_initials_and_the_two_guns_differ():
    text, marked = shown(tall("RTPBSFGh", "team"), colour=False)
    assert (marked, "◣◢      ◢◣" in text) == ("+R+T+P+B+S+F+G<3", True)


def test_scenery_with_a_tile_of_blocks_stays_in_pixels_so_that_no_row_hides_another():
    sim = tall("")
    for row in range(29):
        sim.world.spawn("mushroom", GridCell(row % 2, row))
    text, _ = shown(sim, colour=False)
    assert text.count("▀") + text.count("▄") + 2 * text.count("█") == 29


def test_a_tile_keeps_the_backdrop_behind_it():
    sim = tall("")
    sim.world.spawn(Position(120, 120), Box(240, 240, "navy", layer=Layer.GROUND))
    cells = compose(View(sim.frame()), Style(), 80, 24).cells
    assert [cell.paper for row in cells for cell in row if cell.text in ("◢", "◣")] == [(0, 0, 128)] * 2


def test_a_neighbour_on_the_same_row_of_characters_does_not_hide_the_player():
    sim = tall("")
    sim.world.add(sim.find("player")[0], GridCell(3, 28))
    sim.world.spawn("spider", GridCell(3, 27))
    assert "◢◣" in shown(sim)[0]


@pytest.mark.parametrize(("side", "has_glyph"), [(8, True), (32, False)])
def test_a_sprite_with_no_tile_shows_its_glyph_unless_it_is_large_enough_for_pixels(side, has_glyph):
    plugin = Plugin("visitor")
    plugin.sprite("visitor", glyph="Z", pixels=("#" * side + "\n") * side)
    sim = tall("", mods=[plugin])
    sim.world.spawn(Sprite("visitor"), Position(100, 100))
    assert ("Z" in shown(sim)[0]) == has_glyph
