"""Subclasses that take a component's place, to refuse or to report an assignment. Other components pay nothing.

The very object changes its class, so a stand-in also holds for a loop that has the component in hand already.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from engine.ecs.index import Entity
from engine.ecs.state import clone
from engine.errors import PlayfieldError

# A stand-in hides __class__, so the real one is set through object's own descriptor.
_set_class = object.__dict__["__class__"].__set__


def is_fixed(component: object) -> bool:
    """True for a stand-in whose fields cannot change, or only follow those of another component."""
    return getattr(component, "_is_fixed", False)


def _stand_in(kind: type, **members: object) -> type:
    def plain_copy(component: object, protocol: int) -> Any:
        return clone(component).__reduce_ex__(protocol)

    return type(kind.__name__, (kind,), {"__slots__": (), "__class__": kind, "__reduce_ex__": plain_copy, **members})


def set_read_only(component: object, refusal: str) -> None:
    """From now on an assignment raises `refusal`. An empty one makes the component writable again."""
    kind: type = component.__class__
    _set_class(component, _read_only(kind, refusal) if refusal else kind)


@cache
def _read_only(kind: type, refusal: str) -> type:
    def refuse(_component: object, _field: str, _value: object) -> None:
        raise PlayfieldError(refusal)

    return _stand_in(kind, __setattr__=refuse, _is_fixed=True)


class Watch:
    """Reports the first assignment to any watched component of an entity, and then stops watching that entity."""

    def __init__(self, report: Callable[[Entity], object]) -> None:
        self._report = report
        self._stand_ins: dict[type, type] = {}
        self._owners: dict[int, Entity] = {}  # by the id of each watched component
        self.watched: dict[Entity, tuple[object, ...]] = {}

    def start(self, entity: Entity, components: tuple[object, ...]) -> None:
        self.watched[entity] = components
        for component in components:
            if (kind := component.__class__) not in self._stand_ins:
                self._stand_ins[kind] = _stand_in(kind, __setattr__=self._setter())
            self._owners[id(component)] = entity
            _set_class(component, self._stand_ins[kind])

    def stop(self, entity: Entity) -> None:
        for component in self.watched.pop(entity, ()):
            del self._owners[id(component)]
            if type(component) is self._stand_ins[component.__class__]:  # unless it has been made read-only since
                _set_class(component, component.__class__)

    def _setter(self) -> Callable[[object, str, object], None]:
        def report_and_assign(component: object, field: str, value: object) -> None:
            self.stop(entity := self._owners[id(component)])
            self._report(entity)
            setattr(component, field, value)

        return report_and_assign
