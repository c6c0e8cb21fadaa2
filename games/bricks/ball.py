"""The ball: how it is turned and sped up, and how it is lost. The engine handles its bounces."""

from dataclasses import dataclass
from math import sqrt

from engine import (
    Animated,
    Bounced,
    Bouncy,
    Collider,
    Entity,
    Grid,
    Heading,
    Phase,
    Plugin,
    Position,
    Sprite,
    Velocity,
    World,
    lose_life,
    new_round,
    play_sound,
    show_burst,
    show_effect,
    show_sparks,
)
from games.bricks.settings import Settings

plugin = Plugin("ball")


@dataclass(slots=True)
class Ball:
    pass


@dataclass(frozen=True, slots=True)
class BallLost:
    """A ball has left play. The ball is despawned, but handlers can still read its components."""

    ball: Entity


plugin.prefab(
    "ball", Ball(), Sprite("ball"), Animated(5), Position(), Velocity(), Collider(6, 6), Bouncy(open=(Heading.DOWN,))
)


def speed_of(velocity: Velocity) -> float:
    return sqrt(velocity.x * velocity.x + velocity.y * velocity.y)


def scale(velocity: Velocity, ratio: float) -> None:
    """Multiplies the speed. Every speed change is a ratio, so changes apply and undo in any order, on any ball."""
    velocity.x, velocity.y = velocity.x * ratio, velocity.y * ratio


def turn(velocity: Velocity, tangent: float) -> None:
    """Rotates the velocity clockwise. `tangent` is the tangent of half the angle, which avoids trigonometry."""
    square = tangent * tangent
    cosine, sine = (1 - square) / (1 + square), 2 * tangent / (1 + square)
    velocity.x, velocity.y = velocity.x * cosine - velocity.y * sine, velocity.x * sine + velocity.y * cosine


def lose_ball(world: World, ball: Entity) -> None:
    """Takes a ball out of play. Losing the last ball in play costs a life."""
    with world.as_one_step():
        world.despawn(ball)
        world.send(BallLost(ball))
        world.deliver()


@plugin.on(Bounced, Ball)
def sound_the_edges(world: World, bounced: Bounced) -> None:
    if bounced.off is None:
        play_sound(world, "edge")


@plugin.system(Phase.JUDGE)
def drop_fallen_balls(world: World) -> None:
    bottom = world[Grid].height
    for ball, (_, at, size) in world.query(Ball, Position, Collider):
        if at.y - size.height / 2 >= bottom:
            lose_ball(world, ball)


@plugin.on(BallLost)
def spend_a_life(world: World, lost: BallLost) -> None:
    at = world.get(lost.ball, Position)
    at = Position(at.x, min(at.y, world[Grid].height - 8))  # keeps the splash on the screen
    if world.count(Ball):
        show_effect(world, "splash", at, seconds=0.45)
        show_sparks(world, "splash", at, count=14)
        play_sound(world, "drop")
        return
    show_burst(world, "splash", at, sound="death", seconds=0.45)
    if world[Settings].endless_balls:
        new_round(world)
    else:
        lose_life(world, "The last ball is lost.")
