"""The one store of components: an esper world."""

from collections.abc import Callable
from functools import partial
from importlib.util import module_from_spec
from typing import Any, NoReturn, TypeVar

import esper

from engine.ecs.copies import Copies
from engine.ecs.index import Entity, Indexes
from engine.ecs.rules import Components
from engine.errors import PlayfieldError

A = TypeVar("A")

_SPEC: Any = esper.__spec__
_CODE = _SPEC.loader.get_code(_SPEC.name)


def _private_esper() -> Any:
    """esper keeps its world in module globals, so each store loads an instance of the module for itself.

    Nothing is then shared with another store, another thread or a program that uses esper, so nothing needs a lock.
    """
    module = module_from_spec(_SPEC)
    exec(_CODE, vars(module))  # as `import` does
    return module


class Store:
    """Entities and their components. A World adds all the rest.

    A component's kind is its `__class__` and not its `type()`. That lets a stand-in pass for it, as a Static
    thing's read-only Position does.
    """

    def __init__(self) -> None:
        self._esper = _private_esper()
        self._indexes = Indexes()
        self.alive: Callable[[Entity | None], bool] = self._indexes.living.__contains__
        self._copies = Copies(self._esper.components_for_entity, self.alive)
        self.removals = 0  # counts the entities and components that have gone
        self.has_dead = False

    def __del__(self) -> None:
        """The module is in a reference cycle, which would keep the components alive. A refused World has no module."""
        if "_esper" in vars(self):
            vars(self._esper).clear()

    def __reduce__(self) -> NoReturn:
        raise PlayfieldError(
            "A world cannot be pickled, or copied by itself. "
            "Use its snapshot() and restore(), or copy.deepcopy() its whole game or environment."
        )

    def entities(self) -> list[Entity]:
        """The living, in spawn order."""
        return sorted(self._indexes.living)

    def components(self, entity: Entity) -> tuple[object, ...]:
        try:
            components: tuple[object, ...] = self._esper.components_for_entity(entity)
        except KeyError:
            return ()
        return components

    def has(self, entity: Entity, kind: type) -> bool:
        if type(entity) is not int or not isinstance(kind, type):
            require_entity(entity), require_kind(kind)
        return self._esper.try_component(entity, kind) is not None

    def maybe(self, entity: Entity, kind: type[A]) -> A | None:
        if type(entity) is not int or not isinstance(kind, type):
            require_entity(entity), require_kind(kind)
        return self._esper.try_component(entity, kind)  # type: ignore[no-any-return]

    def get(self, entity: Entity, kind: type[A]) -> A:
        try:
            return self._esper.component_for_entity(entity, kind)  # type: ignore[no-any-return]
        except (KeyError, TypeError):
            name = require_kind(kind).__name__
            cause = f"has no {name}" if self.alive(require_entity(entity)) else "does not exist"
            raise PlayfieldError(f"Entity {entity} {cause}.") from None

    def _components_of(self, entity: Entity) -> Components:
        return {each.__class__: each for each in self._esper.components_for_entity(entity)}

    def _create(self, entity: Entity, components: Components) -> None:
        # esper has no call that takes an id, and a restore must bring the old ones back.
        self._esper._entity_count = iter([entity])
        self._esper.create_entity()
        self._copies.note_change(entity)
        for kind, component in components.items():
            self._esper.add_component(entity, component, kind)
        self._indexes.update(entity, kinds := frozenset(components), components.get, kinds)

    def _write(self, entity: Entity, components: Components, changed: set[type]) -> None:
        """`components` are all that the entity now has."""
        self._copies.note_change(entity)
        for kind in changed.difference(components):
            self._esper.remove_component(entity, kind)
            self.removals += 1
        for kind in filter(changed.__contains__, components):
            self._esper.add_component(entity, components[kind], kind)
        self._indexes.update(entity, frozenset(components), components.get, changed)

    def _replace(self, entity: Entity, kind: type, component: object) -> None:
        self._copies.note_change(entity)
        self._esper.add_component(entity, component, kind)
        self._indexes.refresh(entity, partial(self._esper.try_component, entity), kind)

    def _kill(self, entity: Entity) -> None:
        """Takes the entity out of every index. Its components can be read until `clear_dead`."""
        self._esper.delete_entity(entity)
        self._copies.note_death(entity)
        self._indexes.drop(entity)
        self.removals, self.has_dead = self.removals + 1, True

    def clear_dead(self) -> None:
        self._esper.clear_dead_entities()
        self.has_dead = False


def require_kind(kind: type[A]) -> type[A]:
    if not isinstance(kind, type):
        raise PlayfieldError(f"Give a component's class here, such as Position, and not {kind!r}.")
    return kind


def require_entity(entity: Entity) -> Entity:
    """None is allowed, since `world.first` returns it when it finds nothing."""
    if entity is not None and type(entity) is not int:
        raise PlayfieldError(f"Give an entity here, as `world.spawn` returns it, and not {entity!r}.")
    return entity
