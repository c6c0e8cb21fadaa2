"""Effects that act for a while, such as a power-up. Each is an entity, whose other components say what it does."""

from dataclasses import dataclass

from engine.ecs import Entity, Phase, Validated, World, whole_number
from engine.errors import require_name
from engine.plugin import Plugin
from engine.systems.outcome import Died, Flow, Lasts, LevelCleared, RoundEnded

plugin = Plugin("engine timed effects")


@dataclass(slots=True)
class TimedEffect(Validated):
    name: str
    ticks: int  # that are left
    full: int  # the ticks that it had when it was last started, for drawing a bar
    player: int = 1
    on: Entity | None = None  # the entity that the effect acts on, if it is not for a player as a whole


@dataclass(frozen=True, slots=True)
class EffectStarted:
    entity: Entity
    name: str


@dataclass(frozen=True, slots=True)
class EffectEnded:
    """The effect's entity is despawned, but handlers can still read its components."""

    entity: Entity
    name: str
    ran_out: bool  # as against being ended early


def start_effect(
    world: World,
    name: str,
    ticks: int,
    *components: object,
    player: int = 1,
    on: Entity | None = None,
    adds_up: bool = False,
) -> Entity:
    """Spawns the effect, from the prefab of that name if there is one. One that is on already gets the longer time."""
    name, ticks = require_name(name, "An effect"), whole_number(ticks, "An effect's ticks", least=1)
    if entity := active_effect(world, name, player, on=on):
        effect = world.get(entity, TimedEffect)
        effect.full = effect.ticks = effect.ticks + ticks if adds_up else max(effect.ticks, ticks)
        world.add(entity, *components)
        return entity
    prefab = [name] if name in world.prefabs else []
    with world.beneath_overlays():  # so that an effect bought in a shop outlasts the shop
        entity = world.spawn(*prefab, *components, TimedEffect(name, ticks, ticks, player, on))
        world.send(EffectStarted(entity, name))
    return entity


def active_effect(world: World, name: str, player: int = 1, *, on: Entity | None = None) -> Entity | None:
    """The effect's entity, while it is on."""
    for entity, (effect,) in world.query(TimedEffect):
        if effect.name == name and effect.player == player and effect.on == on:
            return entity
    return None


def end_effect(world: World, name: str, player: int = 1, *, on: Entity | None = None) -> None:
    if entity := active_effect(world, name, player, on=on):
        _end(world, entity, ran_out=False)


def _end(world: World, entity: Entity, *, ran_out: bool) -> None:
    with world.as_one_step():
        world.send(EffectEnded(entity, world.get(entity, TimedEffect).name, ran_out))
        world.despawn(entity)


@plugin.system(Phase.INPUT, needs=TimedEffect)
def run_effects_down(world: World) -> None:
    for entity, (effect,) in world.query(TimedEffect):
        effect.ticks -= 1
        if effect.on and not world.alive(effect.on):
            world.despawn(entity)  # with no EffectEnded, since there is nothing left to undo
        elif effect.ticks <= 0:
            _end(world, entity, ran_out=True)


def end_with_the_life(world: World, _: object) -> None:
    for entity, _effect in world.query(TimedEffect, without=(Lasts,)):
        _end(world, entity, ran_out=False)


plugin.on(Died)(end_with_the_life)
plugin.on(RoundEnded)(end_with_the_life)


@plugin.on(LevelCleared)
def end_with_the_level(world: World, _: LevelCleared) -> None:
    for entity, _effect in world.query(TimedEffect):
        lasts = world.maybe(entity, Lasts)
        if lasts is Lasts.LEVEL or not (lasts or world[Flow].seamless):
            _end(world, entity, ran_out=False)
