"""The Moth Queen. She hovers and scatters spores, shivers, dives, and must then rest: the time to strike her."""

from dataclasses import dataclass
from enum import Enum

import engine as pf

from .foes import Kind, Spore, wound
from .hero import Harmful, Hero
from .pack import Pack
from .places import GRID, MIDDLE, towards
from .sword import Struck
from .talk import Cued, Heard

HITS, BAR_WIDTH = 18, 120
BREATH = 70  # ticks between the last blow and her plea, so that a player who is still swinging does not answer it


class Act(Enum):
    """Each value is how many ticks it lasts."""

    HOVER = 200
    SHIVER = 40
    DIVE = 32
    REST = 80


@dataclass
class Queen:
    act: Act = Act.HOVER
    ticks: int = 0  # into the act


@dataclass
class HealthBar:
    pass


plugin = pf.Plugin("queen")
LOOKS = pf.Sprite("queen", pf.Layer.TOP), pf.Animated(8)
plugin.prefab("queen", Queen(), *LOOKS, pf.Health(HITS), pf.Collider.circle(11))


@plugin.on(pf.RoomEntered)
def greet(world: pf.World, entered: pf.RoomEntered) -> None:
    if world.count(Queen):
        pf.play_music(world, "queen")
        if entered.first:
            world.spawn(pf.Timer(30, Cued("queen")))


@plugin.on(pf.MapPlaced)
def add_health_bar(world: pf.World, _: pf.MapPlaced) -> None:
    if world.count(Queen):
        at = pf.Position(MIDDLE.x, 22)
        world.spawn(pf.Box(BAR_WIDTH + 2, 5, "#221a33"), at)
        world.spawn(HealthBar(), pf.Box(BAR_WIDTH, 3, "#ffa9c4"), at)


@plugin.system(pf.Phase.THINK)
def fight(world: pf.World) -> None:
    for entity, (queen, at, health) in world.query(Queen, pf.Position, pf.Health):
        world.single(HealthBar, pf.Box).width = BAR_WIDTH * health.hits / HITS
        queen.ticks += 1
        is_angry = health.hits <= HITS / 2
        if queen.act is Act.HOVER and queen.ticks % (50 if is_angry else 70) == 0:
            _scatter(world, at, spores=10 if is_angry else 8)
        elif queen.act is Act.SHIVER:
            at.x += 2 if queen.ticks % 2 else -2
        if queen.ticks == queen.act.value:
            acts = list(Act)
            queen.act, queen.ticks = acts[(acts.index(queen.act) + 1) % len(acts)], 0
            _begin(world, entity, queen.act, is_angry=is_angry)


def _scatter(world: pf.World, at: pf.Position, spores: int) -> None:
    for place in range(spores):
        world.spawn("spore", at, towards(at, world.single(Hero, pf.Position), 1.1, turn=360 * place / spores))
    pf.play_sound(world, "spit")


def _begin(world: pf.World, queen: pf.Entity, act: Act, *, is_angry: bool) -> None:
    match act:
        case Act.HOVER:
            pf.play_animation(world, queen, "queen", every=8)
            x = world.random.between(60, GRID.width - 60)
            pf.tween(world, queen, pf.Position, x=x, y=48, ticks=70, ease="in_out")
            if is_angry and world.count(Kind) < 2:
                for side in (40, GRID.width - 40):
                    world.spawn("moth", pf.Position(side, 56))
        case Act.SHIVER:
            pf.play_sound(world, "shriek")
        case Act.DIVE:
            hero = world.single(Hero, pf.Position)
            world.add(queen, Harmful())
            pf.tween(world, queen, pf.Position, x=hero.x, y=hero.y, ticks=Act.DIVE.value, ease="in")
        case Act.REST:
            world.remove(queen, Harmful)
            pf.play_animation(world, queen, "queen", every=40)
            pf.shake(world, 2)
            pf.play_sound(world, "thud")


@plugin.on(Struck, Queen)
def take_blow(world: pf.World, struck: Struck) -> None:
    if world.get(struck.entity, Queen).act is Act.REST:
        wound(world, struck.entity)
    else:
        pf.show_text(world, "Too high!", world.get(struck.entity, pf.Position))


@plugin.on(pf.Destroyed, Queen)
def give_in(world: pf.World, beaten: pf.Destroyed) -> None:
    at = world.get(beaten.entity, pf.Position)
    for trait in (Kind, Spore, HealthBar):
        for entity, _ in world.query(trait):
            world.despawn(entity)
    pf.show_burst(world, "puff", at, sparks="queen", sound="solved")
    pf.play_music(world, None)
    world.spawn(pf.Sprite("queen", frame=1), at, pf.Lifetime(BREATH + 2))
    world.spawn(pf.Timer(BREATH, Cued("beaten")))


@plugin.on(Heard)
def go_home(world: pf.World, heard: Heard) -> None:
    if heard.speech == "flame":
        world[Pack].heal(world[Pack].most_hearts)
        pf.enter_room(world, "village", at="home")
