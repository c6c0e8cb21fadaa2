"""What a player is shown: the killer, and the board in a terminal."""

import pytest

from engine import Heading
from engine.render.view import View
from engine.terminal.canvas import Style
from engine.terminal.compose import compose
from engine.testing import scene

COLOUR, PLAIN, ASCII = Style(), Style(colour=False), Style(unicode=False)


def first_row(sim, style):
    lines = compose(View(sim.frame()), style, 80, 24).text().splitlines()
    return next(line.strip()[1:-1] for line in lines if line.strip().startswith(("│", "|")))


def rings(sim):
    return [(each.x // 16, each.y // 16) for each in sim.frame().figures if each.art.name == "killer_ring"]


@pytest.mark.parametrize(
    ("board", "action", "killer"), [("PC.", "right", "cactus"), ("P~.", "right", "water"), ("BP.", "wait", "ball")]
)
def test_after_a_loss_the_killer_is_ringed_until_the_turn_is_undone(board, action, killer):
    sim = scene("maze", board)
    saved = sim.snapshot()
    sim.step(action)
    assert rings(sim) == sim.cells(killer) == [(1, 0)]
    sim.restore(saved)
    assert rings(sim) == []


@pytest.mark.parametrize(("style", "row"), [(COLOUR, "▶▶🌵◀◀"), (PLAIN, "▶▶🌵◀◀"), (ASCII, "> C < ")])
def test_in_a_terminal_arrows_point_at_the_killer(style, row):
    sim = scene("maze", "\n".join(["PC." + "." * 17, *["." * 20] * 9]))
    sim.step("right")
    assert first_row(sim, style).startswith(row)


@pytest.mark.parametrize(("style", "arrows"), [(COLOUR, "▶▼◀▲"), (PLAIN, "▶▼◀▲"), (ASCII, ">v<^")])
@pytest.mark.parametrize("prefab", ["ball", "alien", "hugger"])
def test_in_a_terminal_a_monster_shows_which_way_it_faces(prefab, style, arrows):
    sim = scene("maze", "PBAH")
    for heading in Heading:
        sim.world.add(sim.find(prefab)[0], heading)
        col = sim.cells(prefab)[0][0]
        assert arrows[heading.turns] in first_row(sim, style)[2 * (col - 4) :][:2]


@pytest.mark.parametrize(("style", "row"), [(COLOUR, "🙂📦≈≈🔑🔒"), (PLAIN, "🙂📦≈≈🔑🔒"), (ASCII, "P X ~~k LL")])
def test_in_a_terminal_the_puzzle_tiles_differ_by_shape(style, row):
    assert first_row(scene("maze", "PX~kL"), style) == row
