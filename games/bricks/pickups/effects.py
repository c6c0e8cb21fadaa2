"""What a caught pickup becomes: an entity that lasts while the pickup acts.

Its components say what it does. So `world.count(Sticky)` asks whether one is active, a system with `needs=Sticky` runs
only while it is, and `@plugin.on(Began, Sticky)` hears it start.
"""

from dataclasses import dataclass

from engine import Died, Entity, LevelCleared, Phase, Plugin, RoundEnded, World, play_sound

plugin = Plugin("effects")

SECOND = 60
LONGEST = 99 * SECOND


@dataclass(slots=True)
class Active:
    name: str
    ticks: int  # left. One that has none to begin with acts once, and is gone

    def extend(self, ticks: int) -> None:
        self.ticks = min(self.ticks + ticks, LONGEST)


@dataclass(frozen=True, slots=True)
class Began:
    effect: Entity


@dataclass(frozen=True, slots=True)
class Ended:
    """A timed effect is over. It is despawned, but handlers can still read its components."""

    effect: Entity


def begin(world: World, name: str, *, adds_up: bool) -> None:
    """If one of that name is active already, its time `adds_up`, or else starts over."""
    running = next((active for _, (active,) in world.query(Active) if active.name == name), None)
    effect = world.spawn(name)
    ticks = world.get(effect, Active).ticks
    with world.as_one_step():
        if running or not ticks:
            world.despawn(effect)
        if running is None:
            world.send(Began(effect))
            world.deliver()  # now, or another pickup of the same tick could end it before it has begun
        elif adds_up:
            running.extend(ticks)
        else:
            running.ticks = max(running.ticks, ticks)


def end(world: World, effect: Entity) -> None:
    with world.as_one_step():
        world.despawn(effect)
        world.send(Ended(effect))


def end_all(world: World, _: object) -> None:
    for effect, _parts in world.query(Active):
        end(world, effect)


plugin.on(Died)(end_all)
plugin.on(RoundEnded)(end_all)
plugin.on(LevelCleared)(end_all)


@plugin.system(Phase.INPUT, needs=Active)
def run_down(world: World) -> None:
    for effect, (active,) in world.query(Active):
        active.ticks -= 1
        if active.ticks <= 0:
            end(world, effect)
            play_sound(world, "wore_off")
