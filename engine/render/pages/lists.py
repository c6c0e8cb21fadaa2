"""Choices of layout that pixels and terminals share. Sizes are in either's own units."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.render.view import Page

KeyLine = tuple[tuple[str, str], ...]


class ListPage(NamedTuple):
    """The part of a long list that is in sight."""

    shown: range
    label: str = ""  # such as "2 of 3", if the list has other pages
    before: int = 0  # where the page before starts, and the one after
    after: int = 0


def paginate(heights: Sequence[int], selected: int, room: int, pager: int) -> ListPage:
    """A list turns by whole pages, so that it never slides away under a pointer. The pager takes some of the room."""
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
    """A line for each entry, but short ones that follow each other go two to a line."""
    lines: list[KeyLine] = []
    for entry in page.keys:
        if lines and len(lines[-1]) == 1 and is_short(*lines[-1][0]) and is_short(*entry):
            lines[-1] += (entry,)
        else:
            lines.append((entry,))
    return lines


def scores_in_sight(page: Page, most: int) -> range:
    """The places of as many of the best as fit, among them the player's own."""
    first = max((page.own_score or 0) + 1 - most, 0)
    return range(first, min(first + most, len(page.scores)))
