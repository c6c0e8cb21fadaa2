"""The scorpion crosses the upper rows, and poisons the mushrooms in its way."""

from dataclasses import dataclass

from engine import (
    Animated,
    Bounty,
    Collided,
    Collider,
    Deadly,
    Fleeting,
    Grid,
    GridCell,
    Heading,
    Phase,
    Plugin,
    Position,
    Score,
    Sprite,
    Velocity,
    World,
    play_sound,
)
from games.centipede.field import SIDEWAYS, doorstep, pace, y_at
from games.centipede.flea import Flea
from games.centipede.missile import Shootable
from games.centipede.mushroom import Mushroom, Poisoned
from games.centipede.settings import Settings
from games.centipede.waves import Wave

plugin = Plugin("scorpion")


@dataclass(slots=True)
class Scorpion:
    pass


@dataclass(frozen=True, slots=True)
class ScorpionSeason:
    """When a mode's scorpions cross."""

    longest_chain: int = 10
    chance: float = 0.25


plugin.resource(ScorpionSeason())
plugin.prefab(
    "scorpion",
    Scorpion(),
    Sprite("scorpion"),
    Animated(6),
    GridCell(),
    Velocity(1, 0),
    Collider(14, 8),
    Shootable(),
    Deadly("A scorpion got you."),
    Bounty(1000, shown=True),
    Fleeting(),
)
plugin.symbol("s", "scorpion")


@plugin.system(Phase.THINK, every=256)
def release_scorpion(world: World) -> None:
    grid, season, dice = world[Grid], world[ScorpionSeason], world.random
    in_season = world[Settings].creatures and world[Wave].chain <= season.longest_chain
    if in_season and not world.count(Flea) and not world.count(Scorpion) and dice.chance(season.chance):
        heading = dice.choice(SIDEWAYS)
        speed = pace(world) * (2 if world[Score].points >= 20_000 and dice.chance(0.75) else 1)
        door = Position(doorstep(grid, heading), y_at(grid, dice.between(14, 29)))
        sprite = Sprite("scorpion", mirrored=heading is Heading.LEFT)
        world.spawn("scorpion", door, Velocity(heading.dx * speed, 0), sprite)
        play_sound(world, "scorpion")


@plugin.on(Collided, Scorpion, Mushroom)
def poison(world: World, touch: Collided) -> None:
    world.add(touch.second, Poisoned())
