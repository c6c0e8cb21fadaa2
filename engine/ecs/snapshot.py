"""A world's state at one moment, and its fingerprint."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from hashlib import sha256
from itertools import chain
from typing import Any

from engine.ecs.index import Entity
from engine.ecs.state import ATOMS, SEQUENCES, parts_of
from engine.errors import PlayfieldError


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All the state of a world. Nothing in it can change with the world, so it can be restored many times."""

    world: str  # the name of the one that it was taken from
    entities: dict[Entity, list[object]]
    next_entity: int
    resources: dict[type, object]
    seed: int
    rolls: dict[str, int]

    def checksum(self) -> str:
        state = [
            [[entity, _unordered(components)] for entity, components in self.entities.items()],
            self.next_entity,
            _unordered(self.resources.values()),
            self.seed,
            sorted(self.rolls.items()),
        ]
        return sha256(json.dumps(state).encode()).hexdigest()[:16]


def check_origin(snapshot: Snapshot, world: str, known: set[type]) -> None:
    """Refuses a snapshot that the rules of this world, which has met the `known` kinds, would misread."""
    if not isinstance(snapshot, Snapshot):
        raise PlayfieldError(f"Only what snapshot() returned can be restored, not a {type(snapshot).__name__}.")
    if snapshot.world != world:
        raise PlayfieldError(f"This is a snapshot of {snapshot.world}, so {world} cannot restore it.")
    for kind in {*snapshot.resources, *map(type, chain.from_iterable(snapshot.entities.values()))} - known:
        if any((each.__module__, each.__qualname__) == (kind.__module__, kind.__qualname__) for each in known):
            raise PlayfieldError(
                f"This snapshot's {kind.__name__} is another class than this world's, since its file was loaded twice. "
                "Import the game or the mod once, and give both games that."
            )


def spelling(value: object) -> str:
    """Text that is the same for equal states, in any process. Unlike `==`, it holds a NaN equal to a NaN."""
    return json.dumps(_canonical(value))


def _unordered(values: Iterable[object]) -> list[str]:
    return sorted(map(spelling, values))


def _canonical(value: Any) -> object:
    kind = value.__class__
    if kind is float and value.is_integer():
        return int(value)
    if kind in ATOMS:
        return repr(value) if kind in (bytes, range) else value
    if isinstance(value, Enum):
        return [kind.__name__, value.name]
    if isinstance(value, dict):
        return _canonical(list(value.items()))
    if isinstance(value, set | frozenset):
        return _unordered(value)
    if isinstance(value, SEQUENCES):
        return [_canonical(item) for item in value]
    return [kind.__name__, *map(_canonical, parts_of(value))]
