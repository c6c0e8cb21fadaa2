"""What the player is doing."""

from dataclasses import dataclass, field
from functools import lru_cache

from engine.space.position import Point


@dataclass(frozen=True, slots=True)
class Input:
    """One tick's input, from keys, a mouse, a bot or a test. A press also counts as held."""

    pressed: tuple[str, ...] = ()
    held: tuple[str, ...] = ()
    pointer: Point | None = None


@dataclass(slots=True)
class Controls:
    """This tick's input as systems read it: a resource."""

    pressed: tuple[str, ...] = ()  # in the order of pressing
    held: dict[str, int] = field(default_factory=dict)  # the ticks since each was pressed
    pointer: Point | None = None

    def take(self, given: Input) -> None:
        self.pressed, self.pointer = given.pressed, given.pointer
        before, self.held = self.held, {}
        for action in _in_order(*given.pressed, *given.held):
            self.held[action] = 0 if action in given.pressed else before.get(action, -1) + 1

    def axis(self, negative: str, positive: str) -> int:
        """-1, 0 or 1, from two actions that pull against each other."""
        return (positive in self.held) - (negative in self.held)

    def repeats(self, action: str, *, delay: int, every: int) -> bool:
        """True when it is pressed and then, as with a typing key, every so many ticks after a delay."""
        ticks = self.held.get(action, -1)
        return ticks == 0 or (ticks >= delay and (ticks - delay) % every == 0)


@lru_cache(maxsize=1024)
def _in_order(*actions: str) -> tuple[str, ...]:
    return tuple(sorted(set(actions)))
