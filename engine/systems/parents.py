"""Keeps each child at its place beside its parent, turned and mirrored as the parent is."""

from collections.abc import Collection
from dataclasses import dataclass

from engine.ecs import ALWAYS, ChildOf, Entity, Phase, World
from engine.ecs.hierarchy import Children, ancestors, descendants, root_of
from engine.errors import PlayfieldError
from engine.graphics.drawings import Box, Polygon
from engine.graphics.sprites import Sprite
from engine.plugin import Plugin
from engine.space.angles import direction
from engine.space.colliders import Collider
from engine.space.grid import Grid
from engine.space.position import OnScreen, Position

opening, closing = Plugin("engine parents"), Plugin("engine children")


@dataclass(slots=True)
class Inherited:
    """How far a child has been turned and mirrored by its parent. Its own turning comes on top of that."""

    angle: float = 0
    mirrored: bool = False


@opening.on_change(ChildOf)
def adopt(world: World, child: Entity, given: Collection[type]) -> None:
    if not (link := world.maybe(child, ChildOf)):
        world.remove(child, Inherited)
    elif not world.alive(link.parent):
        if not 0 < link.parent <= world.spawned:
            raise PlayfieldError(f"ChildOf names entity {link.parent}, which has never existed.")
        world.despawn(child)
    elif child in ancestors(world, child):
        raise PlayfieldError(f"Entity {child} cannot be a child of entity {link.parent}, which descends from it.")
    elif world.has(link.parent, Position):
        if is_new := not world.has(child, Inherited):
            world.add(child, world.maybe(child, Position) or Position(), Inherited())
        if on_screen := world.maybe(link.parent, OnScreen):
            world.add(child, on_screen)
        # A child that is only given a new offset slides there, so that a swung sword strikes what it passes.
        _follow(world, child, jumps=is_new or Position in given)


@opening.system(Phase.INPUT, during=ALWAYS, needs=ChildOf)
def note_parents(world: World) -> None:
    """Catches up with parents that were moved between ticks, before the engine notes where each collider starts."""
    starts = world.cached(_parents_at_the_start)
    starts.clear()
    for child, (link, _, _) in world.query(ChildOf, Inherited, Collider):
        for each in (*reversed(ancestors(world, child)[:-1]), child):
            _follow(world, each)
        starts[child] = world.maybe(root_of(world, link.parent), Position)


def _parents_at_the_start(_: World) -> dict[Entity, Position | None]:
    """For each child with a Collider, the Position object that its first ancestor began this tick with."""
    return {}


@closing.system(Phase.MOVE, during=ALWAYS, needs=ChildOf)
@closing.system(Phase.ANIMATE, during=ALWAYS, needs=ChildOf)
def follow_parents(world: World) -> None:
    """A parent that was given a new Position has jumped. Its children jump too, and touch nothing on the way."""
    family, starts = world.index(Children), world.cached(_parents_at_the_start)
    for root in sorted(family.of.keys() - family.parents.keys()):
        at = world.maybe(root, Position)
        for child in descendants(world, root):
            if not world.has(child, Inherited):  # the parent had no Position until now
                adopt(world, child, ())
            _follow(world, child, jumps=starts.get(child, at) is not at)


def _follow(world: World, child: Entity, *, jumps: bool = False) -> None:
    link, inherited = world.get(child, ChildOf), world.maybe(child, Inherited)
    anchor, at = world.maybe(link.parent, Position), world.maybe(child, Position)
    if not (anchor and at and inherited):
        return
    angle, mirrored = _pose(world, link.parent)
    dx, dy = -link.x if mirrored else link.x, link.y
    if angle:
        cosine, sine = direction(angle)
        dx, dy = dx * cosine - dy * sine, dx * sine + dy * cosine
    x, y = anchor.x + dx, anchor.y + dy
    if (x, y) != (at.x, at.y):
        has_wrapped = abs(x - at.x) > world[Grid].width / 2 or abs(y - at.y) > world[Grid].height / 2
        if jumps or has_wrapped or mirrored != inherited.mirrored:
            world.add(child, Position(x, y))
        else:
            at.x, at.y = x, y
    if (angle, mirrored) != (inherited.angle, inherited.mirrored):
        _turn(world, child, inherited, angle, mirrored)


def _pose(world: World, entity: Entity) -> tuple[float, bool]:
    """An entity's angle and mirroring: those of its Sprite, or else of its shape, its Collider or its parent."""
    if sprite := world.maybe(entity, Sprite):
        return sprite.angle + 90 * sprite.turns, bool(sprite.mirrored)
    inherited = world.maybe(entity, Inherited) or Inherited()
    shape = world.maybe(entity, Box) or world.maybe(entity, Polygon) or world.maybe(entity, Collider)
    return getattr(shape, "angle", inherited.angle), inherited.mirrored


def _turn(world: World, child: Entity, inherited: Inherited, angle: float, mirrored: bool) -> None:
    flips = mirrored != inherited.mirrored

    def turned(old: float) -> float:
        own = old - inherited.angle
        return angle + (-own if flips else own)

    if sprite := world.maybe(child, Sprite):
        sprite.angle = turned(sprite.angle + 90 * sprite.turns) - 90 * sprite.turns
        sprite.mirrored = bool(sprite.mirrored) != flips
    if box := world.maybe(child, Box):
        box.angle = turned(box.angle)
    if polygon := world.maybe(child, Polygon):
        polygon.angle = turned(polygon.angle)
        polygon.points = [(0 - x, y) for x, y in polygon.points] if flips else polygon.points
    if collider := world.maybe(child, Collider):
        collider.angle = turned(collider.angle)
        if flips:
            collider.x, collider.points = -collider.x, tuple((-x, y) for x, y in collider.points)
    inherited.angle, inherited.mirrored = angle, mirrored
