"""Points."""

from dataclasses import dataclass

from engine.ecs import Clock, Plugin, Stage, World
from engine.systems.cues import show_text
from engine.systems.damage import Destroyed
from engine.systems.space import Position

plugin = Plugin("scoring")


@dataclass(slots=True)
class Score:
    points: int = 0


@dataclass(slots=True)
class Bounty:
    """What destroying it is worth. If `shown`, the figure appears where it was."""

    points: int
    shown: bool = False


@dataclass(frozen=True, slots=True)
class Scored:
    points: int
    total: int


plugin.resource(Score())


def award(world: World, points: int) -> None:
    if world[Clock].stage is not Stage.OVER:
        world[Score].points += points
        world.send(Scored(points, world[Score].points))


@plugin.on(Destroyed, Bounty)
def pay_bounty(world: World, destroyed: Destroyed) -> None:
    bounty = world.get(destroyed.entity, Bounty)
    award(world, bounty.points)
    if bounty.shown:
        show_text(world, str(bounty.points), world.get(destroyed.entity, Position))
