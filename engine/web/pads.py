"""A browser's gamepads, which it reports by their state and not by events."""

import json
from collections.abc import Sequence

from engine.shell.gamepads import STICKS, Gamepads
from engine.space.angles import direction

# In the order of the W3C's standard gamepad.
BUTTONS = (
    *("a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger"),
    *("back", "start", "leftstick", "rightstick", "up", "down", "left", "right"),
)
# Most pads that a browser does not know are in the order that Linux gives an Xbox pad.
XBOX_BUTTONS = ("a", "b", "x", "y", "leftshoulder", "rightshoulder", "back", "start")
XBOX_AXES = 8, 9  # how many axes such a pad has
HAT_AXIS = 9  # on Windows and macOS one axis holds the cross: -1 for up, on clockwise to 1, and more than 1 at rest


def read_pads(pads: Gamepads, as_json: str) -> None:
    """For each pad the page gives the browser's number for it, whether each button is down, and its axes.

    A fourth value, if it is false, says that the browser does not know the pad's layout.
    """
    states = {slot: state for slot, *state in json.loads(as_json)}
    for slot in pads.numbers.keys() - states.keys():
        pads.disconnect(slot)
    for slot, (buttons, axes, *is_standard) in states.items():
        if slot not in pads.numbers:
            pads.connect(slot)
        names: Sequence[str] = BUTTONS
        if not all(is_standard):
            names, axes = _read_unknown(pads, slot, axes)
        for stick, x, y in zip(STICKS, axes[::2], axes[1::2], strict=False):
            pads.tilt(slot, stick, x, y)
        pads.hold(slot, "buttons", {name for name, is_down in zip(names, buttons, strict=False) if is_down})
    pads.shell.note_pads(len(states))  # the shell may be a new one


def _read_unknown(pads: Gamepads, slot: int, axes: list[float]) -> tuple[Sequence[str], list[float]]:
    """Passes on a cross and triggers that come as axes. Returns the names of the buttons, and the sticks' axes."""
    if len(axes) in XBOX_AXES:
        pads.tilt(slot, "cross", axes[6], axes[7])
        pads.pull(slot, "lefttrigger", axes[2])
        pads.pull(slot, "righttrigger", axes[5])
        return XBOX_BUTTONS, [*axes[:2], *axes[3:5]]
    if len(axes) > HAT_AXIS:
        hat = axes[HAT_AXIS]  # 0 is no position of the cross, but an axis gives it until it is first moved
        pads.tilt(slot, "cross", *(direction(round((hat + 1) * 3.5) * 45 - 90) if 0 < abs(hat) < 1.1 else (0, 0)))
        return BUTTONS, [*axes[:3], axes[5]]
    if len(axes) > 5:
        pads.tilt(slot, "cross", *axes[-2:])
    return BUTTONS, axes[:4]
