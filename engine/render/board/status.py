"""The status line in pixels."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.frame.frame import Readout
from engine.media import font
from engine.media.art import Bitmap
from engine.render.picture import MUTED, TEXT, Pen

MOST_ICONS = 7
GAP = 8  # between readouts: more than a space, so that they do not run together
ROOM_FOR_EACH = 58  # the width kept for each readout: nine digits and a gap


class _Spelled(NamedTuple):
    label: str
    value: str
    icons: tuple[Bitmap, ...] = ()

    @property
    def width(self) -> int:
        return font.measure(self.label + self.value) + sum(icon.width + 2 for icon in self.icons)


def paint_status(pen: Pen, status: Sequence[Readout], width: int, y: int) -> None:
    """Spreads the readouts from edge to edge, in the fullest form that fits."""
    forms = list(_forms(status))
    items = next((form for form in forms if sum(item.width + GAP for item in form) <= width + GAP - 4), forms[-1])
    free_from, still_to_come = 2, sum(item.width + GAP for item in items)
    for place, item in enumerate(items):
        share = place / max(len(items) - 1, 1)
        wanted = 2 + round((width - 4) * share) - round(item.width * share)
        x = max(min(wanted, width + GAP - 2 - still_to_come), free_from)
        free_from, still_to_come = x + item.width + GAP, still_to_come - item.width - GAP
        pen.write(item.label, x, y, MUTED)
        pen.write(item.value, x + item.width - font.measure(item.value), y, TEXT)
        for number, icon in enumerate(item.icons):
            pen.stamp(icon, x + number * (icon.width + 2) + 1, y + (font.CAP_HEIGHT - icon.height) // 2)


def _forms(status: Sequence[Readout]) -> Iterator[list[_Spelled]]:
    """Ways to write the status line, from the longest to the shortest."""
    full = [_in_icons(each) or _Spelled(f"{each.label} ", each.text) for each in status]
    yield full
    yield [item._replace(label="") if not each.needs_label else item for item, each in zip(full, status, strict=True)]
    yield [_Spelled("" if not each.needs_label else f"{each.label[:1]} ", each.text) for each in status]
    yield [_Spelled("", str(each.value)) for each in status]


def _in_icons(readout: Readout) -> _Spelled | None:
    if readout.icon and isinstance(readout.value, int) and readout.value <= MOST_ICONS:
        return _Spelled("", "", readout.icon.frames[:1] * readout.value)
    return None
