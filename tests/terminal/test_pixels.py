import pytest

import engine
from engine import Draggable, Game, Grid, GridCell, Layer, Mode, Plugin, Position, Text, start
from engine.render.view import View
from engine.terminal.canvas import Style
from engine.terminal.compose import compose
from engine.testing import scene
from games.bricks.pickups import drop


def cells(sim, size=(80, 24)):
    return compose(View(sim.frame()), Style(), *size).cells


def marks(sim, size=(80, 24)):
    return [text for row in cells(sim, size) if (text := "".join(cell.text for cell in row if cell.marked))]


@pytest.mark.parametrize("rows", [22, 24, 25, 26, 30, 36, 40, 50])
def test_each_row_of_a_wall_has_its_own_marks_and_they_sit_on_their_bricks(rows):
    sim = scene("bricks", "\n".join(character * 10 for character in "23o+!%~X23o+"))
    assert [text[0] for text in marks(sim, (120, rows))] == list("23o♥!%↔╳23o♥")
    for row in cells(sim, (120, rows)):
        if places := [place for place, cell in enumerate(row) if cell.marked]:
            beside = row[places[0] - 1]
            assert sim.frame().background not in (beside.ink, beside.paper)


def test_all_18_rows_of_a_wider_wall_show_at_80_by_24_with_a_mark_for_each_kind():
    sim = scene("bricks", "\n".join(["abcxyz*!E#@..."] * 18), mode="pickups")
    sim.step("serve", ticks=2)
    assert marks(sim) == ["123↑1↑2↑3**%╳╳##@@"] * 18


def test_a_falling_thing_keeps_its_mark_all_the_way_and_hides_the_marks_behind_it():
    sim = scene("bricks", "E" * 14, mode="pickups")
    pickup = drop(sim.world, "-", Position(16, 8))
    assert marks(sim) == ["-N" + "╳╳" * 13]
    for y in range(20, 320, 7):
        sim.world.add(pickup, Position(16, y))
        assert marks(sim)[1:] == ["-N"]


@pytest.mark.parametrize(("layer", "is_whole"), [(Layer.GROUND, False), (Layer.TOP, True)])
def test_text_hides_only_what_is_behind_it(layer, is_whole):
    sim = engine.start("bricks", "classic", seed=1)
    sim.world.spawn(Text("MMMMMMMMM", layer=layer), sim.world.get(*sim.find("ball"), Position))
    assert ("M" * 9 in compose(View(sim.frame()), Style(), 80, 24).text()) == is_whole


@pytest.mark.parametrize(("more", "in_pixels"), [((), True), ((GridCell(0, 0),), False)])
def test_what_is_dragged_freely_is_drawn_in_pixels(more, in_pixels):
    plugin = Plugin("cards")
    plugin.prefab("card", Draggable(), *more)
    game = Game("cards", modes=[Mode("only", plugins=[plugin], grid=Grid(7, 5, 8, 8))])
    assert start(game).frame().smooth == in_pixels
