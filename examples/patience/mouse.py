"""Playing by mouse or finger: a click sends a card to its best place, and a drag carries a run of cards."""

import engine as pf

from .deal import Deal, play
from .klondike import FOUNDATIONS, STOCK, Move
from .layout import (
    CARD_HEIGHT,
    CARD_WIDTH,
    CARRIED,
    FACE_UP_STEP,
    Face,
    Slot,
    arrange,
    card_entities,
    highlight,
    set_layer,
    top_place,
)

plugin = pf.Plugin("mouse")


def run_at(world: pf.World, entity: pf.Entity) -> tuple[int, int]:
    """The pile of a card or a slot, and how many cards run from there to the top."""
    if slot := world.maybe(entity, Slot):
        return slot.pile, 0
    return world[Deal].table.find(world.get(entity, Face).card)


@plugin.on(pf.Clicked, Slot)
@plugin.on(pf.Clicked, Face)
def send_card(world: pf.World, click: pf.Clicked) -> None:
    table, (pile, count) = world[Deal].table, run_at(world, click.entity)
    if pile == STOCK:
        play(world, table.stock_move())
    elif pile not in FOUNDATIONS:  # or the second half of a double click could take a card down again
        play(world, next(iter(table.moves_of(pile, count)), None))


@plugin.on(pf.Grabbed, Face)
def pick_up(world: pf.World, grab: pf.Grabbed) -> None:
    """The cards that lie on the grabbed one become its children, so they go wherever it goes."""
    (pile, count), entities = run_at(world, grab.entity), card_entities(world)
    for height, card in enumerate(world[Deal].table.piles[pile][-count:]):
        world.remove(entities[card], pf.Tweening)
        set_layer(world, entities[card], CARRIED + height)
        if height:
            world.add(entities[card], pf.ChildOf(grab.entity, 0, height * FACE_UP_STEP))
    pf.play_sound(world, "lift")


@plugin.on(pf.Dropped, Face)
def put_down(world: pf.World, drop: pf.Dropped) -> None:
    if move := move_meant(world, drop.entity, drop.onto):
        play(world, move)
    arrange(world)


def move_meant(world: pf.World, carried: pf.Entity, onto: pf.Entity | None) -> Move | None:
    """The move to the pile under the pointer, or else to the nearest pile that the card touches.

    Any foundation stands for the card's own.
    """
    table, at = world[Deal].table, world.get(carried, pf.Position)
    moves = table.moves_of(*run_at(world, carried))
    if onto and (world.has(onto, Face) or world.has(onto, Slot)):
        pile, _ = run_at(world, onto)
        for move in moves:
            if move.target == pile or (move.target in FOUNDATIONS and pile in FOUNDATIONS):
                return move
    places = {move: top_place(table, move.target) for move in moves}
    near = [move for move, to in places.items() if abs(to.x - at.x) < CARD_WIDTH and abs(to.y - at.y) < CARD_HEIGHT]
    return min(near, key=lambda move: abs(places[move].x - at.x), default=None)


@plugin.system(pf.Phase.ANIMATE)
def show_hover(world: pf.World) -> None:
    """Lights up the run that a press would take or, during a drag, the pile that would take the run."""
    if not world[pf.Controls].pointer_used_last:
        return
    hovered = next((entity for entity, (clickable,) in world.query(pf.Clickable) if clickable.hovered), None)
    carried = next((entity for entity, (drag,) in world.query(pf.Draggable) if drag.dragged), None)
    if carried:
        if move := move_meant(world, carried, hovered):
            highlight(world, move.target, 1)
    elif hovered and world.has(hovered, pf.Draggable):
        highlight(world, *run_at(world, hovered))
