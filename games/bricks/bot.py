"""The Bricks bot. It uses only what a person can see, and plays with the pointer and the serve button."""

from collections.abc import Mapping
from typing import NamedTuple

from engine import Clock, Collider, Grid, Input, Position, Velocity, World, clamp, sign
from games.bricks.ball import Ball, speed_of
from games.bricks.brick import Breakable, Brick
from games.bricks.paddle import Paddle, aimed
from games.bricks.serving import Waiting

LAST_MOMENT = 3  # ticks before a landing at which the bot aims; tracing shots is slow, and the paddle needs no more
PLACES = 14  # how many points along the paddle the bot tries a shot from
STRIDE = 4  # pixels that a traced shot moves in each step
SIGHT = 250  # the most strides for which a shot is traced
FEW_BRICKS = 20
LATENESS = 7  # how many pixels below the top of the paddle a late catch is made
ASIDE = 26  # pixels between the ball and the paddle's end before a late catch; the paddle covers them in two ticks


class Landing(NamedTuple):
    """When, where and how a ball will come down to the paddle, if it meets no brick."""

    ticks: float
    at: Position
    velocity: Velocity
    radius: float


def play_arcade(world: World) -> Input:
    """Keeps the paddle under the next ball to land, and at the last moment shifts it to aim the best shot."""
    if not (landing := next_landing(world)):
        return Input()
    x = best_stand(world, landing) if landing.ticks <= LAST_MOMENT else landing.at.x
    return Input(pressed=("serve",) if world.count(Waiting) else (), pointer=(x, landing.at.y))


def play_classic(world: World) -> Input:
    """Keeps the paddle under the ball, and sometimes catches the ball late when few bricks are left.

    The classic paddle cannot aim, so the ball could miss the last bricks for ever. A late catch, with the paddle's
    side, shifts the ball's path.
    """
    late = world.count(Breakable) <= FEW_BRICKS and world[Clock].tick // 600 % 2
    if not (landing := next_landing(world, below=LATENESS if late else 0)):
        return Input()
    x = landing.at.x
    if late and landing.ticks > 2:  # wait to one side, and slide in once the ball is below the paddle's top
        x += sign(world[Grid].width / 2 - x) * (world.single(Paddle, Collider).width / 2 + ASIDE)
    return Input(pointer=(x, landing.at.y))


def next_landing(world: World, below: float = 0) -> Landing | None:
    paddle, depth = world.single(Paddle, Position), world.single(Paddle, Collider).height
    landings = []
    for _, (_, at, velocity, size) in world.query(Ball, Position, Velocity, Collider):
        radius = size.width / 2
        y = paddle.y - depth / 2 - radius + below
        if velocity.y and at.y < y + depth + size.height:
            fall = max(y - at.y, 0) if velocity.y > 0 else at.y + y - 2 * radius
            ticks = fall / abs(velocity.y)
            # The side edges act as mirrors: extend the path straight on, then fold its end back into the playfield.
            span = world[Grid].width - size.width
            folds, along = divmod(at.x - radius + velocity.x * ticks, span)
            x, dx = (span - along, -velocity.x) if folds % 2 else (along, velocity.x)
            landings.append(Landing(ticks, Position(x + radius, y), Velocity(dx, velocity.y), radius))
    return min(landings, key=lambda landing: landing.ticks, default=None)


def best_stand(world: World, landing: Landing) -> float:
    grid, half = world[Grid], world.single(Paddle, Collider).width / 2
    bricks = {grid.cell_at(at).pair: world.has(brick, Breakable) for brick, (_, at) in world.query(Brick, Position)}
    # The points tried on the paddle shift over time, so that the bot does not repeat a misjudged shot for ever.
    drift = world[Clock].tick // 100 * 0.618 % 1
    places = (2 * (number + drift) / PLACES - 1 for number in range(PLACES))
    stands = [clamp(landing.at.x - place * half, half, grid.width - half) for place in places]
    stands = stands[(shift := int(drift * PLACES)) :] + stands[:shift]  # varies the choice when no shot hits

    def delay(stand: float) -> int:
        shot = Velocity(*aimed(landing.velocity, (landing.at.x - stand) / half))
        return _strides_to_a_hit(grid, bricks, landing, shot)

    return min(stands, key=delay)


def _strides_to_a_hit(grid: Grid, bricks: Mapping[tuple[int, int], bool], landing: Landing, shot: Velocity) -> int:
    """Counts the strides until a shot hits a breakable brick, or returns SIGHT if it hits none.

    The trace is rough, and bounces off edges and steel. `bricks` maps each brick's cell to whether the brick breaks.
    """
    x, y, stride = landing.at.x, landing.at.y, STRIDE / speed_of(shot)
    dx, dy, width, height = shot.x * stride, shot.y * stride, grid.cell_width, grid.cell_height
    for strides in range(SIGHT):
        col, row = (
            int((x + sign(dx) * landing.radius + dx / 2) // width),
            int((y + sign(dy) * landing.radius + dy / 2) // height),
        )
        beside, ahead = bricks.get((col, int(y // height))), bricks.get((int(x // width), row))
        if beside or ahead:
            return strides
        if beside is not None or not 0 <= col < grid.cols:
            dx = -dx
        if ahead is not None or row < 0:
            dy = -dy
        x, y = x + dx, y + dy
        if y > landing.at.y:
            break
    return SIGHT
