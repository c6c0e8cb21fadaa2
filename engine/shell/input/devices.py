"""The kinds of device that a player uses. Help speaks of the one that was used last."""

from enum import Enum

_ON_A_PAD = {"Enter": "A", "Esc": "B", "Left/Right": "Left/Right", "Up/Down": "Up/Down"}


class Device(Enum):
    KEYBOARD = "Any key"  # with the mouse
    GAMEPAD = "Any button"
    TOUCH = "A tap"

    @property
    def any_press(self) -> str:
        """The start of a sentence such as "Any key plays on."."""
        return self.value

    def hint(self, for_keys: str) -> str:
        """Rewords a hint such as "Enter choose   Esc back". A finger needs none, since it taps what it sees."""
        if self is Device.KEYBOARD:
            return for_keys
        phrases = (phrase.partition(" ") for phrase in for_keys.split("   ") if self is Device.GAMEPAD)
        return "   ".join(f"{_ON_A_PAD[key]} {doing}" for key, _, doing in phrases if key in _ON_A_PAD)
