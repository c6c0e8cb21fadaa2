"""How fast balls go: a base speed that the player picks, and steps up from it as a rally goes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engine import Bounced, Controls, Destroyed, LifeStarted, Phase, Plugin, Progress, Velocity, World, play_sound
from games.bricks.ball import Ball, scale
from games.bricks.brick import Brick
from games.bricks.field import announce
from games.bricks.paddle import Paddle
from games.bricks.settings import Settings

plugin = Plugin("pace")
quickening = Plugin("quickening")

SPEED_ACTIONS = {f"speed_{number}": number for number in range(1, 10)}
HITS_A_STEP = 8
STEP = 0.08  # of the base speed
MOST_STEPS = 8


@dataclass(slots=True)
class Pace:
    chosen: int | None = None  # the speed picked with a number key, which overrides the setting
    hits: int = 0  # paddle hits plus broken bricks, in this life


plugin.resource(Pace())


def usual_speed(world: World) -> float:
    """The current speed of a ball that the game itself put into play, leaving aside any rush."""
    base = 2 + 0.5 * _speed_number(world)
    return base * (1 + STEP * min(world[Pace].hits // HITS_A_STEP, MOST_STEPS))


def _speed_number(world: World) -> int:
    return world[Pace].chosen or world[Settings].speed


@contextmanager
def _changing_pace(world: World) -> Iterator[Pace]:
    """Wraps a change to the Pace, and then scales every ball's speed by the ratio of new to old usual speed."""
    before = usual_speed(world)
    yield world[Pace]
    ratio = usual_speed(world) / before
    for _, (_, velocity) in world.query(Ball, Velocity):
        scale(velocity, ratio)


@plugin.system(Phase.THINK)
def choose_speed(world: World) -> None:
    for action in world[Controls].pressed:
        if (number := SPEED_ACTIONS.get(action)) and number != _speed_number(world):
            with _changing_pace(world) as pace:
                pace.chosen = number
            announce(world, f"Speed {number}: high score stops here" if world[Progress].ranked else f"Speed {number}")
            world[Progress].ranked = False
            play_sound(world, "speed")


@quickening.on(LifeStarted)
def start_slowly(world: World, _: LifeStarted) -> None:
    world[Pace].hits = 0


def count_hit(world: World, _: object) -> None:
    with _changing_pace(world) as pace:
        pace.hits += 1


quickening.on(Bounced, Ball, Paddle)(count_hit)
quickening.on(Destroyed, Brick)(count_hit)
