"""What players can change."""

from dataclasses import dataclass

from engine import setting

_SPEED = "The ball's base speed. The number keys change it in play."


@dataclass(frozen=True)
class Settings:
    speed: int = setting(3, _SPEED, between=(1, 9), easy=1, hard=5)
    endless_balls: bool = setting(False, "A lost ball is always replaced.")


@dataclass(frozen=True)
class ClassicSettings(Settings):
    """The classic ball starts a little faster, because it does not speed up during a rally."""

    speed: int = setting(4, _SPEED, between=(1, 9), easy=2, hard=7)
