"""The scorpion crosses the upper rows, and poisons the mushrooms in its way."""

from dataclasses import dataclass

from engine import (
    Animated,
    Bounty,
    Collided,
    Collider,
    Deadly,
    Entity,
    Fleeting,
    Grid,
    GridCell,
    Heading,
    Layer,
    LifeStarted,
    Phase,
    Plugin,
    Position,
    Sprite,
    Target,
    Velocity,
    World,
    play_sound,
    show_sparks,
)
from games.centipede.field import SIDEWAYS, doorstep, pace, row_at, y_at
from games.centipede.flea import Flea
from games.centipede.heat import heat
from games.centipede.missile import Shootable
from games.centipede.mushroom import Mushroom, Poisoned, free_cells, mushroom_at
from games.centipede.settings import Settings, TurnSettings
from games.centipede.turns import Step
from games.centipede.waves import Wave

plugin = Plugin("scorpion")
realtime = Plugin("real-time scorpion")
turns = Plugin("turn-based scorpion")
opening = Plugin("first scorpions")


@dataclass(slots=True)
class Scorpion:
    pass


@dataclass(frozen=True, slots=True)
class ScorpionSeason:
    """When a mode's scorpions cross."""

    longest_chain: int = 10
    chance: float = 0.25


realtime.resource(ScorpionSeason())
plugin.prefab(
    "scorpion", Scorpion(), Sprite("scorpion", Layer.TOP), GridCell(), Shootable(), Deadly("A scorpion got you.")
)
realtime.amend("scorpion", Velocity(1, 0), Collider(14, 8), Fleeting(), Animated(6), Bounty(1000, shown=True))
turns.amend("scorpion", Step(1, 0), Animated(1), Bounty(15), Target())
plugin.symbol("s", "scorpion")
plugin.describe("scorpion", "Crosses a row, and poisons the mushrooms on it.")


@realtime.system(Phase.THINK, every=256)
def release_scorpion(world: World) -> None:
    grid, season, dice = world[Grid], world[ScorpionSeason], world.random
    in_season = world[Settings].creatures and world[Wave].chain <= season.longest_chain
    if in_season and not world.count(Flea) and not world.count(Scorpion) and dice.chance(season.chance):
        heading = dice.choice(SIDEWAYS)
        speed = pace(world) * (2 if heat(world) >= 20_000 and dice.chance(0.75) else 1)
        door = Position(doorstep(grid, heading), y_at(grid, dice.between(14, 29)))
        sprite = Sprite("scorpion", Layer.TOP, mirrored=heading is Heading.LEFT)
        world.spawn("scorpion", door, Velocity(heading.dx * speed, 0), sprite)


@realtime.system(Phase.THINK, every=32, needs=Scorpion)  # 32 divides 256, so a scorpion rattles as it enters
@turns.system(Phase.THINK, every=10, needs=Scorpion)
def rattle(world: World) -> None:
    play_sound(world, "scorpion")


@realtime.on(Collided, Scorpion, Mushroom)
def poison(world: World, touch: Collided) -> None:
    _sting(world, touch.second)


def _sting(world: World, mushroom: Entity) -> None:
    if not world.has(mushroom, Poisoned):
        world.add(mushroom, Poisoned())
        show_sparks(world, "poisoned_mushroom", world.get(mushroom, Position), count=5)
        play_sound(world, "poison")


@opening.on(LifeStarted)
def place_scorpions(world: World, _: LifeStarted) -> None:
    grid, settings, dice = world[Grid], world[TurnSettings], world.random
    highest = max(row_at(grid, settings.range + 1), 1)
    rows = range(highest, min(highest + 6, grid.rows - 1))
    for cell in dice.sample(free_cells(world, rows), settings.scorpions * settings.creatures):
        way = dice.choice(SIDEWAYS)
        world.spawn("scorpion", cell, Step(way.dx, 0), Sprite("scorpion", Layer.TOP, mirrored=way is Heading.LEFT))


@turns.system(Phase.THINK)
def patrol(world: World) -> None:
    """Turns scorpions back at the edges.

    A scorpion that a map places beyond missile range also drops a row at each edge, or it could never be shot.
    """
    grid = world[Grid]
    for _, (_, cell, step, sprite) in world.query(Scorpion, GridCell, Step, Sprite):
        way = step.dx
        step.rebound(grid, cell)
        step.dy = int((step.dx != way or not way) and cell.row < row_at(grid, world[TurnSettings].range + 1))
        sprite.mirrored = step.dx < 0


@turns.system(Phase.COLLIDE)
def poison_underfoot(world: World) -> None:
    for _, (_, cell) in world.query(Scorpion, GridCell):
        if mushroom := mushroom_at(world, cell):
            _sting(world, mushroom)
