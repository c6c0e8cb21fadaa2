"""What the players do on one tick. With the seed, this is all that a game depends on."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from math import sqrt

from engine.input.players import of_player
from engine.space.arithmetic import sign
from engine.space.position import Point

STICK_STEPS = 100  # from a stick's centre to its rim


@dataclass(frozen=True, slots=True)
class Input:
    """One seat's input on one tick, from a person, a bot or a test. A press also counts as held."""

    pressed: tuple[str, ...] = ()
    held: tuple[str, ...] = ()
    pointer: Point | None = None  # in the playfield, as bots and tests give it
    _: KW_ONLY
    screen_pointer: Point | None = None  # from the view's top left, as a mouse gives it
    wheel: int = 0
    sticks: Mapping[str, Point] = field(default_factory=dict)
    repressed: tuple[str, ...] = ()  # let go and pressed again since the last tick, which `held` cannot show
    own_view: bool = False  # this player sees the view of their own camera, and not the shared one

    def joined(self, other: "Input") -> "Input":
        """The actions of both. For the pointer and the sticks, this input wins over the other."""
        pointing = self if self.pointer or self.screen_pointer else other
        return Input(
            (*self.pressed, *other.pressed),
            (*self.held, *other.held),
            pointing.pointer,
            screen_pointer=pointing.screen_pointer,
            wheel=self.wheel + other.wheel,
            sticks={**other.sticks, **self.sticks},
            repressed=(*self.repressed, *other.repressed),
            own_view=self.own_view,
        )


Inputs = tuple[Input, ...]  # one for each seat, from the first player on

IDLE = Input()


def fit_seats(inputs: Iterable[Input], players: int) -> Inputs:
    """Exactly one input for each player. A seat that has none is idle."""
    return (*inputs, *[IDLE] * players)[:players]


def by_seat(pressed: Iterable[str], held: Iterable[str], players: int) -> Inputs:
    """Sorts actions that are spelled like "2:fire" into their seats."""
    return tuple(Input(of_player(seat, pressed), of_player(seat, held)) for seat in range(1, players + 1))


def stick_position(x: float, y: float) -> Point:
    """The nearest position that a stick can have: in hundredths, and no further than 1 from the centre."""
    scale = STICK_STEPS / max(sqrt(x * x + y * y), 1)
    across, down = round(x * scale), round(y * scale)
    while across * across + down * down > STICK_STEPS * STICK_STEPS:  # rounding has taken it past the rim
        if abs(across) == abs(down):
            across, down = across - sign(across), down - sign(down)
        elif abs(across) > abs(down):
            across -= sign(across)
        else:
            down -= sign(down)
    return across / STICK_STEPS, down / STICK_STEPS
