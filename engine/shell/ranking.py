"""Which games count, and a game's one entry among the high scores."""

from datetime import date

from engine.game.setup import Setup
from engine.loader.discovery import is_installed
from engine.sim.simulation import Simulation
from engine.systems.outcome import Progress
from engine.userdata import Scores, Table


def table_of(setup: Setup, day: date | None = None) -> Table:
    """With a day, it is that of the daily game."""
    difficulty = setup.difficulty if setup.mode.has_difficulties and not day else "normal"
    return Table(setup.game.name, setup.mode.name, difficulty, day.isoformat() if day else "")


def is_unchanged(setup: Setup) -> bool:
    """Is it an installed game as it ships: no mod, no level of the user's, and no changed setting?"""
    options = setup.mode.options
    changed = any(value != options[name].defaults[setup.difficulty] for name, value in setup.settings.items())
    return is_installed(setup.game) and not (setup.mods or setup.own_levels or changed)


def level_key(setup: Setup, number: int) -> tuple[str, str]:
    """By name, so that it stays solved if levels are added before it."""
    return setup.game.name, setup.level(number).name or str(number)


def solved_levels(scores: Scores, setup: Setup) -> set[int]:
    return {number for number in range(1, setup.last_level + 1) if level_key(setup, number) in scores.solved}


class Standing:
    """The best score that one game has fairly reached. It is saved whenever it might otherwise be lost."""

    def __init__(self, scores: Scores, sim: Simulation, day: date | None, *, counts: bool) -> None:
        self._scores, self._sim, self.table = scores, sim, table_of(sim.setup, day)
        self._counts = counts and sim.setup.mode.score != "hidden"
        self._fair = (0, 1)  # a score, and its level
        self._saved = 0
        self.entry: int | None = None
        self.rewound = self.rewound_at_checkpoint = False

    @property
    def is_fair(self) -> bool:
        """The score can still rise in the table."""
        return self._counts and not self.rewound and self._sim.world[Progress].ranked

    @property
    def score(self) -> int:
        return self._fair[0]

    @property
    def best(self) -> int | None:
        """The score to beat, which is this game's own once it is ahead."""
        entries = self._scores.best(self.table) if self._counts else []
        return max(entries[0].score, self.score) if entries else None

    @property
    def place(self) -> int | None:
        best = [each.id for each in self._scores.best(self.table)]
        return best.index(self.entry) + 1 if self.entry in best else None

    def note(self) -> None:
        """Call it after each tick, so that a game which becomes unranked keeps what it had."""
        if self.is_fair:
            self._fair = max(self._fair, (self._sim.score, self._sim.level))

    def save(self, initials: str) -> None:
        self.note()
        (score, level), saved, self._saved = self._fair, self._saved, self._fair[0]
        if score > saved and self.entry:
            self._scores.improve(self.entry, score, level)
        elif score > saved and self._scores.place_for(self.table, score):
            self.entry = self._scores.add(self.table, score, level, initials)
