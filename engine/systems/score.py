"""Points."""

from dataclasses import dataclass, field
from math import prod

from engine.ecs import Clock, Stage, Validated, World, whole_number
from engine.input.controls import Controls
from engine.input.players import require_player
from engine.plugin import Plugin
from engine.space.position import Position
from engine.systems.cues import show_text
from engine.systems.damage import Destroyed

plugin = Plugin("engine scoring")


@dataclass(slots=True)
class Score(Validated):
    """`points` are the first player's, or those that all share."""

    points: int = 0
    others: list[int] = field(default_factory=list, kw_only=True)  # from the second player on, unless they share

    def of(self, player: int) -> int:
        return (
            [self.points, *self.others][require_player(player, len(self.others) + 1) - 1]
            if self.others
            else self.points
        )


@dataclass(slots=True)
class Bounty(Validated):
    """The points for destroying the entity. If `shown`, the figure appears where it was."""

    points: int
    shown: bool = False
    multiplied: bool = field(default=True, kw_only=True)  # by any Multiplier


@dataclass(slots=True)
class Multiplier(Validated):
    """While an entity has this, bounties are worth so many times more: that `player`'s, or else everyone's."""

    factor: float
    player: int | None = None


@dataclass(frozen=True, slots=True)
class Scored:
    points: int
    total: int
    player: int = 1


def award(world: World, points: int, player: int = 1) -> None:
    points = whole_number(points, "The points of an award")
    score, player = world[Score], require_player(player, world[Controls].players)
    if world[Clock].stage is Stage.OVER:
        return
    if player > 1 and score.others:
        score.others[player - 2] += points
    else:
        score.points += points
    world.send(Scored(points, score.of(player), player))


def multiplier(world: World, player: int = 1) -> float:
    """All of a player's multipliers together."""
    return prod(each.factor for _, (each,) in world.query(Multiplier) if each.player in (None, player))


@plugin.on(Destroyed, Bounty)
def pay_bounty(world: World, destroyed: Destroyed) -> None:
    bounty = world.get(destroyed.entity, Bounty)
    points = round(bounty.points * multiplier(world, destroyed.player)) if bounty.multiplied else bounty.points
    award(world, points, destroyed.player)
    if bounty.shown and (at := world.maybe(destroyed.entity, Position)):
        show_text(world, points, at)
