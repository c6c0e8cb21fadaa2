"""The latest copy of each entity, which snapshots and checksums share for as long as the entity stays as it is."""

from collections.abc import Sequence
from dataclasses import is_dataclass
from typing import Any

from engine.ecs.checksum import encode_unordered
from engine.ecs.state import are_identical, clone, field_names, is_untouched, state_reader

Clones = tuple[object, ...]


class EntityCopy:
    """Follows one entity's components. The store drops it when any is added, replaced or removed."""

    __slots__ = ("_encoded", "_live", "_values", "_watched", "parts")

    def __init__(self, live: Sequence[object]) -> None:
        self._live, parts = live, tuple(map(clone, live))
        # Two kinds need no watching: an immutable component, which is its own clone, and a stand-in such as a
        # LiveCell, which is read-only or derived from another component.
        self._watched = [
            (place, state_reader(kind))
            for place, kind in enumerate(map(type, parts))
            if live[place] is not parts[place] and type(live[place]) is kind
        ]
        self._take(parts)

    def _take(self, parts: Clones) -> None:
        self.parts, self._encoded, self._values = parts, b"", self._read(parts)

    def _read(self, components: Sequence[object]) -> list[object]:
        values: list[object] = []
        for place, read in self._watched:
            values += read(components[place])
        return values

    def is_current(self) -> bool:
        """True if each field is the same object as in the copy. A list is copied, so its holder is never current."""
        return are_identical(self._read(self._live), self._values)

    def refreshed(self) -> "EntityCopy":
        if not self.is_current():
            pairs = zip(self._live, self.parts, strict=True)
            self._take(
                tuple([kept if live is kept or is_untouched(live, kept) else clone(live) for live, kept in pairs])
            )
        return self

    @property
    def encoded(self) -> bytes:
        self._encoded = self._encoded or encode_unordered(self.parts)
        return self._encoded

    def put_back(self, saved: Clones) -> bool:
        """Assigns the saved fields to the live components, as a system might. False if that is not enough."""
        if saved is self.parts and self.is_current():
            return True
        if saved is not self.parts and not are_identical([*map(type, saved)], [*map(type, self.parts)]):
            return False
        pairs = zip(self._live, saved, strict=True)
        unassigned = [
            (live, part)
            for live, part in pairs
            if not (live is part or is_untouched(live, part) or _assign(live, part))
        ]
        if not all(is_untouched(*pair) for pair in unassigned):  # a derived component may have followed by now
            return False
        self._take(saved)
        return True


def _assign(live: Any, saved: object) -> bool:
    """False for a component that cannot be assigned to, or that has a stray attribute."""
    kind: Any = type(live)
    if kind is not type(saved) or not is_dataclass(kind) or live.__dataclass_params__.frozen:
        return False
    copy = clone(saved)
    for name in field_names(type(saved)):
        setattr(live, name, getattr(copy, name))
    return is_untouched(live, copy)
