"""The bars that show how long each power, and the multiplier, has left. No rule depends on them."""

from dataclasses import dataclass

from engine import (
    Box,
    EffectEnded,
    EffectStarted,
    Entity,
    GameStarted,
    Grid,
    Lasts,
    Layer,
    Multiplier,
    Phase,
    Plugin,
    Position,
    Text,
    TimedEffect,
    World,
)
from games.centipede.combo import WINDOW, Streak
from games.centipede.power_up import Power, PowerKinds, is_blinked_out

plugin = Plugin("gauges")

LEFT, TOP, APART = 10, 8, 9  # where the first power's bar starts, and the pixels down to the next
LENGTH, THICKNESS = 48, 3


@dataclass(slots=True)
class Gauge:
    """A power's bar, or the letter beside that."""

    effect: Entity


@dataclass(slots=True)
class Fuse:
    """The bar at the top right, which burns down to the multiplier's next fall."""


@plugin.on(GameStarted)
def lay_fuse(world: World, _: GameStarted) -> None:
    world.spawn(Fuse(), Position(), Box(0, THICKNESS, "#ffe135", layer=Layer.PLAYER), Lasts.GAME)


@plugin.system(Phase.ANIMATE)
def burn_fuse(world: World) -> None:
    width, share = world[Grid].width, 1 - world.single(Streak, Streak).idle / WINDOW
    for _, (_, box, at) in world.query(Fuse, Box, Position):
        box.width = round(LENGTH * share) if world.single(Streak, Multiplier).factor > 1 else 0
        at.x, at.y = width - LEFT / 2 - box.width / 2, TOP


@plugin.on(EffectStarted, Power)
def add_gauge(world: World, started: EffectStarted) -> None:
    kind = world[PowerKinds].kinds[started.name]
    world.spawn(Gauge(started.entity), Position(), Text(kind.letter, kind.colour, layer=Layer.PLAYER))
    world.spawn(Gauge(started.entity), Position(), Box(0, THICKNESS, kind.colour, layer=Layer.PLAYER))


@plugin.on(EffectEnded, Power)
def remove_gauge(world: World, ended: EffectEnded) -> None:
    for entity, (gauge,) in world.query(Gauge):
        if gauge.effect == ended.entity:
            world.despawn(entity)


@plugin.system(Phase.ANIMATE, needs=Gauge)
def run_gauges_down(world: World) -> None:
    rows = {effect: TOP + APART * number for number, (effect, _) in enumerate(world.query(Power))}
    for entity, (gauge, at) in world.query(Gauge, Position):
        effect, x = world.get(gauge.effect, TimedEffect), LEFT / 2
        if box := world.maybe(entity, Box):
            box.width = max(LENGTH * effect.ticks // effect.full, 1)
            box.alpha, x = 0.3 if is_blinked_out(effect.ticks) else 0.85, LEFT + box.width / 2
        at.x, at.y = x, rows[gauge.effect]
