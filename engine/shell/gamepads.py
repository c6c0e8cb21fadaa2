"""Gamepads, which may come and go at any time, as the shell's buttons. A front end says what each control does."""

from collections.abc import Hashable
from itertools import count

from engine.shell.shell import Shell

PUSHED, LET_GO = 0.5, 0.35  # the gap keeps a stick that hovers from chattering
DIAGONAL = 0.6  # of the stronger axis, which the weaker must reach to count as well


class Gamepads:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.numbers: dict[Hashable, int] = {}  # each takes the lowest that is free, until it is unplugged
        self._down: dict[Hashable, dict[str, set[str]]] = {}  # by pad, and by the control that holds them

    def connect(self, pad: Hashable) -> None:
        self._down[pad] = {}
        self.numbers.setdefault(pad, next(each for each in count() if each not in self.numbers.values()))
        self.shell.note_pads(len(self._down))

    def disconnect(self, pad: Hashable) -> None:
        for control in list(self._down.get(pad, ())):
            self.hold(pad, control, set())
        if self._down.pop(pad, None) is not None:
            del self.numbers[pad]
            self.shell.note_pads(len(self._down))
            self.shell.interrupt()

    def tilt(self, pad: Hashable, control: str, right: float, up: float) -> None:
        self.push(pad, control, {"left": -right, "right": right, "up": up, "down": -up})

    def push(self, pad: Hashable, control: str, pushes: dict[str, float]) -> None:
        """Each of these buttons is pushed so far, up to 1."""
        held, least = self._down.get(pad, {}).get(control, set()), max(PUSHED, DIAGONAL * max(pushes.values()))
        self.hold(pad, control, {way for way, push in pushes.items() if push > (LET_GO if way in held else least)})

    def hold(self, pad: Hashable, control: str, buttons: set[str]) -> None:
        if pad in self._down:
            before, self._down[pad][control] = self._down[pad].get(control, set()), buttons
            for button in sorted(before - buttons):
                self.shell.release_button(button, self.numbers[pad])
            for button in sorted(buttons - before):
                self.shell.press_button(button, self.numbers[pad])
