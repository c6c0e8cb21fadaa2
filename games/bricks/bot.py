"""A player that sees what a person sees, and has the pointer and the serve button."""

from collections.abc import Mapping
from typing import NamedTuple

from engine import Clock, Collider, Grid, Input, Position, Velocity, World, clamp, sign
from games.bricks.ball import Ball, speed_of
from games.bricks.brick import Breakable, Brick
from games.bricks.paddle import Paddle, aimed
from games.bricks.serving import Waiting

LAST_MOMENT = 3  # ticks before a landing; tracing shots is dear, and the paddle needs no longer
PLACES = 14  # on the paddle, that it tries
STRIDE = 4  # pixels
SIGHT = 250  # strides
FEW_BRICKS = 20
LATENESS = 7  # pixels below the top of the paddle
ASIDE = 26  # pixels; the paddle makes it up in two ticks


class Landing(NamedTuple):
    """When, where and how a ball will come down to the paddle, if it meets no brick."""

    ticks: float
    at: Position
    velocity: Velocity
    radius: float


def play_arcade(world: World) -> Input:
    """Stands under the next ball, and at the last moment offers it the part of the paddle that aims best."""
    if not (landing := _next_landing(world)):
        return Input()
    x = _best_stand(world, landing) if landing.ticks <= LAST_MOMENT else landing.at.x
    return Input(pressed=("serve",) if world.count(Waiting) else (), pointer=(x, landing.at.y))


def play_classic(world: World) -> Input:
    """This paddle cannot aim, so a ball may circle the last bricks for ever. A late catch shifts its path."""
    late = world.count(Breakable) <= FEW_BRICKS and world[Clock].tick // 600 % 2
    if not (landing := _next_landing(world, below=LATENESS if late else 0)):
        return Input()
    x = landing.at.x
    if late and landing.ticks > 2:  # stand aside, and slide in once it is below the paddle's top
        x += sign(world[Grid].width / 2 - x) * (world.single(Paddle, Collider).width / 2 + ASIDE)
    return Input(pointer=(x, landing.at.y))


def _next_landing(world: World, below: float = 0) -> Landing | None:
    paddle, depth = world.single(Paddle, Position), world.single(Paddle, Collider).height
    landings = []
    for _, (_, at, velocity, size) in world.query(Ball, Position, Velocity, Collider):
        radius = size.width / 2
        y = paddle.y - depth / 2 - radius + below
        if velocity.y and at.y < y + depth + size.height:
            fall = max(y - at.y, 0) if velocity.y > 0 else at.y + y - 2 * radius
            ticks = fall / abs(velocity.y)
            # Each edge is a mirror: fly straight on, and fold the result back into the playfield.
            span = world[Grid].width - size.width
            folds, along = divmod(at.x - radius + velocity.x * ticks, span)
            x, dx = (span - along, -velocity.x) if folds % 2 else (along, velocity.x)
            landings.append(Landing(ticks, Position(x + radius, y), Velocity(dx, velocity.y), radius))
    return min(landings, key=lambda landing: landing.ticks, default=None)


def _best_stand(world: World, landing: Landing) -> float:
    grid, half = world[Grid], world.single(Paddle, Collider).width / 2
    bricks = {grid.cell_at(at).pair: world.has(brick, Breakable) for brick, (_, at) in world.query(Brick, Position)}
    # The places drift with time, so a shot that it misjudges is not repeated for ever.
    drift = world[Clock].tick // 100 * 0.618 % 1
    places = (2 * (number + drift) / PLACES - 1 for number in range(PLACES))
    stands = [clamp(landing.at.x - place * half, half, grid.width - half) for place in places]
    stands = stands[(shift := int(drift * PLACES)) :] + stands[:shift]  # which also varies a shot in the dark

    def delay(stand: float) -> int:
        shot = Velocity(*aimed(landing.velocity, (landing.at.x - stand) / half))
        return _strides_to_a_hit(grid, bricks, landing, shot)

    return min(stands, key=delay)


def _strides_to_a_hit(grid: Grid, bricks: Mapping[tuple[int, int], bool], landing: Landing, shot: Velocity) -> int:
    """Traces a shot roughly, off the edges and steel. `bricks` says which cells hold one, and if it breaks."""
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
