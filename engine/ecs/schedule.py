"""When a system runs."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Any


class Phase(IntEnum):
    """The parts of a tick, in order. Within one, systems run in the order of declaration."""

    INPUT = auto()
    THINK = auto()
    MOVE = auto()
    COLLIDE = auto()
    JUDGE = auto()
    ANIMATE = auto()


class Stage(Enum):
    """Where a game stands. A system runs only while PLAYING, unless it says otherwise."""

    READY = auto()
    PLAYING = auto()
    DYING = auto()
    CLEARED = auto()
    OVER = auto()


EVERY_STAGE = tuple(Stage)


@dataclass(slots=True)
class Clock:
    """The only time that a simulation knows. Both counts include the tick that is running."""

    tick: int = 0
    stage: Stage = Stage.PLAYING
    ticks_in_stage: int = 0

    def enter(self, stage: Stage) -> None:
        self.stage, self.ticks_in_stage = stage, 0


@dataclass(frozen=True, slots=True)
class System:
    run: Callable[[Any], None]
    phase: Phase
    stages: tuple[Stage, ...]
    every: int
    needs: type | None  # it sleeps while no entity has this, or for an Index, belongs in it
