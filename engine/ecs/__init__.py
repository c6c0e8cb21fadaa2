"""Entities, components, systems and events, on esper. Nothing here knows about space or play."""

from engine.ecs.index import Entity, Group, Index, Query
from engine.ecs.plugin import Plugin, Prefab
from engine.ecs.schedule import EVERY_STAGE, Clock, Phase, Stage
from engine.ecs.snapshot import Snapshot
from engine.ecs.world import World

__all__ = [
    "EVERY_STAGE",
    "Clock",
    "Entity",
    "Group",
    "Index",
    "Phase",
    "Plugin",
    "Prefab",
    "Query",
    "Snapshot",
    "Stage",
    "World",
]
