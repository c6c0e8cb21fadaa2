"""Which games count for high scores and solved levels, and the one entry that a game gets among the scores."""

from datetime import date
from itertools import takewhile

from engine.game.settings import DIFFICULTIES
from engine.game.setup import Setup
from engine.loader.discovery import is_installed
from engine.shell.medals import shipped_challenge, why_no_medal
from engine.sim.simulation import Simulation
from engine.systems.outcome import Progress
from engine.userdata import Scores, Table


def table_of(setup: Setup, day: date | None = None) -> Table:
    """The high-score table of a setup, or of that day's daily game if a day is given."""
    difficulty = setup.difficulty if setup.mode.has_difficulties and not day else "normal"
    return Table(setup.game.name, setup.mode.name, difficulty, day.isoformat() if day else "")


def why_unranked(setup: Setup) -> str:
    """How the setup differs from an installed game as it ships, in words for the player. Empty if it does not."""
    options = setup.mode.options
    if not is_installed(setup.game):
        return "it is not installed"
    if shipped_challenge(setup):
        return why_no_medal(setup)
    if setup.mods:
        return "it has a mod"
    if setup.own_levels:
        return "it is a custom level"
    if any(value != options[name].defaults[setup.difficulty] for name, value in setup.settings.items()):
        return "an option is changed"
    return ""


def keeps_records(setup: Setup) -> bool:
    """Whether the mode has high scores or solved levels to keep."""
    return setup.mode.score != "hidden" or setup.flow.checkpoints


def unranked_notice(setup: Setup) -> str:
    """What to tell the player about a game that does not count. Empty in a mode that keeps no records anyway."""
    if setup.referee and (reason := why_no_medal(setup)):
        return f"This game earns no medal: {reason}."
    if not (keeps_records(setup) or setup.referee):
        return ""
    reason = why_unranked(setup)
    return f"This game sets no record: {reason}." if reason else "This game sets no record."


def level_key(setup: Setup, number: int) -> tuple[str, str]:
    """The names of the game and the level. A name, unlike a number, survives the adding of earlier levels."""
    return setup.game.name, setup.level(number).name or str(number)


def _is_first_with(setup: Setup, number: int) -> bool:
    """Whether no earlier mode of the game has a level of this one's name."""
    earlier = takewhile(lambda mode: mode.name != setup.mode.name, setup.game.modes)
    names = (
        level.name or str(place)
        for mode in earlier
        if mode.flow.checkpoints
        for place, level in enumerate(mode.levels, 1)
    )
    return level_key(setup, number)[1] not in names


def note_solved(scores: Scores, setup: Setup, number: int) -> None:
    """The file's list of solved levels names no mode, so it serves the first. In any other, the results tell."""
    if _is_first_with(setup, number):
        scores.solve(*level_key(setup, number))


def is_solved(scores: Scores, setup: Setup, number: int) -> bool:
    game, level = level_key(setup, number)
    if (game, level) in scores.solved and _is_first_with(setup, number):
        return True
    return any((Table(game, setup.mode.name, each), level) in scores.results for each in DIFFICULTIES)


def solved_levels(scores: Scores, setup: Setup) -> set[int]:
    return {number for number in range(1, setup.last_level + 1) if is_solved(scores, setup, number)}


class Standing:
    """The best score that one game has reached without rewinding, and that score's entry in the high scores."""

    def __init__(self, scores: Scores, sim: Simulation, day: date | None, *, counts: bool) -> None:
        self._scores, self._sim, self.table = scores, sim, table_of(sim.setup, day)
        self._counts = counts and sim.setup.mode.score != "hidden" and not sim.setup.referee
        self.fair = (0, 1)  # the best score that counts, and the level where it was reached
        self.stored = 0  # the score that the table has
        self.entry: int | None = None
        self.rewound = self.rewound_at_checkpoint = False
        self.bot_helped = False  # the bot has played for a score that the people share

    @property
    def is_fair(self) -> bool:
        """Whether points gained from now on count for the high scores."""
        return self._counts and not (self.rewound or self.bot_helped) and self._sim.world[Progress].ranked

    @property
    def score(self) -> int:
        return self.fair[0]

    @property
    def best(self) -> int | None:
        """The table's top score, or this game's score if that is higher. None if the game has no table to show."""
        entries = self._scores.best(self.table) if self._counts else []
        return max(entries[0].score, self.score) if entries else None

    @property
    def place(self) -> int | None:
        best = [each.id for each in self._scores.best(self.table)]
        return best.index(self.entry) + 1 if self.entry in best else None

    def note(self) -> None:
        """Notes the score. Called after each tick, so that a game which becomes unranked keeps its earlier points."""
        if self.is_fair:
            self.fair = max(self.fair, (self._sim.score, self._sim.level))

    def save(self, initials: str) -> None:
        self.note()
        (score, level), saved, self.stored = self.fair, self.stored, self.fair[0]
        if self.entry and self.entry not in (each.id for each in self._scores.tables.get(self.table, ())):
            self.entry, saved = None, 0  # a continued run's entry is gone, as when its save came from another computer
        if score > saved and self.entry:
            self._scores.improve(self.entry, score, level)
        elif score > saved and self._scores.place_for(self.table, score):
            self.entry = self._scores.add(self.table, score, level, initials)
