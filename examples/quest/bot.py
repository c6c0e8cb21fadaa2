"""Plays the story through. It remembers nothing: the pack and the room say what is left to do."""

import engine as pf

from .bells import Bell, Song
from .foes import Kind, Spore
from .hero import Hero
from .loot import Brittle, Door, Pickup
from .pack import Pack
from .places import GRID, Exit, Gate, distance
from .queen import Act, Queen
from .stones import Stone
from .talk import Talker

UP, RIGHT, DOWN, LEFT = pf.Heading.UP, pf.Heading.RIGHT, pf.Heading.DOWN, pf.Heading.LEFT
ONWARD = {"village": "meadow", "shore": "village", "woods": "meadow", "ruins": "cellar", "cellar": "gallery"}
# The cellar's solution: the cell of a stone, and the way to strike it.
SLIDES = [((13, 6), UP), ((13, 4), LEFT), ((11, 4), DOWN), ((11, 5), LEFT), ((8, 5), UP), ((10, 4), LEFT)]


def bot(world: pf.World) -> pf.Input:
    pack, at = world[Pack], world.single(Hero, pf.Position)
    if world[pf.Clock].overlay:  # the first answer is always a good one. It leaves time to read
        return pf.Input(("ui_accept",) if world[pf.Clock].tick % 40 == 39 else ())
    if pack.hearts == 1 and pack.count("tonic"):
        return pf.Input(("bag",))
    threat = _nearest(world, Kind) or _nearest(world, Spore)
    for danger in (_nearest(world, Kind), _nearest(world, Spore)):
        if danger and distance(at, danger) < 26:
            return _strike(world, danger)
    if queen := world.first(Queen):
        return _duel(world, queen)
    if (prize := _nearest(world, Pickup)) and distance(at, prize) < 48 and (step := _walk(world, prize)):
        return step
    if threat and world[pf.Rooms].name == "gallery":
        return _walk(world, threat) or pf.Input()
    return _follow_story(world)


def _follow_story(world: pf.World) -> pf.Input:
    pack, room, song = world[Pack], world[pf.Rooms].name, world[Song]
    errands = {
        "oda": not pack.count("sword"),
        "lighthouse": pack.count("flame"),
        "cat": "purr" not in pack.heard,
        "finn": "song" not in pack.heard,
        "found key": True,
        "found heart": True,
        "door": world.count(Door) and pack.count("key"),
    }
    for _, (talker, at) in world.query(Talker, pf.Position):
        if errands.get(talker.speech):
            return _use(world, at)
    for _, (bell, at) in world.query(Bell, pf.Position):
        if not song.is_sung and bell.colour == song.colours[song.rung]:
            return _use(world, at)
    if world.count(Gate):
        return _slide_stones(world)
    if room == "village" and "song" not in pack.heard:
        return _leave(world, "shore")
    if room == "meadow":
        return _leave(world, "ruins" if "found key" in pack.heard else "woods")
    return _leave(world, ONWARD.get(room, "roost"))


def _slide_stones(world: pf.World) -> pf.Input:
    for cell, heading in () if world.count(Stone, pf.Tweening) else SLIDES:
        if pf.found_at(world, stone := pf.GridCell(*cell), Stone):
            return _use(world, GRID.centre(stone), [heading])
    return pf.Input()


def _duel(world: pf.World, queen: pf.Entity) -> pf.Input:
    """Closes in while she rests, and otherwise keeps to the middle, where there is room to dodge."""
    at, there, act = world.single(Hero, pf.Position), world.get(queen, pf.Position), world.get(queen, Queen).act
    if act is Act.REST:
        return _strike(world, there) if distance(at, there) < 28 else _head_for(at, there)
    if act is Act.DIVE:
        return pf.Input(held=("left" if there.x > at.x else "right",))
    return _head_for(at, GRID.centre(pf.GridCell(9, 8)))


def _leave(world: pf.World, room: str) -> pf.Input:
    goal = next((at for _, (way, at) in world.query(Exit, pf.Position) if way.to == room), None)
    if goal is None:
        return pf.Input()
    if step := _walk(world, goal):
        return step
    return _use(world, min((at for _, (_, at) in world.query(Brittle, pf.Position)), key=lambda at: distance(at, goal)))


def _use(world: pf.World, thing: pf.Position, headings: list[pf.Heading] | None = None) -> pf.Input:
    """Goes to a cell beside a thing, faces it, and acts."""
    at, cell = world.single(Hero, pf.Position), GRID.cell_at(thing)
    for heading in headings or (UP, DOWN, RIGHT, LEFT):
        stand = GRID.centre(cell.ahead(heading.back))
        if distance(at, stand) < 4:
            return _strike(world, thing)
        if step := _walk(world, stand):
            return step
    return pf.Input()


def _walk(world: pf.World, goal: pf.Position) -> pf.Input | None:
    """One step along the way, or `None` if there is no way."""
    at, cell = world.single(Hero, pf.Position), GRID.cell_at(goal)
    route = pf.path(world, GRID.cell_at(at), cell, pf.Solid) if pf.is_open(world, cell, pf.Solid) else None
    if route is None:
        return None
    return _head_for(at, GRID.centre(pf.GridCell(*route[0])) if route else goal)


def _head_for(at: pf.Position, goal: pf.Position) -> pf.Input:
    return pf.Input(held=tuple(way.action for way in pf.Heading if _ahead(way, at, goal) > 1))


def _strike(world: pf.World, target: pf.Position) -> pf.Input:
    at = world.single(Hero, pf.Position)
    heading = max(pf.Heading, key=lambda way: _ahead(way, at, target))
    return pf.Input(("act",) if world.single(Hero, Hero).facing is heading else (heading.action,))


def _ahead(heading: pf.Heading, at: pf.Position, goal: pf.Position) -> float:
    return heading.dx * (goal.x - at.x) + heading.dy * (goal.y - at.y)


def _nearest(world: pf.World, trait: type) -> pf.Position | None:
    hero = world.single(Hero, pf.Position)
    places = (world.get(entity, pf.Position) for entity, _ in world.query(trait))
    return min(places, key=lambda at: distance(hero, at), default=None)
