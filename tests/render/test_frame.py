import pytest

from engine import Area, Clock, Grid, GridCell, Layer, Player, Plugin, Position, Sprite
from engine.testing import scene
from tests.pictures import render_field

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)


@pytest.fixture
def art():
    plugin = Plugin("art")
    plugin.sprite("slab", glyph="#", colour="red", pixels="\n".join(["#" * 128] * 128))
    plugin.sprite("bar", glyph="-", colour="white", pixels="\n".join(["r" * 10 + "b" * 10] * 4), inks=INKS)
    return plugin


INKS = {"r": "red", "b": "blue"}


def pixels(sim, *places):
    image = render_field(frame := sim.frame(), *frame.size)
    return [image.getpixel(place) for place in places]


@pytest.mark.parametrize(
    "parts",
    [
        (Position(160, 50), Sprite("slab")),
        (Position(220, 50), Sprite("slab", scale=2)),
        (Position(185, 50), Sprite("slab", angle=45)),
        (GridCell(15, 5), Area(2, 2), Sprite("slab")),
    ],
)
def test_a_large_sprite_shows_while_any_of_it_is_in_view(sandbox, art, parts):
    sim = sandbox(art, grid=Grid(60, 10, 10, 10), view=(10, 10))
    sim.world.spawn(Player(), Position(5, 5))
    sim.world.spawn(*parts)
    assert pixels(sim, (99, 50), (80, 50)) == [RED, BLACK]


@pytest.mark.parametrize(
    ("look", "places", "colours"),
    [
        ({}, [(42, 50), (58, 50), (50, 42)], [RED, BLUE, BLACK]),
        ({"angle": 90}, [(50, 42), (50, 58), (42, 50)], [RED, BLUE, BLACK]),
        ({"angle": 45}, [(45, 45), (55, 55), (55, 45)], [RED, BLUE, BLACK]),
        ({"angle": -315, "mirrored": True}, [(45, 45), (55, 55)], [BLUE, RED]),
        ({"scale": 2.5}, [(26, 46), (74, 54), (24, 50)], [RED, BLUE, BLACK]),
        ({"tint": "#8000ff"}, [(42, 50), (58, 50)], [(128, 0, 0), BLUE]),
        ({"alpha": 0.2}, [(42, 50)], [(51, 0, 0)]),
    ],
)
def test_a_sprite_turns_clockwise_and_is_scaled_and_tinted_about_its_centre(sandbox, art, look, places, colours):
    sim = sandbox(art)
    sim.world.spawn(Position(50, 50), Sprite("bar", **look))
    assert pixels(sim, *places) == colours


def test_figures_are_a_sequence_from_back_to_front(sandbox, art):
    sim = sandbox(art)
    things = [sim.world.spawn(Position(n, 1), Sprite("bar", Layer.TOP if n < 2 else Layer.GROUND)) for n in range(2000)]
    figures, order = sim.frame().figures, things[2:] + things[:2]
    assert [each.entity for each in reversed(figures)] == order[::-1]
    assert [each.entity for each in figures[-3:]] == order[-3:]
    assert (figures[-1].x, figures[-1].art.name) == (1, "bar")


def test_a_readout_is_left_out_while_its_text_is_empty():
    mod = Plugin("warning")
    mod.readout("Hurry")(lambda world: "now" if world[Clock].tick else "")
    sim = scene("snake", "o>...", mods=[mod])
    assert "Hurry" not in [each.label for each in sim.frame().status]
    sim.step()
    assert "Hurry" in [each.label for each in sim.frame().status]
