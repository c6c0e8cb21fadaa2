"""The puzzle in the cellar: a struck stone slides until it is stopped, and two must come to rest on the rings."""

from dataclasses import dataclass

import engine as pf

from .hero import Hero
from .places import BLOCK, GRID, open_gates
from .sword import Struck
from .talk import Heard, Talker

FLOOR_ROWS = range(2, 10)  # a stone never slides out into a doorway


@dataclass
class Stone:
    pass


@dataclass
class Plate:
    pass


plugin = pf.Plugin("stones")
plugin.prefab("stone", Stone(), *BLOCK, pf.Sprite("stone", pf.Layer.PLAYER), pf.Lasts.LEVEL)
plugin.prefab("plate", Plate(), pf.GridCell(0, 0), pf.Sprite("plate", pf.Layer.SCENERY))
plugin.prefab("lever", Talker("lever"), *BLOCK, pf.Sprite("lever", pf.Layer.SCENERY))


@plugin.on(Struck, Stone)
def slide(world: pf.World, struck: Struck) -> None:
    hero, stone = world.single(Hero, pf.Position), world.get(struck.entity, pf.Position)
    heading, start, steps = world.single(Hero, Hero).facing, world.get(struck.entity, pf.GridCell), 0
    aside = abs(stone.y - hero.y if heading.dx else stone.x - hero.x)
    if aside > 10 or world.count(Stone, pf.Tweening):  # a glancing blow does nothing
        return
    while (ahead := start.ahead(heading, steps + 1)).row in FLOOR_ROWS and pf.is_open(world, ahead, pf.Solid):
        steps += 1
    goal = GRID.centre(start.ahead(heading, steps))
    pf.tween(world, struck.entity, pf.Position, x=goal.x, y=goal.y, ticks=5 * steps)
    pf.play_sound(world, "slide")


@plugin.on(pf.TweenEnded, Stone)
def come_to_rest(world: pf.World, _: pf.TweenEnded) -> None:
    pf.play_sound(world, "thud")
    if all(pf.found_at(world, cell, Stone) for _, (_, cell) in world.query(Plate, pf.GridCell)):
        open_gates(world)


@plugin.on(Heard)
def put_back(world: pf.World, heard: Heard) -> None:
    """Each stone's Marker still says where the map placed it."""
    for stone, (_, marker) in world.query(Stone, pf.Marker) if heard.speech == "pulled" else ():
        world.remove(stone, pf.Tweening)
        world.add(stone, marker.position)
        pf.show_effect(world, "puff", marker.position, seconds=0.3)
