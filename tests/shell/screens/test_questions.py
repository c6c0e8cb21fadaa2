import pytest

from engine import award


@pytest.mark.parametrize(("points", "opening"), [(0, "Points gained after"), (1, "Your score of 1 counts")])
def test_the_question_before_an_undo_speaks_of_a_score_only_if_there_is_one(playing, points, opening):
    shell = playing("maze")
    award(shell.sim.world, points)
    assert shell.tap("down backspace").page.text[0].startswith(opening)
