"""Reads what the inspector shows off a world: its colliders, one entity, and its systems' times."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from enum import Enum
from time import perf_counter

from engine.ecs import ChildOf, Clock, Entity, InOverlay, Prefab, World
from engine.ecs.hierarchy import Children
from engine.ecs.schedule import System
from engine.graphics.extents import Outline, outlines_of
from engine.graphics.sprites import Layer
from engine.physics.colliders import shape_of
from engine.render.view import Inspection
from engine.space.colliders import Bounds, Collider
from engine.space.grid import Grid
from engine.space.position import OnScreen, Parallax, Point, Position
from engine.systems.parents import Inherited
from engine.systems.rooms import rooms_of
from engine.systems.tweens import Tween, Tweening
from engine.ui.hit_test import Pointable
from engine.ui.menus import Menu, outline_of_menu

SMOOTHING = 0.05  # the weight of the latest run in a system's time


class Inspector:
    def __init__(self) -> None:
        self.chosen: Entity | None = None
        self._seconds: dict[int, float] = {}  # by the system's id

    @contextmanager
    def stopwatch(self, system: System) -> Iterator[None]:
        began = perf_counter()
        yield
        took = perf_counter() - began
        usual = self._seconds.get(id(system), took)
        self._seconds[id(system)] = usual + (took - usual) * SMOOTHING

    def choose(self, world: World, corner: Point, pointer: Point) -> None:
        """The topmost thing that shows under the pointer, or else the nearest within a cell. The ground comes last.

        The pointer counts from the view's `corner`.
        """
        ranked = []
        for entity, _ in world.query(Position):
            x, y = _shown_at(world, entity, corner)
            dx, dy = corner[0] + pointer[0] - x, corner[1] + pointer[1] - y
            layers = [each.layer for each in _outlines(world, entity) if each.contains(dx, dy)]
            distance = max(abs(dx), abs(dy))
            if layers and max(layers) > Layer.GROUND:
                ranked.append((1, world.overlay_depth(entity), float(max(layers)), entity))
            elif layers or distance <= world[Grid].cell_width:
                ranked.append((0, 0, -distance, entity))
        self.chosen = max(ranked)[-1] if ranked else None

    def inspect(self, world: World, corner: Point) -> Inspection:
        shapes = {entity: shape_of(world, entity) for entity, _ in world.query(Position, Collider)}
        chosen, outline = self.chosen, None
        lines = ["Click a thing to see its components."]
        if chosen and world.alive(chosen):
            lines = [f"Entity {_name_of(world, chosen)}", *_details(world, chosen)]
            if world.has(chosen, Position):
                outline = shapes.get(chosen) or (*_bounds_of(world, chosen, corner), 0, None)
        elif chosen:
            room = next((name for name, each in world.dormant.items() if chosen in each.entities), None)
            lines = [f"Entity {chosen} waits in the room {room!r}." if room else f"Entity {chosen} is gone."]
        systems = [(each.phase.name, each.name, self._seconds.get(id(each))) for each in world.systems]
        return Inspection(tuple(shapes.values()), outline, tuple(lines), tuple(systems), _whereabouts(world))


def _whereabouts(world: World) -> str:
    rooms, overlays, tweening = rooms_of(world), world[Clock].overlays, world.count(Tweening)
    parts = [
        f"Room: {rooms.name}" if rooms else "",
        f"Overlays: {' > '.join(overlays)}" if overlays else "",
        f"Tweening: {tweening}" if tweening else "",
    ]
    return ". ".join(filter(None, parts))


def _name_of(world: World, entity: Entity) -> str:
    return f"{entity} {prefab.name}" if (prefab := world.maybe(entity, Prefab)) else str(entity)


def _details(world: World, entity: Entity) -> Iterator[str]:
    if children := sorted(world.index(Children).of.get(entity, ())):
        yield f"Children: {', '.join(_name_of(world, child) for child in children)}"
    for part in world.components(entity):
        if isinstance(part, Tweening):
            yield from map(_describe_tween, part.tweens)
        elif isinstance(part, InOverlay):
            yield f"In the overlay {world[Clock].overlays[part.depth - 1]!r}"
        elif isinstance(part, ChildOf):
            yield f"Child of {_name_of(world, part.parent)}, at ({part.x:.6g}, {part.y:.6g})"
        elif not isinstance(part, Prefab | Pointable | Inherited):
            yield _describe(part)


def _describe_tween(tween: Tween) -> str:
    goals = ", ".join(f"{name}={_describe(goal)}" for name, goal in tween.goals.items())
    time = f"starts in {-tween.gone} ticks" if tween.gone < 0 else f"tick {tween.gone} of {tween.ticks}"
    return f"Tween of {tween.kind} to {goals}: {tween.ease}, {time}"


def _shown_at(world: World, entity: Entity, corner: Point) -> Point:
    """The place on the playfield that the entity is drawn over."""
    at = world.get(entity, Position)
    share = Parallax(0, 0) if world.has(entity, OnScreen) else world.maybe(entity, Parallax) or Parallax(1, 1)
    return at.x + corner[0] * (1 - share.x), at.y + corner[1] * (1 - share.y)


def _outlines(world: World, entity: Entity) -> list[Outline]:
    menu = world.maybe(entity, Menu)
    return [*outlines_of(world, entity), *([outline_of_menu(world, menu)] if menu else [])]


def _bounds_of(world: World, entity: Entity, corner: Point) -> Bounds:
    """Around the largest thing that the entity shows, or else around a cell."""
    (x, y), cell = _shown_at(world, entity, corner), Outline(world[Grid].cell_width, world[Grid].cell_height, 0)
    shown = max(_outlines(world, entity), key=lambda each: each.width * each.height, default=cell)
    x, y = x + shown.x, y + shown.y
    return x - shown.width / 2, y - shown.height / 2, x + shown.width / 2, y + shown.height / 2


def _describe(value: object) -> str:
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if is_dataclass(value):
        inside = ", ".join(f"{each.name}={_describe(getattr(value, each.name))}" for each in fields(value))
        return f"{value.__class__.__name__}({inside})" if inside else value.__class__.__name__
    return f"{value:.6g}" if isinstance(value, float) else repr(value)
