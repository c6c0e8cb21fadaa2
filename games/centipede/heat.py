"""How hard the game has become. The 1981 rules go by the score, and a rush goes by the clock."""

from dataclasses import dataclass

from engine import Clock, PlayfieldError, Plugin, Score, World

plugin = Plugin("heat")


@dataclass(frozen=True, slots=True)
class Heat:
    per_point: int = 1
    per_tick: int = 0


plugin.resource(Heat())


def heat(world: World) -> int:
    """The figure that stands for the score in each rule like "from 60,000 points, fleas are faster"."""
    try:
        rate = world[Heat]
    except PlayfieldError:  # a test runs one system on an empty world
        rate = Heat()
    return rate.per_point * world[Score].points + rate.per_tick * world[Clock].tick
