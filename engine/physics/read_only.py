"""Read-only components for what is Static, so that no assignment can leave an index stale."""

from functools import cache
from typing import Any

from engine.ecs.state import clone
from engine.errors import PlayfieldError

# A stand-in hides __class__, so the real one is set through object's own descriptor.
_set_class = object.__dict__["__class__"].__set__


def set_read_only(component: object, read_only: bool) -> None:
    """Changes the very object, so it holds for a loop that has the component in hand already."""
    kind: type = component.__class__
    _set_class(component, _read_only_stand_in(kind) if read_only else kind)


@cache
def _read_only_stand_in(kind: type) -> type:
    """A subclass that refuses assignment and otherwise passes for `kind`. Things that move pay nothing for it."""

    def refuse(_component: object, _field: str, _value: object) -> None:
        raise PlayfieldError(
            "A Static entity's Position, GridCell and Collider are fixed. Use world.add to give it a new one."
        )

    def plain_copy(component: object, protocol: int) -> tuple[Any, ...]:
        return clone(component).__reduce_ex__(protocol)  # type: ignore[return-value]

    members = {"__slots__": (), "__setattr__": refuse, "__class__": kind, "__reduce_ex__": plain_copy}
    return type(kind.__name__, (kind,), members)
