"""How balls come into play, and how the first ball of each life waits to be served."""

from dataclasses import dataclass

from engine import (
    Animated,
    Controls,
    Entity,
    Grid,
    GridCell,
    Held,
    Layer,
    LifeStarted,
    Phase,
    Plugin,
    Position,
    Sprite,
    Velocity,
    World,
    map_error,
    play_sound,
)
from games.bricks.ball import Ball, speed_of, turn
from games.bricks.brick import Brick
from games.bricks.pace import usual_speed
from games.bricks.paddle import Paddle

plugin = Plugin("serving")
waiting = Plugin("waiting")

SLANTS = (1764, 7002)  # in ten-thousandths, the tangents of half of 20 and of 70 degrees
WAIT = 120
MARKER_DISTANCES = (14, 25, 36, 47, 58)


@dataclass(frozen=True, slots=True)
class Thrown:
    """The game has put a ball into play."""

    ball: Entity


@dataclass(slots=True)
class Waiting:
    """Marks a ball that is held still until the serve. The ball keeps the Velocity that it will leave with."""

    place: Position
    way: tuple[float, float]
    ticks: int = WAIT


@dataclass(slots=True)
class Marker:
    """One dot of the line that shows where a waiting ball will go."""

    ball: Entity


def throw_ball(world: World, start: Position) -> Entity:
    """A new ball at the usual speed, heading down to the left or the right."""
    velocity = Velocity(0, usual_speed(world))
    turn(velocity, world.random.choice((-1, 1)) * world.random.between(*SLANTS) / 10_000)
    ball = world.spawn("ball", start, velocity)
    world.send(Thrown(ball))
    return ball


@plugin.on(LifeStarted)
def serve(world: World, _: LifeStarted) -> None:
    refuse_strays(world)
    grid = world[Grid]
    lowest = max((at.y for _brick, (_kind, at) in world.query(Brick, Position)), default=0)
    throw_ball(world, Position(grid.width / 2, max(grid.height / 2, lowest + grid.cell_height)))


def refuse_strays(world: World) -> None:
    for kind in (Ball, Paddle):
        if stray := world.first(kind, GridCell):
            raise map_error(
                world.get(stray, GridCell), "A map holds bricks only. The game adds the paddle and the ball."
            )


@waiting.on(LifeStarted)
def begin_wait(world: World, _: LifeStarted) -> None:
    for ball, _parts in world.query(Ball, Position, Velocity):
        hold(world, ball, WAIT)


def hold(world: World, ball: Entity, ticks: int) -> None:
    """Makes a ball wait for the serve, for so many ticks at most, and shows where it will go."""
    at, velocity = world.get(ball, Position), world.get(ball, Velocity)
    world.add(ball, Waiting(at, _way(velocity), ticks), Held())
    for number, distance in enumerate(MARKER_DISTANCES):
        flight = distance / speed_of(velocity)
        dot = Position(at.x + velocity.x * flight, at.y + velocity.y * flight)
        # Each dot is a frame behind the last, so a pulse runs away from the ball.
        world.spawn(Marker(ball), dot, Sprite("marker", Layer.SCENERY, frame=-number), Animated(5))


def _way(velocity: Velocity) -> tuple[float, float]:
    """The velocity's direction alone, so that changing speed with a number key does not count as steering the ball."""
    speed = speed_of(velocity) or 1
    return round(velocity.x / speed, 6), round(velocity.y / speed, 6)


@waiting.system(Phase.INPUT, needs=Waiting)
def end_wait(world: World) -> None:
    """Releases a waiting ball when its time is up, the player serves, or other code has moved or steered the ball."""
    for ball, (wait, at, velocity) in world.query(Waiting, Position, Velocity):
        wait.ticks -= 1
        if wait.ticks < 0 or "serve" in world[Controls].held or (at, _way(velocity)) != (wait.place, wait.way):
            world.remove(ball, Waiting)
            world.remove(ball, Held)
            play_sound(world, "serve")


@waiting.system(Phase.INPUT, needs=Marker)
def clear_markers(world: World) -> None:
    for dot, (marker,) in world.query(Marker):
        if not world.has(marker.ball, Waiting):
            world.despawn(dot)
