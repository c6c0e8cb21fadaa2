"""Refuses components that cannot work together, before anything about the entity has changed."""

from collections.abc import Collection
from functools import lru_cache
from itertools import chain

from engine.ecs import ChildOf, Components, InOverlay, World
from engine.errors import PlayfieldError
from engine.physics.bodies import Body
from engine.physics.bounces import Bouncy
from engine.physics.separation import Crowded
from engine.physics.walkers import Walker
from engine.plugin import Plugin
from engine.space.colliders import Collider
from engine.space.grid import Area, GridCell
from engine.space.position import OnScreen, Parallax, Position, Static, Velocity, Wraps
from engine.systems.fleeting import Fleeting
from engine.systems.movement import GridAligned
from engine.ui.pointer import Draggable

plugin = Plugin("engine conflicts")

CONFLICTS: dict[tuple[type, ...], str] = {
    (Body, Bouncy, GridAligned, Walker): "each decides how it moves",
    (Walker, Velocity): "each decides how it moves",
    (Body, Static): "what is Static never moves",
    (Walker, Static): "what is Static never moves",
    **{(InOverlay, kind): "an overlay has no physics" for kind in (Body, Bouncy, Crowded, GridAligned, Walker)},
    **{(ChildOf, kind): "a child's parent places it" for kind in (Body, Bouncy, Crowded, Walker, Static, Wraps)},
    **{(Crowded, kind): "a push would take it off its way between cells" for kind in (GridAligned, Walker)},
    (Crowded, Static): "what is Static never moves",
    (Crowded, OnScreen): "what is fixed to the screen has no place on the playfield",
    (Draggable, Static): "what is Static never moves",
    (Parallax, OnScreen): "each decides how it scrolls",
    (Parallax, Collider): "it would collide in another place than it shows",
    (Fleeting, Wraps): "what wraps never leaves",
    (OnScreen, Collider): "what is fixed to the screen has no place on the playfield",
    (OnScreen, GridCell): "what is fixed to the screen is in no cell",
    (OnScreen, Area): "what is fixed to the screen is in no cell",
}


@plugin.adapter(*chain(*CONFLICTS))
def refuse_conflicts(_world: World, parts: Components, _named: Collection[type]) -> None:
    if conflict := _conflict_among(tuple(parts)):
        raise PlayfieldError(conflict)


@lru_cache(maxsize=1024)
def _conflict_among(kinds: tuple[type, ...]) -> str:
    if OnScreen in kinds and Position not in kinds and GridCell not in kinds:
        return "What is OnScreen needs a Position."
    for rivals, reason in CONFLICTS.items():
        if len(both := [kind.__name__ for kind in rivals if kind in kinds]) > 1:
            return f"An entity cannot be both {both[0]} and {both[1]}, since {reason}."
    return ""
