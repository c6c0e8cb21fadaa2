"""Layout of lists, shared by pixel and terminal pages. Sizes are in pixels or in characters."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.render.view import Page

KeyLine = tuple[tuple[str, str], ...]


class ListPage(NamedTuple):
    """The part of a long list that is in sight."""

    shown: range
    label: str = ""  # such as "2 of 3", if the list has other pages
    before: int = 0  # the first row of the previous page. `after` is that of the next page
    after: int = 0


def paginate(heights: Sequence[int], selected: int, room: int, pager: int) -> ListPage:
    """Splits a list into pages, since a scrolling list would slide under the pointer.

    Returns the page with the selected row. `pager` is the height of the buttons that turn the page.
    """
    if sum(heights) <= room:
        return ListPage(range(len(heights)))
    starts, used = [0], 0
    for number, height in enumerate(heights):
        if used and used + height > room - pager:
            starts.append(number)
            used = 0
        used += height
    at = sum(start <= selected for start in starts) - 1
    end = [*starts, len(heights)][at + 1]
    return ListPage(
        range(starts[at], end), f"{at + 1} of {len(starts)}", starts[at - 1], starts[(at + 1) % len(starts)]
    )


def key_lines(page: Page, is_short: Callable[[str, str], bool]) -> list[KeyLine]:
    """Puts each key on a line of its own, except that two short neighbours share a line."""
    lines: list[KeyLine] = []
    for entry in page.keys:
        if lines and len(lines[-1]) == 1 and is_short(*lines[-1][0]) and is_short(*entry):
            lines[-1] += (entry,)
        else:
            lines.append((entry,))
    return lines


def scores_in_sight(page: Page, most: int) -> range:
    """The indexes of at most `most` scores, always including the player's own."""
    first = max((page.own_score or 0) + 1 - most, 0)
    return range(first, min(first + most, len(page.scores)))
