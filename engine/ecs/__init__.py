"""Entities, components, systems and events, on esper. Nothing here knows about space or play."""

from engine.ecs.index import Entity, Index
from engine.ecs.plugin import Plugin, Prefab
from engine.ecs.schedule import EVERY_STAGE, Clock, Phase, Stage
from engine.ecs.snapshot import Snapshot
from engine.ecs.world import World

__all__ = ["EVERY_STAGE", "Clock", "Entity", "Index", "Phase", "Plugin", "Prefab", "Snapshot", "Stage", "World"]
