"""Where a game in play gets its ticks from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from engine.ecs import Entity
from engine.frame.key_names import KeyNames
from engine.game.setup import Setup
from engine.input.inputs import Inputs
from engine.media.sound import Sound
from engine.sim.history import History
from engine.sim.recording import Recording
from engine.sim.simulation import Simulation
from engine.space.position import Point
from engine.systems.cues import Effect

MOST_TICKS_AT_ONCE = 5


class Driver(ABC):
    """Plays a game's ticks, and says which of them are confirmed.

    `sim` is the game to show. It may run ahead on a guess at other players' input, and be replaced by a correction.
    `confirmed` is the game up to the last tick that is certain. Only that is recorded, scored or saved.
    """

    sim: Simulation
    confirmed: Simulation
    recording: Recording  # of `confirmed`
    history: History | None = None  # None if the game cannot go back

    def __init__(self) -> None:
        self.bots: set[int] = set()  # the seats that the bot plays
        self.on_confirmed: Callable[[], None] = lambda: None  # called after each tick of `confirmed`
        self.corrections = 0  # how often `sim` has been played again
        self.displaced: dict[Entity, Point] = {}  # for each thing that those have moved, the way back to where it was
        self.owed = 0.0  # the part of a tick that has passed since the last one was due

    def catch_up(self) -> None:
        """Takes in what has happened elsewhere. It is called on every frame, even while a turn is awaited."""
        return

    def is_ours(self, seat: int) -> bool:
        """Whether the people at this screen are glad if that seat wins."""
        return seat not in self.bots

    @property
    def has_halted(self) -> bool:
        """It is certain that the game is over, or waits at a checkpoint."""
        return self.confirmed.has_halted

    def due(self, seconds: float) -> int:
        """Lets time pass, and returns how many ticks to play. After a stall, the game does not race to catch up."""
        owed = min(self.owed + seconds * self.sim.setup.mode.tick_rate, MOST_TICKS_AT_ONCE)
        ticks = int(owed + 1e-6)  # sums of seconds fall a hair short
        self.owed = owed - ticks
        return ticks

    @abstractmethod
    def play(self, people: Inputs) -> None:
        """Plays one tick of `sim`, with the input of the people at this screen."""

    @abstractmethod
    def take_cues(self, keys: KeyNames | None = None) -> tuple[list[Sound], list[Effect]]:
        """The sounds and effects that have come since the last call."""

    @abstractmethod
    def go_on(self) -> None:
        """Passes the checkpoint that the game waits at."""

    @property
    def checkpoint(self) -> int:
        """The tick of the last checkpoint that was passed."""
        return self.history.checkpoint if self.history else 0

    @property
    def viewer(self) -> int | None:
        """The player whose own view this screen shows. It is None if people share the screen."""
        mode = self.sim.setup.mode
        people = [seat for seat in mode.viewers if seat not in self.bots]
        return people[0] if len(people) == 1 else None


class LocalDriver(Driver):
    """All the players are at this screen, so each tick is confirmed at once."""

    history: History

    def __init__(self, history: History, bots: Iterable[int] | None = None) -> None:
        """Unless `bots` says otherwise, a mode's bot has every seat but the first."""
        super().__init__()
        mode = history.sim.setup.mode
        self.bots = set(mode.seats if mode.bot else ()) & set(mode.seats[1:] if bots is None else bots)
        self.history, self.recording = history, history.recording
        self.sim = self.confirmed = history.sim
        self._has_cues = False

    @staticmethod
    def starting(setup: Setup, bots: Iterable[int] | None = None) -> "LocalDriver":
        return LocalDriver(History(Simulation(setup)), bots)

    def play(self, people: Inputs) -> None:
        self.history.play(self.sim.with_bots(people, self.bots))
        self._has_cues = True
        self.on_confirmed()

    def take_cues(self, keys: KeyNames | None = None) -> tuple[list[Sound], list[Effect]]:
        has_cues, self._has_cues = self._has_cues, False
        return (self.sim.heard(), list(self.sim.effects(keys))) if has_cues else ([], [])

    def go_on(self) -> None:
        self.history.go_on()
