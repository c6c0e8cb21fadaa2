"""Playing by keys or gamepad: a hand points at a run, picks it up, and visits only the piles that would take it."""

from dataclasses import dataclass, field

import engine as pf

from .deal import Deal, TableChanged, play
from .klondike import COLUMNS, FOUNDATIONS, STOCK, WASTE, Move, Table
from .layout import OVER_CARDS, highlight, slot_place, top_place

TOP_PILES = (STOCK, WASTE, *FOUNDATIONS)


@dataclass
class Hand:
    pile: int = STOCK
    count: int = 1
    choices: list[Move] = field(default_factory=list)  # for the run that it has picked up. It points at the first
    is_shown: bool = False


plugin = pf.Plugin("keys")
plugin.prefab("hand", Hand(), pf.Sprite("hand", OVER_CARDS, alpha=0), pf.Position())


@plugin.on(pf.LifeStarted)
def add_hand(world: pf.World, _: pf.LifeStarted) -> None:
    world.spawn("hand")


@plugin.system(pf.Phase.INPUT)
def steer_hand(world: pf.World) -> None:
    controls, hand, table = world[pf.Controls], world.single(Hand, Hand), world[Deal].table
    if controls.pointer_moved:
        hand.is_shown, hand.choices = False, []
    for heading in pf.Heading:
        if controls.repeats(heading.action, delay=18, every=6):
            hand.is_shown = True
            _move_hand(hand, table, heading)
            pf.play_sound(world, "tick")
    if "play" in controls.pressed:
        hand.is_shown = True
        _pick_or_put(world, hand, table)
    elif "draw" in controls.pressed:
        play(world, table.stock_move())


def _move_hand(hand: Hand, table: Table, heading: pf.Heading) -> None:
    row, other_row = (COLUMNS, TOP_PILES) if hand.pile in COLUMNS else (TOP_PILES, COLUMNS)
    if hand.choices:  # left and right go round the choices, and up or down puts the run back
        hand.choices = hand.choices[heading.dx :] + hand.choices[: heading.dx] if heading.dx else []
    elif heading.dx:
        hand.pile, hand.count = row[(row.index(hand.pile) + heading.dx) % len(row)], 1
    elif 1 <= hand.count - heading.dy <= len(table.movable(hand.pile)):
        hand.count -= heading.dy
    else:
        hand.pile, hand.count = min(other_row, key=lambda pile: abs(slot_place(pile).x - slot_place(hand.pile).x)), 1


def _pick_or_put(world: pf.World, hand: Hand, table: Table) -> None:
    moves = table.moves_of(hand.pile, hand.count)
    if hand.choices:
        play(world, hand.choices[0])
    elif hand.pile == STOCK:
        play(world, table.stock_move())
    elif len(moves) > 1:
        hand.choices = moves
        pf.play_sound(world, "lift")
    else:
        play(world, moves[0] if moves else None)


@plugin.on(TableChanged)
def let_go(world: pf.World, _: TableChanged) -> None:
    hand = world.single(Hand, Hand)
    hand.count, hand.choices = 1, []


@plugin.system(pf.Phase.ANIMATE)
def show_hand(world: pf.World) -> None:
    for _, (hand, sprite, at) in world.query(Hand, pf.Sprite, pf.Position):
        pile, count = (hand.choices[0].target, 1) if hand.choices else (hand.pile, hand.count)
        card = top_place(world[Deal].table, pile, count)
        at.x, at.y = card.x + 10, card.y - 4
        sprite.alpha = 1 if hand.is_shown else 0
        if hand.is_shown:
            highlight(world, hand.pile, hand.count)
