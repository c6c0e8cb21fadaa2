"""A creator's fonts."""

import random

import pytest

from engine import Grid, Menu, PlayfieldError, Plugin, Position, Text, text_size
from tests.render.test_drawings import box_around, pixels
from tests.tale import FONTS, PIXEL, SERIF


@pytest.fixture
def plugin():
    (plugin := Plugin("type")).font("mono", ttf=FONTS / "Liberation" / "Liberation_Mono_Regular.ttf", size=20)
    plugin.font("serif", ttf=SERIF, size=16)
    return plugin


def test_a_size_comes_from_the_fonts_tables(sandbox, plugin):
    """Liberation Mono has an em of 2,048 units, advances of 1,229, and lines of 1,705 + 615."""
    world = sandbox(plugin, zoom=2).world
    assert text_size(world, Text("Hello\nyou", font="mono")) == (2 * 5 * 12, 2 * 2 * 23)
    assert text_size(world, Text("e\u0301\u200b\t", font="mono")) == text_size(world, Text("é ", font="mono"))


@pytest.mark.parametrize("align", ["left", "centre", "right"])
def test_text_is_drawn_where_it_is_measured(sandbox, plugin, align):
    sim = sandbox(plugin, grid=Grid(30, 10, 10, 10))
    sim.world.spawn(Position(150, 50), text := Text("HHHH HHHH HH", align=align, font="mono", width=110))
    left, top, right, bottom = box_around(pixels(sim.frame()))
    start = {"left": 150, "centre": 96, "right": 42}[align]
    assert text_size(sim.world, text) == (108, 46)
    margins = left - start, start + 108 - right, top - 27, 73 - bottom
    assert all(0 <= margin <= most for margin, most in zip(margins, (2, 2, 6, 8), strict=True))


def test_a_character_that_the_font_lacks_shows_as_a_box(sandbox, plugin):
    sim = sandbox(plugin)
    sim.world.spawn(Position(50, 50), Text("中", font="serif"))
    left, top, right, bottom = box_around(inked := pixels(sim.frame()))
    assert len(inked) == 2 * (right - left + bottom - top) - 4


def test_a_wrong_name_is_named(sandbox, plugin):
    with pytest.raises(PlayfieldError, match="Did you mean 'serif'"):
        text_size(sandbox(plugin).world, Text("x", font="sherif"))
    plugin.prefab("page", Menu(["Go"], font="moon"))
    with pytest.raises(PlayfieldError, match="Unknown font 'moon'"):
        sandbox(plugin)


@pytest.mark.parametrize(
    ("content", "size", "words"),
    [(None, 9, "Cannot read"), (b"", 9, "not a TrueType"), (b"\x89PNG" * 9, 9, "not a TrueType"), (b"", 0, "from 4")],
)
def test_a_bad_file_or_size_is_named(tmp_path, content, size, words):
    if content is not None:
        (tmp_path / "bad.ttf").write_bytes(content)
    with pytest.raises(PlayfieldError, match=f"Font 'bad'.*{words}"):
        Plugin("type").font("bad", ttf=tmp_path / "bad.ttf", size=size)


def test_a_damaged_font_is_drawn_or_refused(sandbox, tmp_path):
    dice, refusals = random.Random(1), 0
    for _ in range(30):
        content = bytearray(PIXEL.read_bytes())
        for _ in range(12):
            content[dice.randrange(dice.choice([600, len(content)]))] = dice.randrange(256)
        (tmp_path / "torn.ttf").write_bytes(content)
        try:
            (plugin := Plugin("type")).font("torn", ttf=tmp_path / "torn.ttf", size=16)
            (sim := sandbox(plugin)).world.spawn(Position(50, 50), Text("Quick fox 42", font="torn"))
            pixels(sim.frame())
        except PlayfieldError:
            refusals += 1
    assert 0 < refusals < 30
