"""What a world has one of."""

from typing import Any

from engine.errors import PlayfieldError


class Resources(dict[type, Any]):
    """By the kind asked for. That may be a base class, so that modes can extend shared settings."""

    def __init__(self, own: dict[type, Any]) -> None:
        super().__init__(own)
        self.own = own  # each once, by its own type: what a snapshot keeps

    def __missing__(self, kind: type) -> Any:
        for resource in self.own.values():
            if isinstance(resource, kind):
                self[kind] = resource
                return resource
        raise PlayfieldError(f"This world has no {kind.__name__} resource.")
