"""Follows the hints with the mouse: it clicks the stock, and drags everything else."""

import engine as pf

from .deal import Deal
from .klondike import STOCK
from .layout import Face, slot_place, top_place
from .strategy import next_move

SPEED = 14  # pixels in a tick


def bot(world: pf.World) -> pf.Input:
    table, pointer = world[Deal].table, world[pf.Controls].pointer
    if world[pf.Clock].overlay:
        return pf.Input(pf.keys_to_choose(world, "Play on"))
    if world.count(Face, pf.Tweening) or world[Deal].is_finishing or not (move := next_move(table)):
        return pf.Input(pointer=pointer)
    if STOCK in (move.source, move.target):
        return pf.Input(("ui_click",), pointer=(slot_place(STOCK).x, slot_place(STOCK).y))
    if not (pointer and any(drag.player for _, (drag,) in world.query(pf.Draggable))):
        start = top_place(table, move.source, move.count)
        return pf.Input(("ui_click",), pointer=(start.x, start.y - 17))  # by its top edge, which no card covers
    goal = top_place(table, move.target)
    dx, dy = pf.clamp(goal.x - pointer[0], -SPEED, SPEED), pf.clamp(goal.y - pointer[1], -SPEED, SPEED)
    return pf.Input(held=("ui_click",) if dx or dy else (), pointer=(pointer[0] + dx, pointer[1] + dy))
