"""The fingers on a touch screen's crosses, sticks and buttons, as the shell's keys and sticks."""

from engine.shell import Shell
from engine.shell.gamepads import PUSHED
from engine.shell.input.sticks import directions_of, tilt_of
from engine.shell.input.touch import Gear

DEAD_ZONE = 0.18  # of the way from the middle of a cross to its edge


class Thumbs:
    """A key is down while any finger holds it. Places on a cross or a stick run from -1 to 1 each way."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._keys: dict[int, list[str]] = {}  # by finger
        self._sticks: dict[int, tuple[int, int]] = {}  # by finger: the stick's number, and its gamepad's

    def hold(self, finger: int, keys: list[str]) -> None:
        before = self._held()
        self._keys[finger] = keys
        for key in (each for each in before if each not in self._held()):
            self._shell.release(key)
        for key in (each for each in keys if each not in before):
            self._shell.press(key)

    def push_cross(self, finger: int, gear: Gear, x: float, y: float, least: float = DEAD_ZONE) -> list[str]:
        """Returns the directions that the finger now holds."""
        ways = directions_of(x, y, least=least, among=gear.cross)[: 2 if gear.diagonals else 1]
        self.hold(finger, [gear.cross[way] for way in ways])
        return ways

    def push_stick(self, finger: int, gear: Gear, stick: int, x: float, y: float) -> None:
        """The first stick also presses directions, as a gamepad's does."""
        self._sticks[finger] = stick, gear.player - 1
        self._shell.tilt(stick, tilt_of(x, y), gear.player - 1)
        if stick == 0:
            self.push_cross(finger, gear, x, y, PUSHED)

    def lift(self, finger: int) -> None:
        self.hold(finger, [])
        del self._keys[finger]
        if finger in self._sticks:
            stick, pad = self._sticks.pop(finger)
            self._shell.tilt(stick, (0, 0), pad)

    def lift_all(self) -> None:
        for finger in {*self._keys, *self._sticks}:
            self.lift(finger)

    def _held(self) -> list[str]:
        return list(dict.fromkeys(key for keys in self._keys.values() for key in keys))
