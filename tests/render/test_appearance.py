"""Sizes, colours, the order of drawing and the camera, as they end up in pixels."""

from itertools import product

import numpy as np
import pytest

from engine import (
    Box,
    Camera,
    Disc,
    Grid,
    Layer,
    Line,
    Mode,
    Palette,
    Player,
    PlayfieldError,
    Plugin,
    Position,
    Sprite,
    Text,
    Velocity,
)
from engine.frame.interpolation import between
from engine.render.compose import compose
from engine.render.raster.image import render
from engine.render.raster.pixel_array import ArrayRenderer
from engine.render.view import View
from engine.terminal.canvas import Style
from engine.terminal.compose import compose as compose_text
from tests.pictures import render_field

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)

art = Plugin("art")
for side in (4, 5):
    art.sprite(f"red{side}", colour="red", pixels="\n".join(["#" * side] * side))
art.sprite("glass", colour="#ff000040", pixels="#")
art.sprite("inked", pixels="g", inks={"g": "#ff000040"})


def picture(sim):
    frame = sim.frame()
    return render_field(frame, frame.size[0] // frame.zoom, frame.size[1] // frame.zoom)


def colours(sim):
    return {colour for _, colour in picture(sim).getcolors()} - {BLACK}


def shown(sandbox, *parts, **mode):
    sim = sandbox(art, **mode)
    sim.world.spawn(Position(50, 50), *parts)
    return sim


@pytest.mark.parametrize(("step", "times"), [(0.05, 20), (0.1, 10), (0.25, 9)])
def test_what_shrinks_to_nothing_is_unseen(sandbox, step, times):
    sim = shown(sandbox, Sprite("red4"), Text("H"), Box(1, 9), Disc(1))
    ((_, (sprite, text, box, disc)),) = sim.world.query(Sprite, Text, Box, Disc)
    for _ in range(times):
        sprite.scale -= step
        text.size = box.width = disc.radius = sprite.scale
    sim.step()
    sim.world.audit()
    assert colours(sim) == set()


@pytest.mark.parametrize("shape", [Box(20, 20, "blue"), Disc(9, "blue"), Line(9, 0, "blue", thickness=4)])
def test_an_entity_shows_its_shapes_then_its_sprite_then_its_text(sandbox, shape):
    sim = shown(sandbox, Text("-", "lime", layer=Layer.CREATURE), Sprite("red5"), shape)
    assert [picture(sim).getpixel(at) for at in [(56, 50), (50, 51), (50, 49)]] == [BLUE, RED, (0, 255, 0)]


def test_any_whole_number_is_a_layer(sandbox):
    sim = shown(sandbox, Box(9, 9, "red", layer=200))
    sim.world.spawn(Position(50, 50), Box(9, 9, "blue", layer=Layer.TOP))
    assert colours(sim) == {RED}


@pytest.mark.parametrize("zoom", [1, 2])
def test_a_capital_is_seven_sprite_pixels_high(sandbox, zoom):
    _, top, _, bottom = picture(shown(sandbox, Text("H"), zoom=zoom)).getbbox()
    assert bottom - top == 7


@pytest.mark.parametrize(
    "part",
    [
        Box(9, 9, "#ff000040"),
        Text("H", "#ff000080", alpha=0.5),
        Sprite("red4", tint="#ffffff40"),
        Sprite("glass"),
        Sprite("inked"),
    ],
)
def test_a_colour_with_an_alpha_is_translucent(sandbox, part):
    assert colours(shown(sandbox, part)) == {(64, 0, 0)}


def test_a_translucent_colour_is_refused_where_nothing_could_show_through(sandbox):
    with pytest.raises(PlayfieldError, match="translucent"):
        Mode("only", plugins=[], grid=Grid(9, 9, 8, 8), background="#ff000040")
    with pytest.raises(PlayfieldError, match=r"translucent|Palette"):
        sandbox().world.set(Palette((("red", "#ff000040"),)))


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_every_kind_of_line_end_looks_the_same(sandbox, end):
    sims = [shown(sandbox, Text(f"a{each}b")) for each in (end, "\n")]
    assert picture(sims[0]) == picture(sims[1])
    assert len({compose_text(View(sim.frame()), Style(), 80, 24).text() for sim in sims}) == 1


def corner_of(colour, pixels):
    ys, xs = np.nonzero((np.asarray(pixels) == colour).all(axis=2))
    return int(xs.min()), int(ys.min())


@pytest.mark.parametrize(("speed", "name", "zoom"), [*product([0.5, 1.5, -0.3], ["red4", "red5"], [1, 2])])
@pytest.mark.parametrize("lead", [None, 7])
def test_a_followed_sprite_stands_still_and_the_scenery_scrolls_as_one(sandbox, speed, name, zoom, lead):
    sim = sandbox(art, grid=Grid(100, 100, 10, 10), view=(10, 10), zoom=zoom)
    at = sim.world.get(sim.world.spawn(Player(), Position(500, 500), Velocity(speed, speed), Sprite(name)), Position)
    sim.world.spawn(Position(480, 480), Box(4 * zoom, 4 * zoom, "blue"))
    sim.world.spawn(Position(530, 480), Box(5 * zoom, 5 * zoom, "lime"))
    renderer, frames, seen = ArrayRenderer(100 // zoom, 100 // zoom), [], set()
    for _ in range(6):
        sim.step()
        if lead:
            sim.world.set(Camera(at.x + lead, at.y))
        frames.append(sim.frame())
    for frame in [*frames, between(*frames[:2], 0.37)]:
        pictures = renderer.paint(frame, ()), render(compose(View(frame), 310 // zoom + 4, 350))
        gaps = [tuple(np.subtract(corner_of(BLUE, each), corner_of((0, 255, 0), each))) for each in pictures]
        seen.add((*(corner_of(RED, each) for each in pictures), *gaps))
    assert len(seen) == 1
