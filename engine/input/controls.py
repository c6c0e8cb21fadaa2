"""The players' input, as systems read it."""

from dataclasses import KW_ONLY, dataclass, field

from engine.errors import PlayfieldError, unknown
from engine.input.inputs import Input, stick_position
from engine.input.players import require_player
from engine.space.grid import Heading
from engine.space.position import Point

CENTRED: Point = (0.0, 0.0)

_DIRECTIONS = frozenset(heading.action for heading in Heading)


@dataclass(slots=True)
class Controls:
    """A resource with this tick's input. Its fields are the first player's, and `of` gives another player's."""

    pressed: tuple[str, ...] = ()  # in the order of pressing
    held: dict[str, int] = field(default_factory=dict)  # the ticks since each action was pressed
    pointer: Point | None = None
    _: KW_ONLY
    released: tuple[str, ...] = ()
    screen_pointer: Point | None = None
    pointer_moved: bool = False  # on this tick, and not by the view's scrolling
    pointer_used_last: bool = False  # the pointer has moved since a direction was last pressed
    wheel: int = 0
    sticks: dict[str, Point] = field(default_factory=dict)  # each of the mode's, in its order
    others: list["Controls"] = field(default_factory=list)  # from the second player on

    @property
    def players(self) -> int:
        return len(self.others) + 1

    def of(self, player: int) -> "Controls":
        return self if player == 1 else self.others[require_player(player, self.players) - 2]

    def axis(self, negative: str, positive: str) -> int:
        """-1, 0 or 1, from two actions that pull against each other."""
        if self.others and ":" in negative + positive:
            raise PlayfieldError(f"Give plain actions here, not {negative!r} and {positive!r}. Write of(2).axis(...).")
        return (positive in self.held) - (negative in self.held)

    def stick(self, name: str) -> Point:
        """An (x, y) of length 1 at most. While the mode's first stick is centred, the direction keys stand in."""
        if not self.sticks:
            raise PlayfieldError(f"There is no stick {name!r}. Give the Mode sticks=[{name!r}].")
        if name not in self.sticks:
            raise unknown("stick", name, self.sticks)
        if name == next(iter(self.sticks)) and not any(self.sticks[name]):
            return stick_position(self.axis("left", "right"), self.axis("up", "down"))
        return self.sticks[name]

    @property
    def heading(self) -> Heading | None:
        """Of "left", "right", "up" and "down", the one that was pressed last and is still held."""
        newest_first = (*reversed(self.pressed), *sorted(self.held, key=self.held.__getitem__))
        return next(filter(None, map(Heading.of, newest_first)), None)

    def repeats(self, action: str, *, delay: int, every: int) -> bool:
        """True when the action is pressed and then, as with a typing key, every so many ticks after a delay."""
        ticks = self.held.get(action, -1)
        return ticks == 0 or (ticks >= delay and (ticks - delay) % every == 0)

    def take(self, given: Input) -> None:
        """Moves on to the next tick's actions, wheel and sticks."""
        before, pressed = self.held, given.pressed
        self.pressed, self.held, self.released, self.wheel = pressed, {}, (), given.wheel
        for action in sorted([*pressed, *given.held]):
            self.held[action] = 0 if action in pressed else before.get(action, -1) + 1
        for action in before:
            if action not in self.held or action in given.repressed:
                self.released += (action,)
        if self.sticks:
            self.sticks = {name: given.sticks.get(name, CENTRED) for name in self.sticks}

    def take_pointer(self, given: Input, corner: Point) -> None:
        """Works each of the two pointers out from the other. `corner` is the top left of the player's view."""
        pointer, on_screen = given.pointer, given.screen_pointer
        if on_screen:
            has_moved, pointer = on_screen != self.screen_pointer, (on_screen[0] + corner[0], on_screen[1] + corner[1])
        else:
            has_moved, on_screen = pointer != self.pointer, pointer and (pointer[0] - corner[0], pointer[1] - corner[1])
        self.pointer, self.screen_pointer, self.pointer_moved = pointer, on_screen, has_moved
        is_steered_by_keys = not (pointer and _DIRECTIONS.isdisjoint(given.pressed))
        self.pointer_used_last = (self.pointer_used_last or has_moved) and not is_steered_by_keys
