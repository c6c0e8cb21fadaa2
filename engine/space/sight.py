"""Which cells can be seen from one, by casting shadows row by row."""

from collections.abc import Callable

from engine.space.grid import Cell

Slope = tuple[int, int]  # so far aside for so far ahead. Whole numbers keep it exact


def cells_in_sight(eye: Cell, radius: float, is_opaque: Callable[[Cell], bool]) -> set[Cell]:
    """An open cell is seen if a line to its centre is clear, so sight is mutual. Any part of a wall can be seen."""
    seen = {eye}
    for ahead_x, ahead_y in ((0, -1), (1, 0), (0, 1), (-1, 0)):
        beams: list[tuple[int, Slope, Slope]] = [(1, (-1, 1), (1, 1))]  # each a row, and the slopes of its two sides
        while beams:
            depth, low, high = beams.pop()
            # The cells that the beam touches in this row. A beam that only grazes a cell leaves it out.
            first, last = (
                (2 * depth * low[0] + low[1]) // (2 * low[1]),
                -((high[1] - 2 * depth * high[0]) // (2 * high[1])),
            )
            was_opaque = True
            for aside in range(first, last + 1) if depth <= radius else ():
                cell = eye[0] + ahead_x * depth + ahead_y * aside, eye[1] + ahead_y * depth + ahead_x * aside
                opaque, edge = is_opaque(cell), (2 * aside - 1, 2 * depth)
                is_centred = aside * low[1] >= depth * low[0] and aside * high[1] <= depth * high[0]
                if (opaque or is_centred) and depth * depth + aside * aside <= radius * radius:
                    seen.add(cell)
                if opaque and not was_opaque:
                    beams.append((depth + 1, low, edge))
                elif was_opaque and not opaque and aside > first:
                    low = edge
                was_opaque = opaque
            if not was_opaque:
                beams.append((depth + 1, low, high))
    return seen
