"""Reading a snake off a map, and drawing it."""

import pytest

from engine import PlayfieldError
from engine.testing import picture, scene

FAST = {"ticks_per_move": 1}
WINDING = """
    ooo.#
    o.o.#
    ..o>a
"""


def looks(sim):
    """The sprite and the quarter turns in each cell of the snake, from the tail to the head."""
    figures = {each.entity: each for each in sim.frame().figures}
    return [(figures[each].art.name, figures[each].look.turns % 4) for each in sim.find("body") + sim.find("head")]


@pytest.mark.parametrize("mode", ["levels", "endless"])
def test_a_map_holds_only_what_it_shows(mode):
    assert scene("snake", WINDING, mode=mode).text() == picture(WINDING)


@pytest.mark.parametrize("mode", ["levels", "endless"])
def test_a_map_with_no_apple_gets_none_and_never_ends(mode):
    sim = scene("snake", "o>...", mode=mode, settings=FAST)
    sim.step(ticks=3)
    assert (sim.text(), sim.status) == ("...o>", "playing")


def test_eating_the_last_apple_of_a_map_wins():
    sim = scene("snake", WINDING, settings=FAST)
    sim.step()
    assert (sim.status, sim.score) == ("won", 10)


def test_the_body_is_the_chain_behind_the_head_and_is_listed_from_the_tail():
    sim = scene("snake", WINDING, settings=FAST)
    assert sim.cells("body") == [(0, 1), (0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]
    sim.step("up")
    assert sim.cells("body") == [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (3, 2)]


def test_the_chain_may_pass_beside_the_head():
    assert scene("snake", "<o\noo").cells("body") == [(0, 1), (1, 1), (1, 0)]


@pytest.mark.parametrize(("board", "body"), [(">.oo", [(2, 0), (3, 0)]), ("o>.o", [(3, 0), (0, 0)])])
def test_with_wrap_the_chain_may_cross_an_edge(board, body):
    assert scene("snake", board, settings={"wrap": True}).cells("body") == body


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (".o..\nooo>", "row 2, column 2: The body forks"),
        ("oo..\nooo>", "row 2, column 2: The body forks or touches itself"),
        ("o...\n..o>", "row 1, column 1: This piece of body is not on the chain"),
        (".>o", "row 1, column 3: This piece of body is not on the chain"),
        ("oo.", "no head"),
        ("<.>", "row 1, column 3: This is a second head"),
    ],
)
def test_a_mistake_on_a_map_is_an_error_that_says_where(board, message):
    with pytest.raises(PlayfieldError, match=message):
        scene("snake", board)


def test_the_body_bends_and_the_tail_tapers():
    *body, _ = looks(scene("snake", WINDING))
    assert body == [("tail", 3), ("bend", 3), ("body", 0), ("bend", 0), ("body", 1), ("bend", 2)]


def test_the_picture_follows_a_turn():
    sim = scene("snake", "...\n...\noo>", settings=FAST)
    sim.step("up")
    assert looks(sim) == [("tail", 0), ("bend", 1), ("head", 3)]


def test_the_head_glances_toward_a_queued_turn():
    sim = scene("snake", "...\noo>")
    sim.step("up")
    assert looks(sim)[-1] == ("glancing_head", 0)


def test_the_snake_and_the_apples_are_round():
    for figure in scene("snake", "oo>.a").frame().figures:
        picture = figure.bitmap.image()
        corners = [(x, y) for x in (0, picture.width - 1) for y in (0, picture.height - 1)]
        assert all(picture.getpixel(corner)[3] == 0 for corner in corners), figure.art.name


def test_a_move_touches_only_the_ends_of_the_snake():
    sim = scene("snake", "o" * 200 + ">.", settings=FAST)
    before = dict(zip(sim.find("body"), sim.cells("body"), strict=True))
    sim.step()
    after = dict(zip(sim.find("body"), sim.cells("body"), strict=True))
    assert sorted(cell for _, cell in before.items() ^ after.items()) == [(0, 0), (200, 0)]


def test_the_biggest_map_loads_and_scrolls():
    sim = scene("snake", "\n".join(["#" * 256, *["." * 256] * 254, "o" * 254 + ">."]), settings=FAST)
    sim.step()
    assert (sim.cells("head"), sim.frame().size) == ([(255, 255)], (640, 480))
