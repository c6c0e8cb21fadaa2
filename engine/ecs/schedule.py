"""When a system runs."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto


class Phase(IntEnum):
    """The parts of a tick, in order. Within one, systems run in the order of declaration."""

    INPUT = auto()
    THINK = auto()
    MOVE = auto()
    COLLIDE = auto()
    JUDGE = auto()
    ANIMATE = auto()


class RepeatableEnum(Enum):
    """A set of these has the same order in every process. A plain enum hashes its name, and text hashes vary."""

    def __init__(self, *value: object) -> None:
        self._number = len(type(self).__members__)

    def __hash__(self) -> int:
        return self._number


class Stage(RepeatableEnum):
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
class Rule:
    """A function that a plugin has declared: a system, a handler or a hook."""

    run: Callable[..., None]
    plugin: str  # the plugin whose random stream the function uses
    name: str  # "plugin.function", which `Plugin.replace` takes and the inspector shows


@dataclass(frozen=True, slots=True)
class System(Rule):
    phase: Phase
    stages: tuple[Stage, ...]
    every: int
    needs: type | None  # the system is skipped while no entity has this component, or is in this Group
