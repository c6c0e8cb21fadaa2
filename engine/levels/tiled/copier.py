"""Copies a map to another folder. The copy goes on using the same tilesets, templates and pictures."""

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, fromstring

from engine.levels.tiled.writer import xml_file

_PATHS = ("source", "image", "template")


def copy_of(file: Path, folder: Path, properties: Mapping[str, str]) -> bytes:
    """The file must be a sound map. The properties replace the map's own."""

    def moved(path: str) -> str:
        if not path or path.startswith("data:"):
            return path
        target = Path(os.path.normpath(file.absolute().parent / path.replace("\\", "/")))
        is_on_the_same_drive = target.drive == folder.absolute().drive
        return Path(os.path.relpath(target, folder) if is_on_the_same_drive else target).as_posix()

    text = file.read_text("utf-8-sig").lstrip()
    return _of_json(text, moved, properties) if text.startswith("{") else _of_xml(text, moved, properties)


def _of_xml(text: str, moved: Callable[[str], str], properties: Mapping[str, str]) -> bytes:
    root, holder = fromstring(text), Element("properties")
    for element in root.iter():
        element.attrib |= {key: moved(path) for key, path in element.attrib.items() if key in _PATHS}
    for old in root.findall("properties"):
        holder.extend(each for each in old if each.get("name", "").lower() not in properties)
        root.remove(old)
    for name, value in properties.items():
        SubElement(holder, "property", name=name, value=value)
    root.insert(0, holder)
    return xml_file(root)


def _of_json(text: str, moved: Callable[[str], str], properties: Mapping[str, str]) -> bytes:
    def with_paths_moved(table: dict[str, Any]) -> dict[str, Any]:
        return table | {key: moved(table[key]) for key in _PATHS if isinstance(table.get(key), str)}

    table = json.loads(text, object_hook=with_paths_moved)
    old = table.get("properties", [])
    listed = [{"name": name, "value": value} for name, value in old.items()] if isinstance(old, dict) else old
    table["properties"] = [each for each in listed if each["name"].lower() not in properties]
    table["properties"] += [{"name": name, "type": "string", "value": value} for name, value in properties.items()]
    return json.dumps(table).encode()
