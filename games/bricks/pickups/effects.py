"""What a caught pickup becomes: an entity that lasts while the pickup acts.

Its components say what it does. So `world.count(Sticky)` asks whether one is active, a system with `needs=Sticky` runs
only while it is, and `@plugin.on(Began, Sticky)` hears it start.
"""

from dataclasses import dataclass

from engine import EffectEnded, EffectStarted, Entity, Plugin, TimedEffect, World, play_sound, start_effect

plugin = Plugin("effects")

SECOND = 60
LONGEST = 99 * SECOND


@dataclass(slots=True)
class Active:
    """Marks a pickup's effect. One with no TimedEffect acts once, and is gone."""


@dataclass(frozen=True, slots=True)
class Began:
    """A pickup has started to act, whether for a time or only once."""

    effect: Entity


@dataclass(frozen=True, slots=True)
class Ended:
    """A timed effect is over. It is despawned, but handlers can still read its components."""

    effect: Entity


def begin(world: World, name: str, *, adds_up: bool) -> None:
    """If one of that name is active already, its time `adds_up`, or else starts over."""
    if timed := world.prefabs[name].get(TimedEffect):
        effect = world.get(start_effect(world, name, timed.ticks, adds_up=adds_up), TimedEffect)
        effect.ticks = min(effect.ticks, LONGEST)
        return
    with world.as_one_step():
        world.despawn(once := world.spawn(name))
        world.send(Began(once))
        world.deliver()  # now, so that pickups which are caught on one tick act in that order


@plugin.on(EffectStarted, Active)
def announce_start(world: World, started: EffectStarted) -> None:
    world.send(Began(started.entity))


@plugin.on(EffectEnded, Active)
def announce_end(world: World, ended: EffectEnded) -> None:
    world.send(Ended(ended.entity))
    if ended.ran_out:
        play_sound(world, "wore_off")
