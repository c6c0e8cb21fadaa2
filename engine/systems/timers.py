"""What happens after so many ticks."""

from dataclasses import dataclass, is_dataclass
from typing import Annotated

from engine.ecs import ANY_OVERLAY, Need, Phase, Stage, Validated, World
from engine.plugin import Plugin

plugin = Plugin("engine timers")


@dataclass(slots=True)
class Timer(Validated):
    """Sends its event after so many ticks of play, and despawns its entity.

    `world.spawn(Timer(60, Hatched()))` is an entity like any other: it lasts one life, and despawning cancels it.
    """

    ticks: float
    event: Annotated[object, Need("an event, such as Hatched()", is_dataclass)]


@dataclass(slots=True)
class Lifetime(Validated):
    """The entity is despawned after so many more ticks of play."""

    ticks: float


@plugin.system(Phase.INPUT, during=(Stage.PLAYING, ANY_OVERLAY), needs=Timer)
def run_timers(world: World) -> None:
    for entity, (timer,) in world.awake(world.query(Timer)):
        timer.ticks -= 1
        if timer.ticks <= 0:
            world.send(timer.event)
            world.despawn(entity)


@plugin.system(Phase.INPUT, during=(Stage.PLAYING, ANY_OVERLAY), needs=Lifetime)
def end_lifetimes(world: World) -> None:
    for entity, (lifetime,) in world.awake(world.query(Lifetime)):
        lifetime.ticks -= 1
        if lifetime.ticks <= 0:
            world.despawn(entity)
