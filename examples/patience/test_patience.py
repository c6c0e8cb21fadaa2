import pytest

import engine as pf
from engine.testing import check_determinism

from . import game
from .deal import Deal, TableChanged
from .klondike import COLUMNS, DECK, FOUNDATIONS, STOCK, WASTE, Table, name
from .layout import Face, card_entities, slot_place
from .records import Records
from .strategy import can_be_won

CARDS = {name(card): card for card in DECK}


def laid(*columns):
    """A game with these columns, face up but for a last one of two cards. The other cards are in the stock."""
    piles = [tuple(CARDS[each] for each in text.split()) for text in (*columns, *[""] * (6 - len(columns)), "2♦ 3♦")]
    stock = tuple(card for card in DECK if not any(card in pile for pile in piles))
    sim = pf.start(game, seed=1)
    sim.world.set(Deal(Table((stock, (), (), (), (), (), *piles), (0,) * 12 + (1,))))
    sim.world.send(TableChanged())
    sim.step(ticks=14)
    return sim


def edge(sim, card):
    at = sim.world.get(card_entities(sim.world)[CARDS[card]], pf.Position)
    return at.x, at.y - 17


def pile(sim, number):
    return " ".join(map(name, sim.world[Deal].table.piles[number]))


def test_a_drag_carries_a_run_and_undo_takes_it_back():
    sim = laid("9♥ 8♠ 7♦", "9♦")
    sim.drag(edge(sim, "8♠"), edge(sim, "9♦"))
    assert pile(sim, COLUMNS[1]) == "9♦ 8♠ 7♦"
    sim.step("undo", ticks=14)
    assert (pile(sim, COLUMNS[0]), edge(sim, "7♦")[0]) == ("9♥ 8♠ 7♦", slot_place(COLUMNS[0]).x)


def test_a_run_glides_back_from_a_pile_that_will_not_take_it():
    sim = laid("8♠ 7♦", "9♣")
    before = edge(sim, "8♠"), edge(sim, "7♦")
    sim.drag(before[0], edge(sim, "9♣"))
    sim.step(ticks=14)
    assert (edge(sim, "8♠"), edge(sim, "7♦"), sim.world[Deal].moves) == (*before, 0)


def test_a_click_sends_a_card_home_and_turns_up_the_one_beneath():
    sim = laid("A♠", "4♣")
    sim.click(*edge(sim, "A♠"))
    sim.click(*edge(sim, "3♦"))
    assert pile(sim, FOUNDATIONS[0]) == "A♠"
    assert "2♦" in [each.look.lettering.text for each in sim.frame().figures if each.look.lettering]


def test_hovering_lights_up_the_whole_run():
    sim = laid("9♥ 8♠ 7♦")
    sim.step(pointer=edge(sim, "8♠"))
    lit = {name(face.card) for _, (face, sprite) in sim.world.query(Face, pf.Sprite) if sprite.tint != "white"}
    assert lit == {"8♠", "7♦"}


def test_the_keys_choose_between_two_places():
    sim = laid("8♠ 7♦", "9♦", "9♥")
    for key in ("down", "up", "play", "right", "play"):
        sim.step(key)
    assert pile(sim, COLUMNS[2]) == "9♥ 8♠ 7♦"


def test_the_page_deals_anew_and_the_choice_is_kept():
    sim = pf.start(game, seed=1)
    sim.click(20, 233)
    sim.choose("Deal, draw three")
    assert "restart" in sim.requests
    sim = pf.start(game, seed=2, saved=[sim.world[Records]])
    assert can_be_won(sim.world[Deal].table)
    sim.step("draw")
    assert [len(sim.world[Deal].table.piles[each]) for each in (STOCK, WASTE)] == [21, 3]


@pytest.mark.parametrize(("gave_up", "streak"), [(False, 3), (True, 0)])
def test_giving_a_deal_up_ends_the_streak(gave_up, streak):
    assert pf.start(game, seed=1, saved=[Records(streak=3, is_under_way=gave_up)]).world[Records].streak == streak


def test_the_bot_wins_and_the_win_is_counted():
    sim = pf.start(game, seed=1, saved=[Records(played=4, won=2, streak=1)])
    sim.autoplay(5000)
    assert sim.status == "won"
    assert sim.world[Records] == Records(5, 3, streak=2, best_streak=2, fewest_moves=sim.world[Deal].moves)


def test_it_plays_the_same_every_time():
    check_determinism(game, ticks=100)
