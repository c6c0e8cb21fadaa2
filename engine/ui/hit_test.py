"""Finds what is under a player's pointer."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.ecs import Entity, World
from engine.graphics.extents import outlines_of
from engine.input.controls import Controls
from engine.physics.colliders import shape_of
from engine.space.colliders import Collider
from engine.space.grid import Area, Grid
from engine.space.position import OnScreen, Parallax, Point, Position
from engine.space.shapes import contains

Depth = tuple[int, Entity]  # a layer, and an entity in it. The greater is drawn over the less


@dataclass(slots=True)
class Pointable:
    """Marks all that is Clickable or Draggable, so that one query finds both."""


def is_open_to(world: World, entity: Entity, player: int) -> bool:
    """False for what only another player's view shows."""
    on_screen = world.maybe(entity, OnScreen)
    return on_screen is None or on_screen.player in (None, 0, player)


def pointer_for(world: World, entity: Entity, controls: Controls) -> Point | None:
    """The pointer, counted as the entity's Position is."""
    pointer, on_screen = controls.pointer, controls.screen_pointer
    if not (pointer and on_screen) or world.has(entity, OnScreen):
        return on_screen
    if share := world.maybe(entity, Parallax):
        (x, y), (view_x, view_y) = pointer, on_screen
        return view_x + (x - view_x) * share.x, view_y + (y - view_y) * share.y
    return pointer


def topmost(world: World, entities: Iterable[Entity], controls: Controls) -> Entity | None:
    """Of the entities under the pointer, the one that is drawn last."""
    return depth[1] if (depth := top_depth(world, entities, controls)) else None


def top_depth(world: World, entities: Iterable[Entity], controls: Controls) -> Depth | None:
    layers = ((_layer_under(world, each, controls), each) for each in entities) if controls.pointer else ()
    return max(((layer, each) for layer, each in layers if layer is not None), default=None)


def _layer_under(world: World, entity: Entity, controls: Controls) -> int | None:
    """The layer in which the entity lies under the pointer, by its collider or else by what it shows."""
    (x, y), at = pointer_for(world, entity, controls) or (0, 0), world.get(entity, Position)
    if world.has(entity, Collider):
        if not contains(shape_of(world, entity), x, y):
            return None
        return max((outline.layer for outline in outlines_of(world, entity)), default=0)
    x, y = x - at.x, y - at.y
    if area := world.maybe(entity, Area):  # the entity shows in each of its cells, so the nearest cell counts
        width, height = world[Grid].cell_width, world[Grid].cell_height
        x -= width * min(max(round(x / width), 0), area.cols - 1)
        y -= height * min(max(round(y / height), 0), area.rows - 1)
    return max((outline.layer for outline in outlines_of(world, entity) if outline.contains(x, y)), default=None)
