"""Read-only components for what is Static, so that no assignment can leave an index stale."""

from dataclasses import replace
from functools import cache

from engine.errors import PlayfieldError

# The twin below hides __class__, so the real one is set through object's own descriptor.
_set_class = object.__dict__["__class__"].__set__


def pin(component: object) -> None:
    kind: type = component.__class__
    _set_class(component, _read_only_twin(kind))


def unpin(component: object) -> None:
    if type(component) is not component.__class__:
        _set_class(component, component.__class__)


@cache
def _read_only_twin(kind: type) -> type:
    """A subclass that refuses assignment and otherwise passes for `kind`. Things that move pay nothing."""

    def refuse(_component: object, field: str, _value: object) -> None:
        name = kind.__name__
        raise PlayfieldError(f"{name}.{field} of a Static entity is fixed. Use world.add(entity, {name}(...)).")

    copying = {"__copy__": replace, "__deepcopy__": lambda component, _memo: replace(component)}  # a copy is free
    return type(kind.__name__, (kind,), {"__slots__": (), "__setattr__": refuse, "__class__": kind, **copying})
