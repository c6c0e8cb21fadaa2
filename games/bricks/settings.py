"""What players can change."""

from dataclasses import dataclass

from engine import setting


@dataclass(frozen=True)
class Settings:
    speed: int = setting(3, "The ball's base speed. The number keys change it in play.", between=(1, 9), easy=1, hard=5)
    endless_balls: bool = setting(False, "A lost ball is always replaced. The game sets no high score.")
