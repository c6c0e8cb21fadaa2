"""The latest copy of each entity, which snapshots and checksums share for as long as the entity stays as it is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import repeat, starmap, zip_longest
from operator import attrgetter, itemgetter
from typing import Any

from engine.ecs.checksum import encode_value, join_unordered
from engine.ecs.index import Entity
from engine.ecs.stand_ins import Watch, is_fixed
from engine.ecs.state import are_identical, clone, copy_values, field_names, is_untouched, state_reader

Clones = tuple[object, ...]
Page = Mapping[Entity, Clones]

PAGE_BITS = 7  # a page holds the entities whose numbers differ only in so many low bits

_kind_of = attrgetter("__class__")


class RarelyChanged:
    """A component of this class marks scenery. Snapshots skip such an entity until it is assigned to."""

    __slots__ = ()


class EntityTable(Mapping[Entity, Clones]):
    """A snapshot's entities, in spawn order. Its pages never change, so snapshots share those that are the same."""

    def __init__(self, pages: dict[int, Page], restless: int = 0) -> None:
        self.pages = pages
        self.restless = restless  # how many of the entities each snapshot has to look at

    @staticmethod
    def of(entities: Page) -> "EntityTable":
        pages: dict[int, Any] = {}
        for entity, parts in entities.items():
            pages.setdefault(entity >> PAGE_BITS, {})[entity] = parts
        return EntityTable(pages, len(entities))

    def __getitem__(self, entity: Entity) -> Clones:
        return self.pages[entity >> PAGE_BITS][entity]

    def find(self, entity: Entity) -> Clones | None:
        """Like `get`, which is slow for a missing entity."""
        page = self.pages.get(entity >> PAGE_BITS)
        return page.get(entity) if page else None

    def __iter__(self) -> Iterator[Entity]:
        return (entity for number in sorted(self.pages) for entity in sorted(self.pages[number]))

    def __len__(self) -> int:
        return sum(map(len, self.pages.values()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EntityTable) and self.pages == other.pages


class Copies:
    """Keeps a copy of each entity, at a cost that grows with what changes and not with the scenery."""

    def __init__(self, components_of: Callable[[Entity], Sequence[object]], is_alive: Callable[[Entity], bool]) -> None:
        self._components_of, self._is_alive = components_of, is_alive
        self._copies: dict[Entity, EntityCopy] = {}
        self._pages: dict[int, Page] = {}  # true of every entity that is not restless
        self._restless: dict[Entity, None] = {}  # a set of thousands takes over three times the memory
        self._watch = Watch(self._restless.setdefault)

    def note_change(self, entity: Entity) -> None:
        """The entity is new, or a component of it has been added, replaced or removed."""
        self._restless[entity] = None
        if self._copies.pop(entity, None):
            self._watch.stop(entity)

    def note_death(self, entity: Entity) -> None:
        self.note_change(entity)
        if entity not in self._pages.get(entity >> PAGE_BITS, ()):
            del self._restless[entity]

    def of(self, entity: Entity) -> "EntityCopy":
        if entity not in self._copies:
            self._copies[entity] = EntityCopy(self._components_of(entity))
        return self._copies[entity].refreshed() if entity in self._restless else self._copies[entity]

    def table(self) -> EntityTable:
        """The entities as they are now."""
        edited: dict[int, dict[Entity, Clones]] = {}
        copies = {entity: self.of(entity) if self._is_alive(entity) else None for entity in self._restless}
        for entity, copy in copies.items():
            number, parts = entity >> PAGE_BITS, copy.parts if copy else None
            if self._pages.get(number, {}).get(entity) is not parts:
                if number not in edited:
                    edited[number] = dict(self._pages.get(number, {}))
                edited[number].pop(entity, None)
                if parts is not None:
                    edited[number][entity] = parts
            if copy is None:
                del self._restless[entity]
            elif copy.is_scenery:
                self._let_rest(entity, copy)
        self._pages = self._pages | edited
        for number in (number for number, page in edited.items() if not page):
            del self._pages[number]
        return EntityTable(self._pages, len(self._restless))

    def _let_rest(self, entity: Entity, scenery: "EntityCopy") -> None:
        if scenery.is_current():
            del self._restless[entity]
            self._watch.start(entity, scenery.changeable)

    def differing_from(self, table: EntityTable) -> list[Entity]:
        """The entities that a restore must look at. It then has to make each of them as the table has it."""
        ours, theirs = self._pages, table.pages
        for number in ours.keys() | theirs.keys():
            if (old := ours.get(number, {})) is not (new := theirs.get(number, {})):
                for entity in old.keys() | new.keys():
                    if old.get(entity) is not new.get(entity):
                        self._watch.stop(entity)
                        self._restless[entity] = None
        self._pages = theirs
        return sorted(self._restless)

    def put_back(self, entity: Entity, saved: Clones) -> bool:
        """False if the entity needs more than its fields assigned."""
        if entity in self._copies:
            return self._copies[entity].put_back(saved)
        live = self._components_of(entity) if self._is_alive(entity) else None
        return live is not None and _have_the_same_kinds(live, saved) and _put_back(live, saved)

    def note_restored(self, entity: Entity, saved: Clones) -> None:
        """The next restore can skip this entity if it is scenery, even in a world that takes no snapshots."""
        if (copy := self._copies.get(entity)) is None and _is_scenery(saved):
            copy = self._copies[entity] = EntityCopy(self._components_of(entity), saved)
        if copy and copy.is_scenery:
            self._let_rest(entity, copy)


class EntityCopy:
    """Follows one entity's components. It is dropped when any is added, replaced or removed."""

    __slots__ = ("_encoded", "_encodings", "_live", "_values", "_watched", "is_scenery", "parts")

    def __init__(self, live: Sequence[object], saved: Clones | None = None) -> None:
        """After a restore, `saved` is the snapshot's components, which are reused as the copy."""
        self._live, parts = live, tuple(map(clone, live))
        # Two kinds need no watching: an immutable component, which is its own clone, and a stand-in such as a
        # LiveCell, which is read-only or derived from another component.
        self._watched = [
            (place, state_reader(kind))
            for place, kind in enumerate(map(type, parts))
            if live[place] is not parts[place] and not is_fixed(live[place])
        ]
        self.is_scenery = _is_scenery(parts)
        self._encodings: list[tuple[object, bytes]] = []  # each part as it was last encoded, and its bytes
        self._take(saved or parts)

    @property
    def changeable(self) -> tuple[object, ...]:
        return tuple(self._live[place] for place, _ in self._watched)

    def _take(self, parts: Clones) -> None:
        self.parts, self._encoded, self._values = parts, b"", self._read(parts)

    def _read(self, components: Sequence[object]) -> list[object]:
        values: list[object] = []
        for place, read in self._watched:
            values += read(components[place])
        return values

    def is_current(self) -> bool:
        """True if each field is the same object as in the copy. A component with a list is never current."""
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
        """The entity for a checksum. Only the parts that have changed are encoded again."""
        if not self._encoded:
            pairs = zip_longest(self.parts, self._encodings, fillvalue=(None, b""))
            self._encodings = [last if last[0] is part else (part, encode_value(part)) for part, last in pairs]
            self._encoded = join_unordered(map(itemgetter(1), self._encodings))
        return self._encoded

    def put_back(self, saved: Clones) -> bool:
        """Assigns the saved fields to the live components, as a system might. False if that is not enough."""
        if saved is self.parts and self.is_current():
            return True
        if not ((saved is self.parts or _have_the_same_kinds(self._live, saved)) and _put_back(self._live, saved)):
            return False
        self._take(saved)
        return True


def _is_scenery(parts: Clones) -> bool:
    return any(map(isinstance, parts, repeat(RarelyChanged)))


def _have_the_same_kinds(components: Sequence[object], saved: Clones) -> bool:
    return [*map(_kind_of, components)] == [*map(type, saved)]


def _put_back(components: Sequence[object], saved: Clones) -> bool:
    pairs = zip(components, saved, strict=True)
    unassigned = [
        (live, part) for live, part in pairs if not (live is part or is_untouched(live, part) or _assign(live, part))
    ]
    return all(starmap(is_untouched, unassigned))  # a derived component may have followed by now


def _assign(live: Any, saved: object) -> bool:
    """False for a component that cannot be assigned to, or that has a stray attribute."""
    kind: type = type(saved)
    if is_fixed(live) or not hasattr(kind, "__dataclass_params__") or live.__dataclass_params__.frozen:
        return False
    values = copy_values(saved)
    for name, value in zip(field_names(kind), values, strict=True):
        setattr(live, name, value)
    return are_identical(state_reader(kind)(live), values)
