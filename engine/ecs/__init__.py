"""Entities, components, systems and events, on esper. Nothing here knows about space or games."""

from engine.ecs.hierarchy import ChildOf
from engine.ecs.index import Entity, Group, Index, Query
from engine.ecs.rules import Adapter, Components, Handler, Hook, Prefab, Rules
from engine.ecs.schedule import ALWAYS, ANY_OVERLAY, EVERY_STAGE, Clock, InOverlay, Phase, Stage, System
from engine.ecs.snapshot import Snapshot
from engine.ecs.validation import (
    Count,
    Need,
    Size,
    Validated,
    is_number,
    is_whole,
    number_up_to,
    validate,
    whole_number,
)
from engine.ecs.world import World

__all__ = [
    "ALWAYS",
    "ANY_OVERLAY",
    "EVERY_STAGE",
    "Adapter",
    "ChildOf",
    "Clock",
    "Components",
    "Count",
    "Entity",
    "Group",
    "Handler",
    "Hook",
    "InOverlay",
    "Index",
    "Need",
    "Phase",
    "Prefab",
    "Query",
    "Rules",
    "Size",
    "Snapshot",
    "Stage",
    "System",
    "Validated",
    "World",
    "is_number",
    "is_whole",
    "number_up_to",
    "validate",
    "whole_number",
]
