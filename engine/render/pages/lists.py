"""Layout of lists, shared by pixel and terminal pages. Sizes are in pixels or in characters."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from engine.render.view import Page

KeyLine = tuple[tuple[str, str], ...]
Wrap = Callable[[str], Sequence[str]]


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


def key_lines(page: Page, is_short: Callable[[str, str], bool], wrap_help: Wrap, wrap_keys: Wrap) -> list[KeyLine]:
    """Two short neighbours share a line. Any other entry has a line of its own, or several if it is long."""
    lines: list[KeyLine] = []
    has_room = False  # beside the latest entry
    for help, keys in page.keys:
        parts = list(zip_longest(wrap_help(help), wrap_keys(keys), fillvalue=""))
        if has_room and is_short(help, keys) and len(parts) == 1:
            lines[-1], has_room = (*lines[-1], *parts), False
        else:
            lines += [(part,) for part in parts]
            has_room = is_short(help, keys) and len(parts) == 1
    return lines


def scores_in_sight(page: Page, most: int) -> range:
    """The indexes of at most `most` scores, always including the player's own."""
    first = max((page.own_score or 0) + 1 - most, 0)
    return range(first, min(first + most, len(page.scores)))
