"""Events that happen later."""

from dataclasses import dataclass

from engine.ecs import Phase, Plugin, World

plugin = Plugin("timers")


@dataclass(slots=True)
class Timer:
    """Sends its event after so many ticks of play, and despawns its entity.

    `world.spawn(Timer(60, Hatched()))` is an entity like any other: it lasts one life, and despawning cancels it.
    """

    ticks: int
    event: object


@plugin.system(Phase.INPUT, needs=Timer)
def run_timers(world: World) -> None:
    for entity, (timer,) in world.query(Timer):
        timer.ticks -= 1
        if timer.ticks <= 0:
            world.send(timer.event)
            world.despawn(entity)
