"""What players can change."""

from dataclasses import dataclass

from engine import setting


@dataclass(frozen=True)
class Settings:
    goblin_rest: int = setting(3, "Goblins rest once in this many turns. At 0 they never do.")
