"""The inspector outlines each collider's true shape."""

from itertools import product

import pytest

from engine import Collider, Position, overlapping
from engine.render.board.inspector import OUTLINE
from engine.render.compose import compose
from engine.render.raster.image import render
from engine.render.view import View
from engine.shell.dev.inspector import Inspector


@pytest.mark.parametrize(
    "collider",
    [
        Collider(30, 10, 8, -5),
        Collider(40, 10, angle=30),
        Collider.circle(15, x=10),
        Collider(50, 16, angle=-50, round=True),
        Collider.polygon([(-20, 10), (25, 15), (0, -20)], angle=10),
    ],
)
def test_an_outline_runs_all_along_the_colliders_edge_and_nowhere_else(sandbox, collider):
    sim = sandbox()
    sim.world.spawn(Position(50, 50), collider)
    picture = compose(View(sim.frame(), inspection=Inspector().inspect(sim.world, (0, 0))), 640, 400)
    image, board = render(picture), picture.projection

    def is_near_the_edge(x, y, reach):
        places = (Position(x + dx, y + dy) for dx, dy in product((-reach, reach), repeat=2))
        return len({bool(overlapping(sim.world, at, Collider(0.01, 0.01), Collider)) for at in places}) == 2

    pixels = product(range(board.field.x, board.field.x + board.field.width), range(image.height))
    lit = [board.to_playfield(x + 0.5, y + 0.5) for x, y in pixels if image.getpixel((x, y)) == OUTLINE[:3]]
    assert all(overlapping(sim.world, Position(*each), Collider(2, 2), Collider) for each in lit)
    assert sum(is_near_the_edge(*each, 1) for each in lit) > 0.97 * len(lit)
    edge = [each for each in product(range(10, 90, 2), repeat=2) if is_near_the_edge(*each, 0.4)]
    assert edge
    assert all(any(abs(x - a) + abs(y - b) < 2 for a, b in lit) for x, y in edge)
