"""Balls start from the paddle, and one that waits rides along with it."""

from dataclasses import dataclass

from engine import (
    Collider,
    Entity,
    Grid,
    LevelStarted,
    LifeStarted,
    Phase,
    Plugin,
    Position,
    Velocity,
    World,
    clamp,
    direction,
)
from games.bricks.brick import Brick
from games.bricks.pace import usual_speed
from games.bricks.paddle import Paddle
from games.bricks.serving import Marker, Thrown, Waiting, refuse_strays

plugin = Plugin("launching")

SLANTS = (15, 45)  # degrees from the vertical
ROOMY = 144  # pixels between the wall and the paddle. With fewer, balls are slower in proportion
SLOWEST = 0.65  # of the usual speed


@dataclass(slots=True)
class Stride:
    """Where the paddle was when the tick began."""

    start: float = 0


@dataclass(slots=True)
class Headroom:
    """The part of the usual speed that balls have on this wall. A low wall leaves little time to see a ball coming."""

    ratio: float = 1


plugin.amend("paddle", Stride())
plugin.resource(Headroom())


@plugin.on(LevelStarted)
def measure_headroom(world: World, _: LevelStarted) -> None:
    lowest = max((at.y for _brick, (_kind, at) in world.query(Brick, Position)), default=0)
    room = world.single(Paddle, Position).y - lowest - world[Grid].cell_height
    world[Headroom].ratio = clamp(room / ROOMY, SLOWEST, 1)


def launch_ball(world: World) -> Entity:
    """A new ball on the middle of the paddle, heading up to the left or the right."""
    x, y = direction(-90 + world.random.choice((-1, 1)) * world.random.between(*SLANTS))
    speed = usual_speed(world) * world[Headroom].ratio
    ball = world.spawn("ball", Position(world.single(Paddle, Position).x, 0), Velocity(x * speed, y * speed))
    rest_on_paddle(world, ball)
    world.send(Thrown(ball))
    return ball


def rest_on_paddle(world: World, ball: Entity) -> None:
    gap = (world.single(Paddle, Collider).height + world.get(ball, Collider).height) / 2
    world.add(ball, Position(world.get(ball, Position).x, world.single(Paddle, Position).y - gap))


@plugin.on(LifeStarted)
def serve(world: World, _: LifeStarted) -> None:
    refuse_strays(world)
    launch_ball(world)
    note_the_paddles_place(world)


@plugin.system(Phase.JUDGE)
def note_the_paddles_place(world: World) -> None:
    for _, (stride, at) in world.query(Stride, Position):
        stride.start = at.x


@plugin.system(Phase.MOVE, needs=Waiting)
def carry_waiting_balls(world: World) -> None:
    paddle, half = world.single(Paddle, Position), world.single(Paddle, Collider).width / 2
    for ball, (wait, at, size) in world.query(Waiting, Position, Collider):
        reach = half - size.width / 2
        step = paddle.x + clamp(at.x - world.single(Paddle, Stride).start, -reach, reach) - at.x
        at.x += step
        wait.place = Position(at.x, at.y)
        for _, (marker, dot) in world.query(Marker, Position):
            if marker.ball == ball:
                dot.x += step
