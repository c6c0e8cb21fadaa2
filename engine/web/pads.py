"""A browser's gamepads, which it reports by their state and not by events."""

import json

from engine.shell.gamepads import STICKS, Gamepads

# In the order of the W3C's standard gamepad.
BUTTONS = (
    *("a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger"),
    *("back", "start", "leftstick", "rightstick", "up", "down", "left", "right"),
)


def read_pads(pads: Gamepads, as_json: str) -> None:
    """For each pad the page gives the browser's number for it, whether each button is down, and its axes."""
    states = {slot: (buttons, axes) for slot, buttons, axes in json.loads(as_json)}
    for slot in pads.numbers.keys() - states.keys():
        pads.disconnect(slot)
    for slot, (buttons, axes) in states.items():
        if slot not in pads.numbers:
            pads.connect(slot)
        for stick, x, y in zip(STICKS, axes[::2], axes[1::2], strict=False):
            pads.tilt(slot, stick, x, y)
        pads.hold(slot, "buttons", {name for name, is_down in zip(BUTTONS, buttons, strict=False) if is_down})
    pads.shell.note_pads(len(states))  # the shell may be a new one
