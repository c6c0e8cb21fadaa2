"""How pickups look: an icon on a badge, whose shape and colour say whether to catch it."""

from typing import NamedTuple


class Badge(NamedTuple):
    good: bool
    colour: str
    sign: str  # stands for the shape in a terminal
    ink: str  # of the icon
    pixels: str

    def showing(self, icon: str) -> str:
        """The badge's pixels with an icon in the middle. The icon's rows are words, with `#` for ink."""
        rows, marks = [list(row) for row in self.pixels.split()], icon.split()
        top, left = (len(rows) - len(marks)) // 2, (len(rows[0]) - len(marks[0])) // 2
        for y, line in enumerate(marks, top):
            for x, mark in enumerate(line, left):
                if mark == "#":
                    rows[y][x] = self.ink
        return "\n".join(map("".join, rows))


_ROUND = """
    ...+++++...
    .++#####++.
    .+#######-.
    +#########-
    +#########-
    +#########-
    .+#######-.
    .--#####--.
    ...-----...
"""
_SPIKED = """
    +...+...+...+
    .+++#+++#+++.
    ..#########..
    .###########.
    +###########+
    .###########.
    ..#########..
    .---#---#---.
    -...-...-...-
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

GOOD = Badge(True, "#52e884", "+", "k", _ROUND)
ODD = Badge(True, "#c9a6ff", "?", "k", _ROUND)  # as likely to help as not
GOLD = Badge(True, "#ffd23d", "$", "k", _INGOT)
BAD = Badge(False, "#e8232f", "-", "w", _SPIKED)
