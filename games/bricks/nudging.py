"""Keeps balls from getting stuck: a ball may not fly almost horizontally, or repeat one loop for ever."""

from dataclasses import dataclass
from math import sqrt

from engine import Bounced, Phase, Plugin, Position, Velocity, World, play_sound, show_effect, sign
from games.bricks.ball import Ball, speed_of, turn
from games.bricks.brick import Breakable
from games.bricks.paddle import Paddle
from games.bricks.serving import Waiting

plugin = Plugin("nudging")
steepening = Plugin("steepening")

FLATTEST = 0.259  # just over the sine of 15 degrees
PATIENCE = 600
NUDGES = (60, 180)  # in thousandths, the tangents of half of 7 and of 20 degrees


@dataclass(slots=True)
class Idle:
    """The ticks since a ball touched the paddle or a breakable brick, or was nudged."""

    ticks: int = 0


plugin.amend("ball", Idle())


@plugin.on(Bounced, Idle, Paddle)
@plugin.on(Bounced, Idle, Breakable)
def note_progress(world: World, bounced: Bounced) -> None:
    world.get(bounced.entity, Idle).ticks = 0


@plugin.system(Phase.THINK)
def nudge(world: World) -> None:
    for _, (idle, at, velocity) in world.query(Idle, Position, Velocity, without=(Waiting,)):
        idle.ticks += 1
        if idle.ticks > PATIENCE:
            idle.ticks = 0
            # Turn toward the nearest diagonal, which leaves room for the whole turn before horizontal or vertical.
            way = sign(velocity.x * velocity.y * (abs(velocity.x) - abs(velocity.y))) or world.random.choice((-1, 1))
            turn(velocity, way * world.random.between(*NUDGES) / 1000)
            show_effect(world, "spark", at)
            play_sound(world, "nudge")


@steepening.system(Phase.JUDGE)
def steepen(world: World) -> None:
    for _, (_, velocity) in world.query(Ball, Velocity):
        speed = speed_of(velocity)
        if abs(velocity.y) < speed * FLATTEST:
            velocity.x = sign(velocity.x) * speed * sqrt(1 - FLATTEST * FLATTEST)
            velocity.y = (sign(velocity.y) or 1) * speed * FLATTEST
