"""Tiled's custom properties and colours, as plain values."""

import re
from collections.abc import Mapping
from typing import Any

from engine.errors import PlayfieldError
from engine.levels.tiled.schema import Described
from engine.media.colours import WHITE, Tint

Properties = dict[str, Any]

_YES, _NO = ("true", "yes", "on", "1", ""), ("false", "no", "off", "0")


def properties_of(part: Described, names: Mapping[int, str]) -> Properties:
    """A reference to an object becomes that object's name, which `names` gives by id."""
    if isinstance(part.properties, dict):
        return {name.strip(): value for name, value in part.properties.items()}
    return {each.name.strip(): _plain(each.type, each.value, names) for each in part.properties}


def _plain(kind: object, value: Any, names: Mapping[int, str]) -> object:
    if kind == "object" and isinstance(value, int):
        return names.get(value, "")
    if kind == "color" and isinstance(value, str):
        return value and f"#{value[-6:]}"
    if kind == "list" and isinstance(value, list):
        return [_plain(each.get("type"), each.get("value"), names) for each in value if isinstance(each, dict)]
    if kind == "class" and isinstance(value, list):
        members = (each for each in value if isinstance(each, dict))
        return {str(each.get("name", "")): _plain(each.get("type"), each.get("value"), names) for each in members}
    if kind == "class" and isinstance(value, dict):
        return {name: _plain(_type_of(each), each, names) for name, each in value.items()}
    return value


def _type_of(member: object) -> str:
    """JSON gives no types for the members of a class, so an object's id cannot be told from a number."""
    if isinstance(member, str):
        return "color" if re.fullmatch("#[0-9a-fA-F]{8}", member) else "string"
    if isinstance(member, list):
        return "list" if all(isinstance(each, dict) for each in member) else ""
    return "class" if isinstance(member, dict) else ""


def overlaid(*tables: Properties) -> Properties:
    """Merges the tables. A later table's value wins, and names match in any letter case."""
    return dict({name.lower(): (name, value) for table in tables for name, value in table.items()}.values())


def lookup(properties: Properties, name: str, default: Any = None) -> Any:
    return next((value for key, value in properties.items() if key.lower() == name), default)


def is_set(properties: Properties, name: str) -> bool:
    """A property that was added and left as empty text counts as true, since that is Tiled's default type."""
    word = str(value := lookup(properties, name, False)).strip().lower()
    if word not in (*_YES, *_NO):
        raise PlayfieldError(f"The property {name!r} must be true or false, not {value!r}.")
    return word in _YES


def tint_of(colour: str) -> Tint:
    """Tiled puts any alpha first."""
    if not colour:
        return WHITE
    alpha, red, green, blue = bytes.fromhex(colour.removeprefix("#").rjust(8, "f"))
    return red, green, blue, alpha
