"""The brick that slides along its row."""

from dataclasses import dataclass
from itertools import groupby

from engine import Animated, Collider, Grid, Phase, Plugin, Position, Static, Velocity, World, clearance, sign
from games.bricks.brick import breakable

plugin = Plugin("moving brick")


@dataclass(slots=True)
class Sliding:
    speed: float = 0.75


plugin.prefab("moving_brick", *breakable("moving_brick", "violet_shards"), Sliding(), Velocity(), Animated(12))
plugin.symbol("~", "moving_brick")
plugin.describe("moving_brick", "Slides to and fro along its row.", group="Bricks")


@plugin.system(Phase.THINK, needs=Sliding)
def slide(world: World) -> None:
    """Steers the sliding bricks, from left to right in each row, so that two never move into the same gap."""
    sliders = [parts for _, parts in world.query(Position, Collider, Velocity, Sliding)]
    sliders.sort(key=lambda parts: (parts[0].y, parts[0].x))
    for _, group in groupby(sliders, key=lambda parts: parts[0].y):
        row, left = list(group), 0.0
        rights = [*(at.x - size.width / 2 for at, size, _, _ in row[1:]), world[Grid].width]
        for (at, size, velocity, sliding), right in zip(row, rights, strict=True):
            sliding.speed = abs(velocity.x) or sliding.speed
            half, ahead = size.width / 2, (sign(velocity.x) or 1) * sliding.speed
            steps = (
                step
                for step in (ahead, -ahead)
                if left + half <= at.x + step <= right - half and clearance(world, at, size, step, 0, Static) == 1
            )
            velocity.x = next(steps, 0)
            left = at.x + velocity.x + half
