"""How hard the game has become. The 1981 rules go by the score, and a rush goes by the clock."""

from dataclasses import dataclass

from engine import Clock, Score, World


@dataclass(frozen=True, slots=True)
class Rising:
    """While an entity has this, the heat goes by the clock."""

    per_tick: int


def heat(world: World) -> int:
    """The figure that stands for the score in each rule like "from 60,000 points, fleas are faster"."""
    for _, (rising,) in world.query(Rising):
        return rising.per_tick * world[Clock].tick
    return world[Score].points
