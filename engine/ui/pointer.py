"""Hovering, clicking and dragging, by mouse or by finger."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass

from engine.ecs import ALWAYS, ChildOf, Entity, Phase, World
from engine.ecs.hierarchy import descendants
from engine.errors import PlayfieldError
from engine.graphics.extents import Zoom, outlines_of
from engine.input.controls import Controls
from engine.input.ui_actions import CLICK
from engine.plugin import Plugin
from engine.space.colliders import Collider
from engine.space.position import Point, Position
from engine.ui.hit_test import Pointable, is_open_to, pointer_for, top_depth, topmost
from engine.ui.menus import Chosen, covers

plugin = Plugin("engine pointing")

WOBBLE = 3  # in a sprite's pixels. A pointer that strays no further than this is clicking, and not dragging


@dataclass(slots=True)
class Clickable:
    hovered: bool = False  # it is the topmost such thing under a pointer


@dataclass(slots=True)
class Draggable:
    _: KW_ONLY
    player: int | None = None  # whose pointer is down on it
    dragged: bool = False  # it is following that pointer
    origin: Point = (0, 0)  # its Position when the pointer last went down on it
    grip: Point = (0, 0)  # where the pointer went down


@dataclass(frozen=True, slots=True)
class Clicked:
    entity: Entity
    player: int = 1


@dataclass(frozen=True, slots=True)
class Grabbed:
    """A drag has begun. The entity has not moved yet."""

    entity: Entity
    player: int = 1


@dataclass(frozen=True, slots=True)
class Dropped:
    entity: Entity
    onto: Entity | None  # the topmost other Clickable under the pointer
    player: int = 1


@plugin.on_change(Clickable, Draggable)
def mark_pointable(world: World, entity: Entity, _given: Collection[type]) -> None:
    if world.has(entity, Clickable) or world.has(entity, Draggable):
        world.add(entity, Pointable())
    else:
        world.remove(entity, Pointable)


@plugin.system(Phase.INPUT, during=ALWAYS, needs=Pointable)
def follow_pointers(world: World) -> None:
    _refuse_the_unseen(world)
    all_awake, hovered = [entity for entity, _ in world.awake(world.query(Pointable, Position))], set()
    for player in range(1, world[Controls].players + 1):
        controls = world[Controls].of(player)
        awake = [each for each in all_awake if is_open_to(world, each, player)]
        held = next((entity for entity, (drag,) in world.query(Draggable) if drag.player == player), None)
        if held in awake:
            assert held
            _drag(world, held, controls)
            hovered.add(target := _target(world, awake, held, controls))
            if CLICK not in controls.held or CLICK in controls.pressed:
                _let_go(world, held, target)
                held = None
        if held not in awake:
            depth = top_depth(world, filter(world.alive, awake), controls)
            if depth and not covers(world, depth, player):
                hovered.add(depth[1])
                if CLICK in controls.pressed and not _has_chosen(world, player):
                    _press(world, depth[1], player, controls)
    for entity, (clickable,) in world.query(Clickable):
        clickable.hovered = entity in hovered


def _has_chosen(world: World, player: int) -> bool:
    """True if a menu has taken this tick's click. The menu itself may be gone by now."""
    return any(isinstance(event, Chosen) and event.player == player for event in world.events)


def _refuse_the_unseen(world: World) -> None:
    for entity, _ in world.query(Pointable) if CLICK in world[Controls].pressed else ():
        if not (world.has(entity, Position) and (world.has(entity, Collider) or any(outlines_of(world, entity)))):
            raise PlayfieldError(
                f"Entity {entity} cannot be clicked without a Position, and a Collider or something to show."
            )


def _press(world: World, entity: Entity, player: int, controls: Controls) -> None:
    """What can be dragged as well is clicked only when the button comes up, since until then it may be either."""
    drag, at = world.maybe(entity, Draggable), world.get(entity, Position)
    if drag is None:
        world.send(Clicked(entity, player))
    elif drag.player is None:
        drag.player, drag.origin, drag.grip = player, (at.x, at.y), pointer_for(world, entity, controls) or (0, 0)


def _drag(world: World, entity: Entity, controls: Controls) -> None:
    drag = world.get(entity, Draggable)
    x, y = pointer_for(world, entity, controls) or drag.grip
    dx, dy = x - drag.grip[0], y - drag.grip[1]
    wobble = WOBBLE * world[Zoom].times if world.has(entity, Clickable) else -1
    if not drag.dragged and max(abs(dx), abs(dy)) > wobble:
        drag.dragged = True
        world.send(Grabbed(entity, drag.player or 1))
        world.deliver()
        if world.alive(entity) and world.has(entity, ChildOf):
            raise PlayfieldError(
                f"Entity {entity} follows its parent, and cannot be dragged. Remove ChildOf on Grabbed."
            )
    if drag.dragged and controls.pointer and world.alive(entity):
        at = world.get(entity, Position)
        at.x, at.y = drag.origin[0] + dx, drag.origin[1] + dy


def _target(world: World, awake: list[Entity], held: Entity, controls: Controls) -> Entity | None:
    """What the held entity would be dropped onto. Its own children go along with it, and so do not count."""
    carried = [held, *descendants(world, held)]
    others = (each for each in awake if each not in carried and world.alive(each) and world.has(each, Clickable))
    return topmost(world, others, controls)


def _let_go(world: World, entity: Entity, onto: Entity | None) -> None:
    if (drag := world.maybe(entity, Draggable)) and drag.player:
        world.send(Dropped(entity, onto, drag.player) if drag.dragged else Clicked(entity, drag.player))
        drag.player, drag.dragged = None, False
