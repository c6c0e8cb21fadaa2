"""Reads what the inspector shows off a world: its colliders, one entity, and its systems' times."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from enum import Enum
from time import perf_counter

from engine.ecs import Entity, Prefab, World
from engine.ecs.schedule import System
from engine.physics.colliders import shape_of
from engine.render.view import Inspection
from engine.space.colliders import Collider, shape_at
from engine.space.grid import Grid
from engine.space.position import OnScreen, Point, Position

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
        """The nearest thing within a cell of the pointer, which counts from the view's `corner`."""
        near = []
        for entity, (at,) in world.query(Position):
            left, top = (0, 0) if world.has(entity, OnScreen) else corner
            near.append((max(abs(at.x - left - pointer[0]), abs(at.y - top - pointer[1])), -entity))
        distance, newest = min(near, default=(0, 0))
        self.chosen = Entity(-newest) if newest and distance <= world[Grid].cell_width else None

    def inspect(self, world: World) -> Inspection:
        boxes = {entity: shape_of(world, entity)[:4] for entity, _ in world.query(Position, Collider)}
        chosen, outline = self.chosen, None
        lines = ["Click a thing to see its components."]
        if chosen and world.alive(chosen):
            prefab, grid = world.maybe(chosen, Prefab), world[Grid]
            parts = [_describe(each) for each in world.components(chosen) if not isinstance(each, Prefab)]
            lines = [f"Entity {chosen} {prefab.name if prefab else ''}", *parts]
            if at := world.maybe(chosen, Position):
                outline = boxes.get(chosen) or shape_at(at.x, at.y, Collider(grid.cell_width, grid.cell_height))[:4]
        elif chosen:
            lines = [f"Entity {chosen} is gone."]
        systems = [(each.phase.name, each.name, self._seconds.get(id(each))) for each in world.systems]
        return Inspection(tuple(boxes.values()), outline, tuple(lines), tuple(systems))


def _describe(value: object) -> str:
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if is_dataclass(value):
        inside = ", ".join(f"{each.name}={_describe(getattr(value, each.name))}" for each in fields(value))
        return f"{value.__class__.__name__}({inside})" if inside else value.__class__.__name__
    return f"{value:.6g}" if isinstance(value, float) else repr(value)
