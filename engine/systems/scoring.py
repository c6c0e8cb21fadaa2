"""Points."""

from dataclasses import dataclass

from engine.ecs import Clock, Stage, Validated, World, whole_number
from engine.plugin import Plugin
from engine.space.position import Position
from engine.systems.cues import show_text
from engine.systems.damage import Destroyed

plugin = Plugin("engine scoring")


@dataclass(slots=True)
class Score(Validated):
    points: int = 0


@dataclass(slots=True)
class Bounty(Validated):
    """What destroying it is worth. If `shown`, the figure appears where it was."""

    points: int
    shown: bool = False


@dataclass(frozen=True, slots=True)
class Scored:
    points: int
    total: int


def award(world: World, points: int) -> None:
    points = whole_number(points, "The points of an award")
    if world[Clock].stage is not Stage.OVER:
        world[Score].points += points
        world.send(Scored(points, world[Score].points))


@plugin.on(Destroyed, Bounty)
def pay_bounty(world: World, destroyed: Destroyed) -> None:
    bounty = world.get(destroyed.entity, Bounty)
    award(world, bounty.points)
    if bounty.shown and (at := world.maybe(destroyed.entity, Position)):
        show_text(world, bounty.points, at)
