"""The bot for the `pickups` mode. It saves the ball first, and goes after pickups in the time that is left."""

from collections.abc import Iterator

from engine import Clock, Collider, Grid, Input, Position, Velocity, World, cast, clamp
from games.bricks.ball import Ball
from games.bricks.bot import LAST_MOMENT, best_stand, next_landing
from games.bricks.brick import Brick
from games.bricks.paddle import POINTER_SPEED, Paddle
from games.bricks.pickups.effects import SECOND
from games.bricks.pickups.paddle_pickups import Ghostly, Gun
from games.bricks.pickups.pickup import Pickup
from games.bricks.pickups.skipping import Demolition
from games.bricks.serving import Waiting

PATIENCE = 10 * SECOND  # with no brick broken, after which it skips if it may
FORESIGHT = 25  # ticks; a pickup or a bounce that is further off can wait
SPARE = 6  # ticks that it keeps in hand to get back under the ball


def play(world: World) -> Input:
    paddle, landing, tick = world.single(Paddle, Position), next_landing(world), world[Clock].tick
    if not landing:
        x = _among_pickups(world, paddle.x, world[Grid].width)
    elif landing.ticks <= LAST_MOMENT:
        x = best_stand(world, landing)
    else:
        ticks, home = min([(landing.ticks, landing.at.x), *_rebounds(world, landing.at.y)])
        x = _among_pickups(world, home, max(ticks - SPARE, 0) * POINTER_SPEED)
    if world.count(Ghostly):
        half = world.single(Paddle, Collider).width / 2
        x = clamp(x, half + 1, world[Grid].width - half - 1) + tick % 2 - 0.5  # so that it never stands still
    work = world[Demolition]
    if work.may_skip and work.idle >= PATIENCE:
        return Input(pressed=("skip",))
    return Input(pressed=("serve",) if world.count(Waiting) or world.count(Gun) else (), pointer=(x, paddle.y))


def _rebounds(world: World, line: float) -> Iterator[tuple[float, float]]:
    """For each ball that is about to meet a brick: the fewest ticks in which it could be down at a line, and its x.

    Under a low wall there is no time to run to a ball after its bounce, so the bot stays beneath it.
    """
    for _, (_, at, size, velocity) in world.query(Ball, Position, Collider, Velocity, without=(Waiting,)):
        if velocity.y and (hit := cast(world, at, size, velocity.x * FORESIGHT, velocity.y * FORESIGHT, Brick)):
            ticks = hit.fraction * FORESIGHT
            yield ticks + (line - at.y - velocity.y * ticks) / abs(velocity.y), at.x + velocity.x * ticks


def _among_pickups(world: World, home: float, leash: float) -> float:
    """The place within `leash` of `home` that catches the most good pickups, and the fewest bad, of those near."""
    paddle, half = world.single(Paddle, Position), world.single(Paddle, Collider).width / 2
    near = [
        (pickup, at, half + size.width / 2)
        for _, (pickup, at, size, velocity) in world.query(Pickup, Position, Collider, Velocity)
        if -size.height < paddle.y - at.y < FORESIGHT * velocity.y
    ]
    places = [home, *(at.x + side * (reach + 4) for _, at, reach in near for side in (0, -1, 1))]

    def worth(x: float) -> tuple[int, float]:
        x = clamp(x, half, world[Grid].width - half)
        return sum(1 if pickup.good else -2 for pickup, at, reach in near if abs(at.x - x) < reach), -abs(x - home)

    return max((x for x in places if abs(x - home) <= leash), key=worth)
