"""A level's goal, and what earns each medal."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from engine.ecs import is_number
from engine.errors import PlayfieldError

Medal = Literal["bronze", "silver", "gold"]
MEDALS: tuple[Medal, ...] = ("bronze", "silver", "gold")


@dataclass(frozen=True)
class Challenge:
    """If gold is the highest figure, a medal is earned on the way. If it is the lowest, the level must be won."""

    goal: str  # in words for the player
    _: KW_ONLY
    measure: str = "score"  # or "seconds", "turns", "presses", or the label of a readout
    bronze: float
    silver: float
    gold: float
    limit: int = 0  # the seconds, or in a turn-based mode the turns, after which the game ends. 0 is no limit
    actions: tuple[str, ...] = ()  # those whose presses count, if not all

    def __post_init__(self) -> None:
        if not isinstance(self.goal, str) or not self.goal.strip():
            raise PlayfieldError("A challenge needs a goal, in words for the player.")
        figures = self.bronze, self.silver, self.gold
        if not all(map(is_number, figures)) or (self.silver - self.bronze) * (self.gold - self.silver) <= 0:
            raise PlayfieldError(f"A challenge's bronze, silver and gold must rise or fall in turn, unlike {figures}.")
        if type(self.limit) is not int or self.limit < 0:
            raise PlayfieldError(f"A challenge's limit is a whole number from 0 up, and not {self.limit!r}.")
        object.__setattr__(self, "goal", " ".join(self.goal.split()))
        object.__setattr__(self, "measure", str(self.measure).strip().lower())
        if self.actions and self.measure != "presses":
            raise PlayfieldError('A challenge takes actions only with measure = "presses".')

    @property
    def less_is_better(self) -> bool:
        return self.gold < self.bronze

    def medal_for(self, figure: float, *, won: bool) -> Medal | None:
        if self.less_is_better:
            return next((each for each in reversed(MEDALS) if won and figure <= getattr(self, each)), None)
        return next((each for each in reversed(MEDALS) if figure >= getattr(self, each)), None)

    def spell(self, figure: float) -> str:
        """Such as "41.5 seconds"."""
        number, unit = f"{figure:,.2f}".rstrip("0").rstrip("."), "points" if self.measure == "score" else self.measure
        return f"{number} {unit}" if unit in ("points", "seconds", "turns", "presses") else f"{unit} {number}"

    @property
    def terms(self) -> str:
        """Such as "Bronze: 60 seconds. Silver: 50 seconds. Gold: 40 seconds."."""
        return " ".join(f"{each.title()}: {self.spell(getattr(self, each))}." for each in MEDALS)
