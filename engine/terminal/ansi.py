"""The escape sequences that turn one Canvas into the next.

The sequences are spelled out here, because under NO_COLOR blessed gives none, not even to move the cursor.
"""

from blessed.color import xterm256color_from_rgb, xterm256gray_from_rgb

from engine.cache import cached
from engine.media.colours import Colour
from engine.terminal.canvas import Canvas, Style, printable

# Switches to the alternate screen, hides the cursor, turns off wrapping, and asks for focus and mouse reports.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?1003h\x1b[?1006h"
LEAVE = "\x1b[0m\x1b[?1006l\x1b[?1003l\x1b[?1004l\x1b[?7h\x1b[?25h\x1b[?1049l"

# The kitty keyboard protocol: ask whether it is supported, start reporting key releases, and stop.
OFFER_RELEASES, REPORT_RELEASES, STOP_RELEASES = "\x1b[?u", "\x1b[>15u", "\x1b[<u"

SAVE_TITLE, RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"

ASK_FOR_RECEIPT, RECEIPT = "\x1b[5n", "\x1b[0n"


def title(text: str, style: Style) -> str:
    return f"\x1b]2;{''.join(character for character, _ in printable(text, style.unicode))}\x07"


def changes(before: Canvas | None, after: Canvas) -> str:
    """The output that updates the cells that differ. It is empty if the picture has not changed."""
    if before and (before.cols, before.rows) != (after.cols, after.rows):
        before = None
    parts: list[str] = []
    cursor, pen = None, ("", "", "")
    for y, row in enumerate(after.cells):
        old = before.cells[y] if before else None
        spoiled = 0  # cells left of this column may have been overdrawn by an emoji
        for x, cell in enumerate(row) if row != old else ():
            if not cell.text or (old and cell == old[x] and x >= spoiled):
                continue
            if cursor != (x, y):
                parts.append(f"\x1b[{y + 1};{x + 1}H")
            ink = _colour(38, cell.ink, after.style) if cell.marked or cell.text != " " else pen[1]
            wanted = "7" if cell.marked else "27", ink, _colour(48, cell.paper, after.style)
            if wanted != pen:
                parts.append(f"\x1b[{';'.join(new for new, was in zip(wanted, pen, strict=True) if new != was)}m")
                pen = wanted
            if len(cell.text) > 1:  # a joined emoji, which a terminal may draw narrow or as separate parts
                parts.append(f"{' ' * (1 + (x + 1 < after.cols and not row[x + 1].text))}\x1b[{y + 1};{x + 1}H")
                spoiled = max(spoiled, x + 2 * len(cell.text))
            parts.append(cell.text)
            # The cursor is placed anew after a wide character, in case the terminal draws the character narrow.
            cursor = (x + 1, y) if x + 1 < after.cols and row[x + 1].text and len(cell.text) == 1 else None
    return "".join(parts)


@cached()
def _colour(plane: int, colour: Colour, style: Style) -> str:
    if not style.colour:
        return ""
    if style.true_colour:
        return "{};2;{};{};{}".format(plane, *colour)
    nearby = xterm256color_from_rgb(*colour), xterm256gray_from_rgb(*colour)
    number, _ = min(nearby, key=lambda each: sum((a - b) ** 2 for a, b in zip(each[1], colour, strict=True)))
    return f"{plane};5;{number}"
