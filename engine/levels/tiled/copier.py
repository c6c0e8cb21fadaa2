"""Copies a map to another folder. The copy goes on using the same tilesets, templates and pictures."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, fromstring

from engine.levels.tiled.paths import rebased
from engine.levels.tiled.writer import xml_file


def copy_of(file: Path, folder: Path, properties: Mapping[str, str]) -> bytes:
    """The copy's content. The file must be a valid map, and `properties` replace the map's own."""
    moved = partial(rebased, old=file.parent, new=folder)
    text = file.read_text("utf-8-sig").lstrip()
    return _of_json(text, moved, properties) if text.startswith("{") else _of_xml(text, moved, properties)


def _path_keys(part: Mapping[str, object]) -> tuple[str, ...]:
    return ("value",) if part.get("type") == "file" else ("source", "image", "template")


def _of_xml(text: str, moved: Callable[[str], str], properties: Mapping[str, str]) -> bytes:
    root, holder = fromstring(text), Element("properties")
    for element in root.iter():
        element.attrib |= {
            key: moved(path) for key, path in element.attrib.items() if key in _path_keys(element.attrib)
        }
    for old in root.findall("properties"):
        holder.extend(each for each in old if each.get("name", "").lower() not in properties)
        root.remove(old)
    for name, value in properties.items():
        SubElement(holder, "property", name=name, value=value)
    root.insert(0, holder)
    return xml_file(root)


def _of_json(text: str, moved: Callable[[str], str], properties: Mapping[str, str]) -> bytes:
    def with_paths_moved(table: dict[str, Any]) -> dict[str, Any]:
        return table | {key: moved(table[key]) for key in _path_keys(table) if isinstance(table.get(key), str)}

    table = json.loads(text, object_hook=with_paths_moved)
    old = table.get("properties", [])
    listed = [{"name": name, "value": value} for name, value in old.items()] if isinstance(old, dict) else old
    table["properties"] = [each for each in listed if each["name"].lower() not in properties]
    table["properties"] += [{"name": name, "type": "string", "value": value} for name, value in properties.items()]
    return json.dumps(table).encode()
