import engine as pf
from engine.testing import check_determinism

from .rules import WELL, Next, Pile, game


def cells(sim, trait):
    return sorted(cell for cell in pf.occupants(sim.world, trait) if trait is Next or cell[0] in WELL)


def with_a_bar():
    """It lies in columns 4 to 7 of row 1."""
    sim = pf.start(game, seed=1)
    for (block, _), col in zip(sim.world.query(pf.Player), (5, 4, 6, 7), strict=True):
        sim.world.add(block, pf.GridCell(col, 1))
    return sim


def test_the_piece_in_the_panel_comes_next():
    sim = pf.start(game, seed=1)
    shown = cells(sim, Next)
    sim.step("drop")
    assert cells(sim, pf.Player) == [(col - 10, row - 4) for col, row in shown]


def test_a_full_row_goes_and_those_above_come_down():
    sim = with_a_bar()
    for col, row in [(1, 18), (1, 19), (2, 19), (3, 19), (8, 19), (9, 19), (10, 19)]:
        sim.world.spawn(pf.Sprite("tee"), pf.GridCell(col, row), pf.Solid())
    sim.step("drop")
    assert cells(sim, pf.Solid) == [(1, 19)]
    assert sim.score == 18 + 100  # for the drop, and for the row


def test_a_turn_against_the_wall_nudges_the_piece_clear():
    sim = with_a_bar()
    sim.step("turn")
    sim.step("left", ticks=30)
    sim.step("turn")
    assert cells(sim, pf.Player) == [(1, 1), (2, 1), (3, 1), (4, 1)]


def test_the_game_ends_when_the_well_is_full():
    sim = pf.start(game, seed=1)
    for _ in range(20):
        sim.step("drop")
    assert "The well is full." in sim.frame().message


def test_the_bot_reaches_the_second_level():
    sim = pf.start(game, seed=1)
    sim.autoplay(900)
    assert sim.world[Pile].rows >= 8
    assert sim.level >= 2


def test_it_plays_the_same_every_time():
    check_determinism(game, ticks=100)
