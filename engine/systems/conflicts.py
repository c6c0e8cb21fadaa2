"""Refuses components that cannot work together, before anything about the entity has changed."""

from collections.abc import Collection

from engine.ecs import Components, World
from engine.errors import PlayfieldError
from engine.plugin import Plugin
from engine.systems.bouncing import Bouncy
from engine.systems.movement import GridAligned

plugin = Plugin("engine conflicts")

WAYS_TO_MOVE = (Bouncy, GridAligned)


@plugin.adapter(*WAYS_TO_MOVE)
def refuse_two_ways_to_move(_world: World, parts: Components, _named: Collection[type]) -> None:
    first, *others = [kind.__name__ for kind in WAYS_TO_MOVE if kind in parts] or [""]
    if others:
        raise PlayfieldError(f"An entity cannot be both {first} and {others[0]}, since each decides how it moves.")
