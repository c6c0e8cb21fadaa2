"""Gamepads, which may come and go at any time."""

from contextlib import suppress
from itertools import count
from typing import Any

from engine.shell import Shell

PUSHED, LET_GO = 0.5, 0.35  # the gap keeps a stick that hovers from chattering
DIAGONAL = 0.6  # of the stronger axis, which the weaker must reach to count as well


class Pads:
    """Handles the events of pyglet's ControllerManager and of each Controller."""

    def __init__(self, shell: Shell, manager: Any) -> None:
        self._shell, self._manager = shell, manager
        self._down: dict[Any, dict[str, set[str]]] = {}  # by pad, and by the control that holds them
        self._numbers: dict[Any, int] = {}  # each takes the lowest that is free, and keeps it while it is plugged in
        manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for pad in manager.get_controllers():
            self.on_connect(pad)

    def on_connect(self, pad: Any) -> None:
        with suppress(Exception):  # one that will not open is as good as none
            pad.open()
            pad.remove_handlers(self)
            pad.push_handlers(self)
            self._down[pad] = {}
            self._numbers.setdefault(pad, next(each for each in count() if each not in self._numbers.values()))
        self._shell.note_pads(len(self._down))

    def on_disconnect(self, pad: Any) -> None:
        for control in list(self._down.get(pad, ())):
            self._hold(pad, control, set())
        with suppress(Exception):  # it is gone, so closing it may fail
            pad.close()
        if self._down.pop(pad, None) is not None:
            del self._numbers[pad]
            self._shell.note_pads(len(self._down))
            self._shell.interrupt()

    def on_button_press(self, pad: Any, button: str) -> None:
        self._hold(pad, button, {button})

    def on_button_release(self, pad: Any, button: str) -> None:
        self._hold(pad, button, set())

    def on_trigger_motion(self, pad: Any, trigger: str, value: float) -> None:
        self._push(pad, trigger, {trigger: value})

    def on_dpad_motion(self, pad: Any, vector: Any) -> None:
        self._push(pad, "dpad", {"left": -vector.x, "right": vector.x, "up": vector.y, "down": -vector.y})

    def on_stick_motion(self, pad: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._push(pad, stick, {"left": -vector.x, "right": vector.x, "up": vector.y, "down": -vector.y})

    def _push(self, pad: Any, control: str, pushes: dict[str, float]) -> None:
        held, least = self._down.get(pad, {}).get(control, set()), DIAGONAL * max(pushes.values())
        self._hold(
            pad,
            control,
            {way for way, push in pushes.items() if push > (LET_GO if way in held else max(PUSHED, least))},
        )

    def _hold(self, pad: Any, control: str, buttons: set[str]) -> None:
        if pad in self._down:
            before, self._down[pad][control] = self._down[pad].get(control, set()), buttons
            for button in sorted(before - buttons):
                self._shell.release_button(button, self._numbers[pad])
            for button in sorted(buttons - before):
                self._shell.press_button(button, self._numbers[pad])
