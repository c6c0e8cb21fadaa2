"""The paddle, steered by the keys or the pointer."""

from dataclasses import dataclass
from math import sqrt

from engine import (
    Bounced,
    Collider,
    Controls,
    Grid,
    Lasts,
    Layer,
    LevelStarted,
    Phase,
    Player,
    Plugin,
    Position,
    Solid,
    Sprite,
    Velocity,
    World,
    clamp,
    play_sound,
    sign,
)
from games.bricks.ball import Ball, speed_of

plugin = Plugin("paddle")
aiming = Plugin("aiming paddle")

ALTITUDE = 20
POINTER_SPEED = 14
KEY_SPEED = 7
KEY_ACCELERATION = 1.75  # so that a tap is a small step
FLAT_MIDDLE = 1 / 6  # the share of the paddle's width, at its middle, that gives a plain bounce
WIDEST_AIM = 0.85  # the sine of 58 degrees from the vertical


@dataclass(slots=True)
class Paddle:
    pass


plugin.prefab(
    "paddle",
    Paddle(),
    Player(),
    Sprite("paddle", Layer.PLAYER),
    Position(),
    Collider(48, 8),
    Solid(platform=True),
    Lasts.LEVEL,
)


@plugin.on(LevelStarted)
def place_paddle(world: World, _: LevelStarted) -> None:
    grid = world[Grid]
    world.spawn("paddle", Position(grid.width / 2, grid.height - ALTITUDE))


@plugin.system(Phase.INPUT)
def steer(world: World) -> None:
    controls, grid = world[Controls], world[Grid]
    for _, (_, at, size) in world.query(Paddle, Position, Collider):
        if controls.pointer and controls.pointer_used_last:
            x = clamp(controls.pointer[0], at.x - POINTER_SPEED, at.x + POINTER_SPEED)
        else:
            x = at.x + _push(controls, "right") - _push(controls, "left")
        at.x = clamp(x, size.width / 2, grid.width - size.width / 2)


def _push(controls: Controls, action: str) -> float:
    return min((controls.held[action] + 1) * KEY_ACCELERATION, KEY_SPEED) if action in controls.held else 0


@plugin.on(Bounced, Ball, Paddle)
def sound_the_paddle(world: World, _: Bounced) -> None:
    play_sound(world, "paddle")


@aiming.on(Bounced, Ball, Paddle)
def aim(world: World, bounced: Bounced) -> None:
    assert bounced.off is not None
    offset = world.get(bounced.entity, Position).x - world.get(bounced.off, Position).x
    velocity = world.get(bounced.entity, Velocity)
    velocity.x, velocity.y = aimed(velocity, offset / (world.get(bounced.off, Collider).width / 2))


def aimed(velocity: Velocity, place: float) -> tuple[float, float]:
    """The ball's velocity after it hits the paddle at `place`, which runs from -1 (left end) to 1 (right end)."""
    pull = clamp((abs(place) - FLAT_MIDDLE) / (1 - FLAT_MIDDLE), 0, 1)
    if not pull:
        return velocity.x, -abs(velocity.y)
    speed = speed_of(velocity)
    widest = sign(place) * max(WIDEST_AIM * speed, sign(place) * velocity.x)
    x = velocity.x + (widest - velocity.x) * pull
    return x, -sqrt(max(speed * speed - x * x, 0))
