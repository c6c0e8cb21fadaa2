from pathlib import Path

import pytest

from engine import GridCell, Position
from engine.testing import scene
from tests.invariants import BY_GAME
from tests.soak import EXAMPLES, MODES, soak


@pytest.mark.parametrize(("game", "mode"), MODES, ids=lambda each: Path(getattr(each, "name", each)).name)
def test_a_slice_of_the_soak(game, mode):
    assert soak(game, mode.name, 600 if mode.turn_based or game in EXAMPLES else 4000, seed=1)


@pytest.mark.parametrize(
    ("game", "board", "intruder", "message"),
    [
        (
            "centipede",
            "m" + "." * 29 + ("\n" + "." * 30) * 28 + "\nA" + "." * 29,
            ("mushroom", GridCell(0, 0)),
            "share",
        ),
        ("snake", "o>.", ("apple", GridCell(0, 0)), "apple"),
        ("bricks", "#####", ("brick", Position(80, 200)), "inside a brick"),
        ("maze", "Pg", ("ghost", GridCell(1, 0)), "share"),
    ],
    ids=BY_GAME,
)
def test_the_invariants_can_fail(game, board, intruder, message):
    sim = scene(game, board)
    BY_GAME[game](sim)
    sim.world.spawn(*intruder)
    with pytest.raises(AssertionError, match=message):
        BY_GAME[game](sim)
