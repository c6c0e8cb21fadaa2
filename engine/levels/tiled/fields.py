"""Sets the fields of a prefab's components from the properties that a map gives it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from enum import Enum
from typing import Any, get_type_hints

import msgspec

from engine.ecs import Components, Prefab
from engine.ecs.state import clone, field_names
from engine.ecs.validation import admit
from engine.errors import PlayfieldError, match
from engine.graphics.drawings import Polygon
from engine.space.colliders import Collider
from engine.space.grid import GridCell
from engine.space.position import Position

_FROM_THE_MAP = (Prefab, Position, GridCell)
# A property's plain name means one of these only if no other component has such a field.
_GIVE_WAY = {(Collider, "x"), (Collider, "y"), (Collider, "angle"), (Collider, "points"), (Polygon, "points")}


def field_keys(components: Components) -> dict[str, list[tuple[type, str]]]:
    """Maps each possible property name to the fields that it could set. An enum goes by its class's name."""
    keys: dict[str, list[tuple[type, str]]] = {}
    for kind in (each for each in components if each not in _FROM_THE_MAP):
        for name in [""] if issubclass(kind, Enum) else field_names(kind):
            for key in (f"{kind.__name__}.{name}", name) if name else (kind.__name__,):
                keys.setdefault(key.lower(), []).append((kind, name))
    return {key: [each for each in meant if each not in _GIVE_WAY] or meant for key, meant in keys.items()}


def with_properties(components: Components, properties: Mapping[str, Any]) -> Components:
    """The components that the properties change. A property is `hits`, `Health.hits`, or a class called `Health`."""
    keys, changed = field_keys(components), dict[type, Any]()
    for key, value in _spread(properties).items():
        (kind, name), *others = keys[match("property", key, keys)]
        if others:
            spelled = " or ".join(f"{each.__name__}.{field}" for each, field in [(kind, name), *others])
            raise PlayfieldError(f"The property {key!r} could mean {spelled}. Give it the whole name.")
        old = changed.get(kind, components[kind])
        changed[kind] = _with_field(old, name, key, value) if name else _converted(key, value, kind)
    return {kind: admit(component) for kind, component in changed.items()}


def _spread(properties: Mapping[str, Any]) -> dict[str, Any]:
    spread: dict[str, Any] = {}
    for key, value in properties.items():
        spread |= {f"{key}.{name}": each for name, each in value.items()} if isinstance(value, dict) else {key: value}
    return spread


def _with_field(component: Any, name: str, key: str, value: object) -> object:
    kind = type(component)
    wanted = type(getattr(component, name))
    with suppress(NameError):  # an annotation may name what only a type checker imports
        wanted = get_type_hints(kind)[name]
    if wanted is int and isinstance(old := getattr(component, name), Enum) and isinstance(value, str):
        wanted = type(old)  # a layer can be any whole number, or the name of a Layer
    values = {each.name: clone(getattr(component, each.name)) for each in fields(kind)}
    values[name] = _converted(key, value, wanted)
    changed = kind(**{each.name: values[each.name] for each in fields(kind) if each.init})
    if not kind.__dataclass_fields__[name].init:
        object.__setattr__(changed, name, values[name])
    return changed


def _converted(key: str, value: object, wanted: Any) -> object:
    if isinstance(wanted, type) and issubclass(wanted, Enum):
        return wanted[match(wanted.__name__, value, wanted.__members__)]
    try:
        return str(value) if wanted is str else msgspec.convert(_trimmed(value), wanted, strict=False)
    except (msgspec.ValidationError, TypeError) as error:
        raise PlayfieldError(f"The property {key!r} cannot be {value!r}: {error}.") from None


def _trimmed(value: object) -> object:
    return value.strip() if isinstance(value, str) else value
