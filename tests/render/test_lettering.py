"""Wrapped text, and a playfield with no status line."""

import random

import pytest

from engine import Box, Grid, PlayfieldError, Position, Text, end_game, text_size
from engine.render.compose import compose, natural_size
from engine.render.raster.image import render
from engine.render.view import View
from engine.terminal.canvas import Style
from engine.terminal.compose import compose as compose_text
from tests.render.test_drawings import RED, box_around, pixels

STORY = "The well is dry, and the bucket has a hole in it.\n\nCome back tomorrow."


def lines_shown(sim):
    return [line for each in sim.frame().figures if each.look.lettering for line in each.look.lettering.lines]


def test_text_wraps_at_words_and_keeps_its_own_line_ends(sandbox):
    sim = sandbox(grid=Grid(20, 20, 10, 10))
    sim.world.spawn(Position(100, 100), Text(STORY, width=100))
    assert lines_shown(sim) == ["The well is dry, and", "the bucket has a hole", "in it.", "", "Come back tomorrow."]


@pytest.mark.parametrize("seed", range(12))
def test_wrapped_text_is_drawn_in_the_size_that_is_measured(sandbox, seed):
    dice, sim = random.Random(seed), sandbox(grid=Grid(30, 60, 10, 10))
    words = " ".join("HEM"[dice.randrange(3)] * dice.choice([1, 3, 5, 30]) for _ in range(6))
    text = Text(words, size=(size := dice.choice([1, 2])), align="left", width=dice.uniform(70, 250))
    sim.world.spawn(Position(20, 300), text)
    (width, height), (left, top, right, bottom) = text_size(sim.world, text), box_around(pixels(sim.frame()))
    assert (left, right - left, bottom - top) == (20, width, height - 4 * size)
    assert width <= text.width
    assert "".join(lines_shown(sim)).replace(" ", "") == words.replace(" ", "")


def test_only_wrapped_text_can_have_a_long_line(sandbox):
    sim = sandbox()
    assert text_size(sim.world, Text("word " * 100, width=200))[0] <= 200
    with pytest.raises(PlayfieldError, match="Give it a `width`"):
        text_size(sim.world, "word " * 100)
    with pytest.raises(PlayfieldError, match=r"Text\.width"):
        sim.world.spawn(Text("word", width=0))


@pytest.mark.parametrize("fit", [False, True])
def test_with_no_status_line_the_playfield_fills_the_picture_and_the_ending_shows(sandbox, fit):
    sim = sandbox(grid=Grid(16, 9, 10, 10), status_line=False)
    sim.world.spawn(Position(80, 45), Box(160, 90, "red"))
    assert natural_size(View(sim.frame())) == (160, 90)
    assert render(compose(View(sim.frame()), 480, 270, fit=fit)).getcolors() == [(480 * 270, RED)]
    assert not compose_text(View(sim.frame()), Style(), 80, 24).text().strip()
    end_game(sim.world, "The end")
    sim.step(ticks=2)
    assert len(render(compose(View(sim.frame()), 480, 270, fit=fit)).getcolors()) > 2
    assert "The end" in compose_text(View(sim.frame()), Style(), 80, 24).text()
