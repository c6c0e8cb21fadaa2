"""What players can change."""

from dataclasses import dataclass

from engine import setting


@dataclass(frozen=True)
class Settings:
    goblin_rest: int = setting(
        3,
        "Goblins stand still on this turn, and on each multiple of it. At 0 they never do.",
        label="Goblins rest on turn",
    )
