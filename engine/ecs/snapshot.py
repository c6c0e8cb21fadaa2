"""A world's state at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from engine.ecs.checksum import checksum, encode_unordered
from engine.ecs.copies import Clones, EntityTable
from engine.ecs.index import Entity
from engine.errors import PlayfieldError


@dataclass(frozen=True)
class Dormant:
    """Entities that a world has put away. They cannot change, so all snapshots share this one record."""

    entities: Mapping[Entity, Clones]

    @cached_property
    def checksum(self) -> str:
        return checksum({entity: encode_unordered(parts) for entity, parts in self.entities.items()}, ())


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All the state of a world. Nothing in it can change with the world, so it can be restored many times."""

    world: str  # the name of the world that it was taken from
    kinds: frozenset[type] = field(compare=False)  # every kind of component or resource that world had seen
    entities: EntityTable
    next_entity: int
    resources: dict[type, object]
    seed: int
    rolls: dict[str, int]
    dormant: Mapping[str, Dormant] = field(default_factory=dict)


def check_origin(snapshot: Snapshot, world: str, known: set[type]) -> None:
    """Refuses a snapshot from another game or another load of its code. `known` has this world's classes."""
    if not isinstance(snapshot, Snapshot):
        raise PlayfieldError(f"Only what snapshot() returned can be restored, not a {type(snapshot).__name__}.")
    if snapshot.world != world:
        raise PlayfieldError(f"This is a snapshot of {snapshot.world}, so {world} cannot restore it.")
    if snapshot.kinds <= known:
        return
    for kind in {*snapshot.resources, *map(type, chain.from_iterable(snapshot.entities.values()))} - known:
        if any((each.__module__, each.__qualname__) == (kind.__module__, kind.__qualname__) for each in known):
            raise PlayfieldError(
                f"This snapshot's {kind.__name__} is another class than this world's, since its file was loaded twice. "
                "Import the game or the mod once, and give both games that."
            )
