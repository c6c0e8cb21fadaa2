"""Finds what is under a player's pointer."""

from collections.abc import Iterable

from engine.ecs import Entity, World
from engine.graphics.extents import outlines_of
from engine.input.controls import Controls
from engine.physics.colliders import shape_of
from engine.space.colliders import Collider
from engine.space.grid import Area, Grid
from engine.space.position import OnScreen, Parallax, Point, Position
from engine.space.shapes import contains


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
        return on_screen[0] + (pointer[0] - on_screen[0]) * share.x, on_screen[1] + (
            pointer[1] - on_screen[1]
        ) * share.y
    return pointer


def topmost(world: World, entities: Iterable[Entity], controls: Controls) -> Entity | None:
    """Of those under the pointer, the one that is drawn last."""
    under = [each for each in entities if _is_under(world, each, controls)] if controls.pointer else []
    return max(under, key=lambda each: (_layer_of(world, each), each), default=None)


def _layer_of(world: World, entity: Entity) -> int:
    return max((outline.layer for outline in outlines_of(world, entity)), default=0)


def _is_under(world: World, entity: Entity, controls: Controls) -> bool:
    """By its collider, or else by what it shows."""
    (x, y), at = pointer_for(world, entity, controls) or (0, 0), world.get(entity, Position)
    if world.has(entity, Collider):
        return contains(shape_of(world, entity), x, y)
    x, y = x - at.x, y - at.y
    if area := world.maybe(entity, Area):  # it shows in each of its cells, so the nearest one counts
        width, height = world[Grid].cell_width, world[Grid].cell_height
        x -= width * min(max(round(x / width), 0), area.cols - 1)
        y -= height * min(max(round(y / height), 0), area.rows - 1)
    return any(outline.contains(x, y) for outline in outlines_of(world, entity))
