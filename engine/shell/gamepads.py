"""Gamepads, which may come and go at any time, as the shell's buttons. A front end says what each control does."""

from collections.abc import Hashable
from itertools import count

from engine.shell.input.sticks import LET_GO, directions_of, tilt_of
from engine.shell.shell import Shell

PUSHED = 0.5  # how far a stick or a trigger must go to press a button
STICKS = ("leftstick", "rightstick")


class Gamepads:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.numbers: dict[Hashable, int] = {}  # each pad keeps the lowest free number until it is unplugged
        self._down: dict[Hashable, dict[str, set[str]]] = {}  # by pad, and by the control that holds them

    def connect(self, pad: Hashable) -> None:
        self._down[pad] = {}
        self.numbers.setdefault(pad, next(each for each in count() if each not in self.numbers.values()))
        self.shell.note_pads(len(self._down))

    def disconnect(self, pad: Hashable) -> None:
        for stick in STICKS:
            self.tilt(pad, stick, 0, 0)
        for control in list(self._down.get(pad, ())):
            self.hold(pad, control, set())
        if self._down.pop(pad, None) is not None:
            del self.numbers[pad]
            self.shell.note_pads(len(self._down))
            self.shell.interrupt()

    def tilt(self, pad: Hashable, control: str, x: float, y: float) -> None:
        """`control` is one of STICKS, or the cross. The left stick and the cross also press directions."""
        if control in STICKS and pad in self.numbers:
            self.shell.tilt(STICKS.index(control), tilt_of(x, y), self.numbers[pad])
        if control != STICKS[1]:
            self.hold(pad, control, set(directions_of(x, y, least=PUSHED, held=self._held_by(pad, control))))

    def pull(self, pad: Hashable, trigger: str, depth: float) -> None:
        least = PUSHED * LET_GO if self._held_by(pad, trigger) else PUSHED
        self.hold(pad, trigger, {trigger} if depth > least else set())

    def _held_by(self, pad: Hashable, control: str) -> set[str]:
        return self._down.get(pad, {}).get(control, set())

    def hold(self, pad: Hashable, control: str, buttons: set[str]) -> None:
        if pad in self._down:
            before, self._down[pad][control] = self._held_by(pad, control), buttons
            for button in sorted(before - buttons):
                self.shell.release_button(button, self.numbers[pad])
            for button in sorted(buttons - before):
                self.shell.press_button(button, self.numbers[pad])
