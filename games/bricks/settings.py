"""What players can change."""

from dataclasses import dataclass
from functools import partial

from engine import setting

_speed = partial(
    setting, help="The ball's base speed. The number keys change it in play.", label="Ball speed", between=(1, 9)
)


@dataclass(frozen=True)
class Settings:
    speed: int = _speed(3, easy=1, hard=5)
    endless_balls: bool = setting(False, "A lost ball is always replaced.", label="Never run out of balls")


@dataclass(frozen=True)
class ClassicSettings(Settings):
    """The classic ball starts a little faster, because it does not speed up during a rally."""

    speed: int = _speed(4, easy=2, hard=7)


@dataclass(frozen=True)
class PickupsSettings(Settings):
    """The ball starts a little faster, because the playfield and the paddle are wider."""

    speed: int = _speed(4, easy=2, hard=6)
