"""What the player is doing."""

from dataclasses import dataclass, field
from functools import lru_cache

from engine.errors import PlayfieldError
from engine.input.players import of_player, require_player
from engine.space.grid import Heading
from engine.space.position import Point


@dataclass(frozen=True, slots=True)
class Input:
    """One tick's input, from keys, a mouse, a bot or a test. A press also counts as held."""

    pressed: tuple[str, ...] = ()
    held: tuple[str, ...] = ()
    pointer: Point | None = None

    def joined(self, other: "Input") -> "Input":
        return Input((*self.pressed, *other.pressed), (*self.held, *other.held), self.pointer or other.pointer)


@dataclass(slots=True)
class Controls:
    """This tick's input as systems read it: a resource. It is the first player's, and `of` gives another's."""

    pressed: tuple[str, ...] = ()  # in the order of pressing
    held: dict[str, int] = field(default_factory=dict)  # the ticks since each was pressed
    pointer: Point | None = None
    others: list["Controls"] = field(default_factory=list, kw_only=True)  # from the second player on

    @property
    def players(self) -> int:
        return len(self.others) + 1

    def of(self, player: int) -> "Controls":
        return self if player == 1 else self.others[require_player(player, self.players) - 2]

    def take(self, given: Input) -> None:
        if self.others:
            for player, controls in enumerate(self.others, 2):
                controls.take(Input(of_player(player, given.pressed), of_player(player, given.held)))
            given = Input(of_player(1, given.pressed), of_player(1, given.held), given.pointer)
        self.pressed, self.pointer = given.pressed, given.pointer
        before, self.held = self.held, {}
        for action in _in_order(*given.pressed, *given.held):
            self.held[action] = 0 if action in given.pressed else before.get(action, -1) + 1

    def axis(self, negative: str, positive: str) -> int:
        """-1, 0 or 1, from two actions that pull against each other."""
        if self.others and ":" in negative + positive:
            raise PlayfieldError(f"Give plain actions here, not {negative!r} and {positive!r}. Write of(2).axis(...).")
        return (positive in self.held) - (negative in self.held)

    @property
    def heading(self) -> Heading | None:
        """Of "left", "right", "up" and "down", the one that was pressed last and is still held."""
        newest_first = (*reversed(self.pressed), *sorted(self.held, key=self.held.__getitem__))
        return next(filter(None, map(Heading.of, newest_first)), None)

    def repeats(self, action: str, *, delay: int, every: int) -> bool:
        """True when it is pressed and then, as with a typing key, every so many ticks after a delay."""
        ticks = self.held.get(action, -1)
        return ticks == 0 or (ticks >= delay and (ticks - delay) % every == 0)


@lru_cache(maxsize=1024)
def _in_order(*actions: str) -> tuple[str, ...]:
    return tuple(sorted(set(actions)))
