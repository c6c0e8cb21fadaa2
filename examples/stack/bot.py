"""Tries each turn of the piece in each column, and steers for the one that leaves the flattest, soundest pile."""

from collections.abc import Iterator
from itertools import pairwise

import engine as pf

WELL, DEPTH = range(1, 11), 20
PACE = 6  # ticks between presses


def bot(world: pf.World) -> pf.Input:
    if world[pf.Clock].tick % PACE:
        return pf.Input()
    piece, pile = list(pf.occupants(world, pf.Player)), set(pf.occupants(world, pf.Solid))
    tops = {col: min((row for row in range(DEPTH) if (col, row) in pile), default=DEPTH) for col in WELL}
    _, turns, left = min((cost(cells, pile, tops), turns, left) for turns, left, cells in landings(piece, tops))
    across = left - min(col for col, _ in piece)
    return pf.Input(("turn" if turns else "left" if across < 0 else "right" if across > 0 else "drop",))


def landings(piece: list[pf.Cell], tops: dict[int, int]) -> Iterator[tuple[int, int, list[pf.Cell]]]:
    """The turns, the leftmost column and the cells, for each way to drop it."""
    for turns in range(4):
        edge = min(col for col, _ in piece)
        for left in WELL:
            moved = [(col - edge + left, row) for col, row in piece]
            if all(col in WELL for col, _ in moved):
                fall = min(tops[col] - 1 - row for col, row in moved)
                yield turns, left, sorted((col, row + fall) for col, row in moved)
        piece = [(-row, col) for col, row in piece]


def cost(cells: list[pf.Cell], pile: set[pf.Cell], tops: dict[int, int]) -> tuple[int, list[pf.Cell]]:
    """The cells break a tie, so that it does not change its mind as the piece turns."""
    filled = pile.union(cells)
    after = [min([top, *(row for each, row in cells if each == col)]) for col, top in tops.items()]
    holes = sum(tops.values()) - sum(after) - len(cells)
    full = sum(all((col, row) in filled for col in WELL) for row in {row for _, row in cells})
    roughness = sum(abs(left - right) for left, right in pairwise(after))
    return 14 * holes + 2 * roughness - 8 * full - sum(row for _, row in cells), cells
