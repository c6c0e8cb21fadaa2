"""pyglet's gamepads."""

from contextlib import suppress
from typing import Any

from engine.shell import Shell
from engine.shell.gamepads import Gamepads


class Pads:
    """Handles the events of pyglet's ControllerManager and of each Controller."""

    def __init__(self, shell: Shell, manager: Any) -> None:
        self._pads, self._manager = Gamepads(shell), manager
        manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for pad in manager.get_controllers():
            self.on_connect(pad)

    def on_connect(self, pad: Any) -> None:
        with suppress(Exception):  # one that will not open is as good as none
            pad.open()
            pad.remove_handlers(self)
            pad.push_handlers(self)
            self._pads.connect(pad)

    def on_disconnect(self, pad: Any) -> None:
        with suppress(Exception):  # it is gone, so closing it may fail
            pad.close()
        self._pads.disconnect(pad)

    def on_button_press(self, pad: Any, button: str) -> None:
        self._pads.hold(pad, button, {button})

    def on_button_release(self, pad: Any, button: str) -> None:
        self._pads.hold(pad, button, set())

    def on_trigger_motion(self, pad: Any, trigger: str, value: float) -> None:
        self._pads.pull(pad, trigger, value)

    def on_dpad_motion(self, pad: Any, vector: Any) -> None:
        self._pads.tilt(pad, "dpad", vector.x, -vector.y)

    def on_stick_motion(self, pad: Any, stick: str, vector: Any) -> None:
        self._pads.tilt(pad, stick, vector.x, -vector.y)
