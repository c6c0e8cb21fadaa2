"""The one store of components: an esper world, behind ids that survive a restore."""

from importlib.util import module_from_spec
from typing import Any, NoReturn, TypeVar

import esper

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
        self._handles: dict[Entity, int] = {}  # esper's own ids, which cannot be chosen
        self.dead: set[Entity] = set()  # despawned, and readable until they are buried
        self._indexes = Indexes()

    def __reduce__(self) -> NoReturn:
        raise PlayfieldError(
            "A world cannot be pickled, or copied by itself. "
            "Use its snapshot() and restore(), or copy.deepcopy() its whole game or environment."
        )

    def alive(self, entity: Entity | None) -> bool:
        return entity in self._handles and entity not in self.dead

    def entities(self) -> list[Entity]:
        """The living, in spawn order."""
        return sorted(self._handles.keys() - self.dead)

    def components(self, entity: Entity) -> tuple[object, ...]:
        return self._esper.components_for_entity(self._handles[entity]) if entity in self._handles else ()

    def has(self, entity: Entity, kind: type) -> bool:
        if not isinstance(kind, type):
            require_kind(kind)
        return self._esper.try_component(self._handles.get(entity), kind) is not None

    def maybe(self, entity: Entity, kind: type[A]) -> A | None:
        if not isinstance(kind, type):
            require_kind(kind)
        component: A | None = self._esper.try_component(self._handles.get(entity), kind)
        return component

    def get(self, entity: Entity, kind: type[A]) -> A:
        try:
            component: A = self._esper.component_for_entity(self._handles[entity], kind)
        except (KeyError, TypeError):
            name = require_kind(kind).__name__
            cause = f"has no {name}" if self.alive(require_entity(entity)) else "does not exist"
            raise PlayfieldError(f"Entity {entity} {cause}.") from None
        return component

    def _components_of(self, entity: Entity) -> Components:
        return {component.__class__: component for component in self.components(entity)}

    def _write(self, entity: Entity, before: Components, after: Components) -> list[type]:
        """Stores what differs, tells the indexes, and returns the kinds that differed."""
        if entity not in self._handles:
            self._handles[entity] = self._esper.create_entity()
        handle, changed = self._handles[entity], []
        for kind in before.keys() - after.keys():
            self._esper.remove_component(handle, kind)
            changed.append(kind)
        for kind, component in after.items():
            if before.get(kind) is not component:
                self._esper.add_component(handle, component, kind)
                changed.append(kind)
        self._indexes.update(entity, after, changed)
        return changed

    def kill(self, entity: Entity) -> None:
        """Takes it out of every index. Its components can be read until `bury`."""
        self.dead.add(entity)
        self._indexes.drop(entity)

    def bury(self) -> None:
        while self.dead:
            self._esper.delete_entity(self._handles.pop(self.dead.pop()), immediate=True)


def require_kind(kind: type[A]) -> type[A]:
    if not isinstance(kind, type):
        raise PlayfieldError(f"Give a component's class here, such as Position, and not {kind!r}.")
    return kind


def require_entity(entity: Entity) -> Entity:
    """None passes, as the entity that `world.first` did not find."""
    if entity is not None and type(entity) is not int:
        raise PlayfieldError(f"Give an entity here, as `world.spawn` returns it, and not {entity!r}.")
    return entity
