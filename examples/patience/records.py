"""The statistics, which are kept from one deal to the next."""

from dataclasses import dataclass

import engine as pf


@dataclass
class Records:
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    fewest_moves: int | None = None
    is_under_way: bool = False  # the latest deal was begun, and has not been won
    draw: int = 1  # the kind of deal that the player chose last

    def note_move(self) -> None:
        if not self.is_under_way:
            self.played += 1
            self.is_under_way = True

    def note_win(self, moves: int) -> None:
        self.won += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        self.fewest_moves = min(self.fewest_moves or moves, moves)
        self.is_under_way = False

    def summary(self) -> str:
        lines = [f"Won {self.won} of {self.played}", f"Streak {self.streak}, best {self.best_streak}"]
        if self.fewest_moves:
            lines.append(f"Fewest moves {self.fewest_moves}")
        return "\n".join(lines)


plugin = pf.Plugin("records")
plugin.saved(Records())


@plugin.on(pf.GameStarted)
def break_streak(world: pf.World, _: pf.GameStarted) -> None:
    """Giving a deal up ends the streak."""
    records = world[Records]
    if records.is_under_way:
        records.streak, records.is_under_way = 0, False
