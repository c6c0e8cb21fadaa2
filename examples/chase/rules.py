"""Chase: a mouse, crumbs and cats. It shows `Walker`, `path`, and levels from text maps."""

from dataclasses import dataclass

import engine as pf

from . import art
from .bot import bot

KEYS = {"up": "w", "left": "a", "down": "s", "right": "d"}  # as well as the arrows
PROWL, REST = 900, 240  # of every so many ticks, the cats spend so many going home


@dataclass
class Cat:
    """It is `Deadly`, except while it is scared."""

    lead: int  # it makes for the cell that is so far ahead of the mouse
    asleep: int  # ticks
    home: pf.Cell = (0, 0)  # where it last slept
    scared: int = 0


@dataclass
class Pepper:
    ticks: int = 480  # for which it scares the cats, less some for each level


plugin = pf.Plugin("rules")
WALKS, CAUGHT = (pf.Walker(1.1), pf.Collider(7, 7), pf.Wraps(), pf.Animated(8)), pf.Deadly("A cat caught you.")
FOOD = pf.Target(), pf.Collider(4, 4), pf.Static(), pf.Lasts.LEVEL
plugin.prefab("wall", pf.Sprite("wall", pf.Layer.SCENERY), pf.Solid(), pf.Area(), pf.Static(), pf.Lasts.LEVEL)
plugin.prefab("crumb", pf.Sprite("crumb", pf.Layer.SCENERY), pf.Bounty(10), *FOOD)
plugin.prefab("pepper", Pepper(), pf.Sprite("pepper", pf.Layer.PLAYER), pf.Animated(15), pf.Bounty(50), *FOOD)
plugin.prefab("mouse", pf.Player(), pf.Sprite("mouse"), *WALKS)
plugin.prefab("ginger", Cat(lead=0, asleep=60), pf.Sprite("ginger"), CAUGHT, *WALKS)
plugin.prefab("smoke", Cat(lead=4, asleep=240), pf.Sprite("smoke"), CAUGHT, *WALKS)
plugin.prefab("plum", Cat(lead=-3, asleep=420), pf.Sprite("plum"), CAUGHT, *WALKS)
for character, prefab in zip("#-*MGSP", ["wall", "crumb", "pepper", "mouse", "ginger", "smoke", "plum"], strict=True):
    plugin.symbol(character, prefab)


@plugin.system(pf.Phase.INPUT)
def steer(world: pf.World) -> None:
    if heading := world[pf.Controls].heading:
        world.single(pf.Player, pf.Walker).turn = heading  # it waits for its corner


@plugin.system(pf.Phase.THINK)
def set_pace(world: pf.World) -> None:
    pace = min(0.7 + 0.05 * world[pf.Progress].level, 1.1)
    for entity, (cat, walker, cell) in world.query(Cat, pf.Walker, pf.GridCell):
        cat.home = cell.pair if cat.asleep else cat.home
        if cat.scared == 1:
            world.add(entity, CAUGHT)
        cat.asleep, cat.scared = max(cat.asleep - 1, 0), max(cat.scared - 1, 0)
        walker.speed = 0 if cat.asleep else 0.55 if cat.scared else pace
        art.show_mood(world, entity, cat.asleep, cat.scared)


@plugin.on(pf.Arrived, Cat)
def hunt(world: pf.World, arrived: pf.Arrived) -> None:
    """A cat takes the way that is shortest to its goal, or any if it is scared. It does not double back."""
    cat, walker = world.get(arrived.entity, Cat), world.get(arrived.entity, pf.Walker)
    here, goal = world.get(arrived.entity, pf.GridCell), goal_of(world, cat)
    steps = {way: world[pf.Grid].wrap(here.ahead(way)) for way in pf.Heading}
    ways = [way for way in steps if pf.is_open(world, steps[way], pf.Solid) and way.back != walker.heading]
    ways = world.random.sample(ways, len(ways))
    if len(ways) > 1 and not (cat.asleep or cat.scared):
        ways.sort(key=lambda way: len(pf.path(world, steps[way], goal, pf.Solid) or ()))
    walker.turn = ways[0] if ways else walker.heading and walker.heading.back


def goal_of(world: pf.World, cat: Cat) -> pf.GridCell:
    mouse, heading = world.single(pf.Player, pf.GridCell), world.single(pf.Player, pf.Walker).heading
    is_resting = world[pf.Clock].ticks_in_stage % PROWL > PROWL - REST
    goal = pf.GridCell(*cat.home) if is_resting else mouse.ahead(heading or pf.Heading.UP, cat.lead)
    return goal if pf.is_open(world, goal, pf.Solid) else mouse


@plugin.on(pf.Collided, pf.Player, pf.Target)
def eat(world: pf.World, touch: pf.Collided) -> None:
    pf.damage(world, touch.second)


@plugin.on(pf.Destroyed, Pepper)
def scare(world: pf.World, eaten: pf.Destroyed) -> None:
    for entity, (cat, walker) in world.query(Cat, pf.Walker):
        world.remove(entity, pf.Deadly)
        cat.scared = world.get(eaten.entity, Pepper).ticks - 45 * world[pf.Progress].level
        walker.turn = walker.heading and walker.heading.back


@plugin.on(pf.Collided, pf.Player, Cat)
def nip(world: pf.World, touch: pf.Collided) -> None:
    """A scared cat bolts home for a nap. Each pays double the one before."""
    if (cat := world.get(touch.second, Cat)).scared and not cat.asleep:
        pf.award(world, points := 200 << sum(other.asleep > 0 for _, (other,) in world.query(Cat)))
        art.show_nip(world, points)
        cat.asleep = cat.scared = cat.scared + 60
        world.add(touch.second, pf.GridCell(*cat.home))


PANTRY = pf.Mode(
    "pantry",
    instructions="Eat every crumb. After a pepper the cats lose their nerve: nip them for points.",
    plugins=[art.plugin, plugin],
    grid=pf.Grid(25, 15, 12, 12),
    flow=pf.Flow(lives=3, ready=60, dying=80, cleared=80),
    levels=pf.read_levels("levels"),
    needs=["mouse"],
    bindings=[pf.Binding(way, f"{way} {key}", "Run") for way, key in KEYS.items()],
    bot=bot,
    background="#1a1220",
    music="tiptoe",
    life_sprite="life",
)
game = pf.Game("chase", summary="A mouse, a pantry full of crumbs, and cats that know the way.", modes=[PANTRY])
