"""Gamepads, which a browser reports by their state and not by events."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.shell import Shell

# In the order of the W3C's standard gamepad.
BUTTONS = (
    *("a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger"),
    *("back", "start", "leftstick", "rightstick", "up", "down", "left", "right"),
)
PUSHED, LET_GO, DIAGONAL = 0.5, 0.35, 0.6


class PadState(NamedTuple):
    slot: int  # the browser's own number for it
    buttons: list[bool]
    axes: list[float]


class Gamepads:
    def __init__(self) -> None:
        self._held: dict[int, set[str]] = {}  # by slot

    def update(self, shell: Shell, pads: Sequence[PadState]) -> None:
        before = self._held
        self._held = {pad.slot: _held_on(pad, before.get(pad.slot, set())) for pad in pads}
        shell.note_pads(len(pads))
        if before.keys() - self._held.keys():
            shell.interrupt()
        for slot, held in self._held.items():
            for button in sorted(before.get(slot, set()) - held):
                shell.release_button(button)
            for button in sorted(held - before.get(slot, set())):
                shell.press_button(button)


def _held_on(pad: PadState, before: set[str]) -> set[str]:
    x, y, *_ = *pad.axes, 0, 0
    pushes = {"left": -x, "right": x, "up": -y, "down": y}
    least = max(PUSHED, DIAGONAL * max(pushes.values()))
    ways = {way for way, push in pushes.items() if push > (LET_GO if way in before else least)}
    return ways | {name for name, is_down in zip(BUTTONS, pad.buttons, strict=False) if is_down}
