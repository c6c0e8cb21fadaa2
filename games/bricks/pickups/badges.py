"""How pickups look: an icon on a badge. A good one is bright and smooth, and a bad one is black, spiked and flashes."""

from typing import NamedTuple

from engine import PlayfieldError


class Badge(NamedTuple):
    good: bool
    colour: str
    sign: str  # stands for the shape in a terminal
    ink: str  # of the icon
    pixels: str
    group: str = "Pickups"  # its heading in the guide

    def showing(self, icon: str) -> str:
        """The badge's pixels with an icon in the middle of each frame. The icon's rows are words, with `#` for ink."""
        rows, marks = [list(map(list, line.split())) for line in self.pixels.strip().splitlines()], icon.split()
        width = max(map(len, marks), default=0)
        top, left = (len(rows) - len(marks)) // 2, (len(rows[0][0]) - width) // 2
        if min(top, left) < 0:
            raise PlayfieldError(f"An icon of {width} x {len(marks)} is larger than its badge. Keep it to 7 x 5.")
        for y, line in enumerate(marks, top):
            for x in (x for x, mark in enumerate(line, left) if mark == "#"):
                for frame in rows[y]:
                    frame[x] = self.ink
        return "\n".join(" ".join(map("".join, row)) for row in rows)


_ROUND = """
    ...wwwwwww...
    .ww+++++++ww.
    .w+#######+w.
    w+#########+w
    w+#########+w
    w+#########+w
    .w+#######+w.
    .ww+++++++ww.
    ...wwwwwww...
"""
_SPIKED = """
    ##.....#.....## ww.....w.....ww
    .###..###..###. .w##..#w#..##w.
    ..###########.. ..###########..
    ..#kkkkkkkkk#.. ..#kkkkkkkkk#..
    .##kkkkkkkkk##. .##kkkkkkkkk##.
    ###kkkkkkkkk### ww#kkkkkkkkk#ww
    .##kkkkkkkkk##. .##kkkkkkkkk##.
    ..#kkkkkkkkk#.. ..#kkkkkkkkk#..
    ..###########.. ..###########..
    .###..###..###. .w##..#w#..##w.
    ##.....#.....## ww.....w.....ww
"""
_INGOT = """
    .+++++++++++++.
    +#############-
    +#############-
    +#############-
    +#############-
    +#############-
    .-------------.
"""

GOOD = Badge(True, "#52e884", "+", "k", _ROUND, "Good pickups")
ODD = Badge(True, "#c9a6ff", "?", "k", _ROUND, "Good pickups")  # as likely to help as not
GOLD = Badge(True, "#ffd23d", "$", "k", _INGOT, "Points")
BAD = Badge(False, "#ff2a36", "-", "w", _SPIKED, "Bad pickups")
