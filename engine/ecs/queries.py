"""Finding entities by what they have."""

from collections.abc import Callable, Collection, Hashable, Iterator
from typing import Any, TypeVar, overload

from engine.ecs.index import Entity, Group, Index, Kinds, Query
from engine.ecs.store import Store, require_kind
from engine.errors import PlayfieldError

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
AnIndex = TypeVar("AnIndex", bound=Index)
Rows = Iterator[tuple[Entity, A]]


class IndexedStore(Store):
    """A store with the queries and indexes that have been asked for so far."""

    def __init__(self) -> None:
        super().__init__()
        self._caches: dict[Hashable, Any] = {}
        self._queries: dict[Hashable, Query] = {}

    @overload
    def query(self, a: type[A], /, *, without: Kinds = ()) -> Rows[tuple[A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /, *, without: Kinds = ()) -> Rows[tuple[A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /, *, without: Kinds = ()) -> Rows[tuple[A, B, C]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Kinds = ()
    ) -> Rows[tuple[A, B, C, D]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], /, *, without: Kinds = ()
    ) -> Rows[tuple[A, B, C, D, E]]: ...
    def query(self, *kinds: type, without: Kinds = ()) -> Rows[tuple[Any, ...]]:
        """Each entity with all of `kinds`, in spawn order. A loop does not meet what it spawns or despawns."""
        try:
            query = self._queries[(kinds, without) if without else kinds]
        except (KeyError, TypeError):
            query = self._query(kinds, without)
        # Each row is looked up when its turn comes, so a loop never meets what it has despawned.
        return filter(None, map(query.rows.get, query.order or query.sort()))

    def count(self, *kinds: type) -> int:
        try:
            return len(self._queries[kinds].rows)
        except (KeyError, TypeError):
            return len(self._query(kinds).rows)

    def first(self, *kinds: type) -> Entity | None:
        """The oldest entity with all of `kinds`, if there is one."""
        return min(self._query(kinds).rows, default=None)

    def single(self, trait: type, kind: type[A]) -> A:
        """The `kind` of the one entity with `trait`, or of the oldest if there are several."""
        for _, (_, component) in self.query(trait, kind):
            return component
        raise PlayfieldError(f"No entity has both {trait.__name__} and {kind.__name__}.")

    def _query(self, kinds: Kinds, without: Kinds = ()) -> Query:
        try:
            return self._queries[(kinds, without) if without else kinds]
        except (KeyError, TypeError):
            if not kinds or not isinstance(without, tuple):
                raise PlayfieldError("A query is written query(A, B), or query(A, without=(C,)).") from None
            query = Query(tuple(map(require_kind, kinds)), tuple(map(require_kind, without)))
        self._indexes.attach(query, self._components_of)
        self._queries[(kinds, without) if without else kinds] = query
        return query

    def index(self, build: Callable[..., AnIndex], *arguments: object) -> AnIndex:
        """The index that `build(*arguments)` makes. It is filled on first use, and kept up to date from then on."""
        key = (build, arguments) if arguments else build
        index: AnIndex | None = self._caches.get(key)
        if index is None:
            index = self._caches[key] = build(*arguments)
            self._indexes.attach(index, self._components_of)
        return index

    def _members(self, needs: type) -> Collection[Entity]:
        """A live index of the entities that have a component, or are in a Group."""
        return self.index(needs).members if issubclass(needs, Group) else self._query((needs,)).rows
