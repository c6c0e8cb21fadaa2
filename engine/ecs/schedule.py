"""When a system runs."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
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
    """An enum whose sets loop in the same order in every process. A plain enum's hash varies, as its name's does."""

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
ANY_OVERLAY = "*"
ALWAYS: tuple[Stage | str, ...] = (*EVERY_STAGE, ANY_OVERLAY)


@dataclass(slots=True)
class Clock:
    """The only time that a simulation knows. Each count includes the tick that is running."""

    tick: int = 0
    stage: Stage = Stage.PLAYING
    ticks_in_stage: int = 0  # stands still under an overlay
    _: KW_ONLY
    overlays: tuple[str, ...] = ()  # the names of those that are open, with the top one last
    ticks_in_overlays: tuple[int, ...] = ()  # for each of them
    ticks_covered: int = 0  # all the ticks so far on which an overlay has held the game still

    @property
    def overlay(self) -> str | None:
        return self.overlays[-1] if self.overlays else None

    def enter(self, stage: Stage) -> None:
        self.stage, self.ticks_in_stage = stage, 0

    def push_overlay(self, name: str) -> None:
        self.overlays, self.ticks_in_overlays = (*self.overlays, name), (*self.ticks_in_overlays, 0)

    def pop_overlay(self) -> None:
        self.overlays, self.ticks_in_overlays = self.overlays[:-1], self.ticks_in_overlays[:-1]

    def count_overlay_tick(self) -> None:
        *beneath, top = self.ticks_in_overlays
        self.ticks_in_overlays, self.ticks_covered = (*beneath, top + 1), self.ticks_covered + 1


@dataclass(frozen=True, slots=True)
class InOverlay:
    """The entity was spawned in an overlay, and is despawned when that closes. The first overlay's depth is 1."""

    depth: int


@dataclass(frozen=True, slots=True)
class Rule:
    """A function that a plugin has declared: a system, a handler or a hook."""

    run: Callable[..., None]
    plugin: str  # the plugin whose random stream the function uses
    name: str  # "plugin.function", which `Plugin.replace` takes and the inspector shows


@dataclass(frozen=True, slots=True)
class System(Rule):
    phase: Phase
    during: tuple[Stage | str, ...]  # stages, and the names of overlays
    every: int
    needs: type | None  # the system is skipped while no entity has this component, or is in this Group
