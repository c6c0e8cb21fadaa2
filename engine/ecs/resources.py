"""What a world has one of."""

from typing import Any

from engine.ecs.store import require_kind
from engine.errors import PlayfieldError


class Resources(dict[type, Any]):
    """By the kind asked for. That may be a base class, so that modes can extend shared settings."""

    def __init__(self) -> None:
        super().__init__()
        self.own: dict[type, Any] = {}  # each resource under its exact type, in the order of setting

    def put(self, resource: object) -> None:
        self.own.pop(type(resource), None)
        self.reset(self.own | {type(resource): resource})

    def reset(self, own: dict[type, Any]) -> None:
        self.own = own
        self.clear()
        self.update(own)

    def __missing__(self, kind: type) -> Any:
        for resource in reversed(self.own.values()):
            if isinstance(resource, require_kind(kind)):
                self[kind] = resource
                return resource
        raise PlayfieldError(f"This world has no {kind.__name__} resource.")
