"""Tiled's XML as the same table that its JSON would be, so that one reader serves both. Numbers may stay text."""

from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from engine.errors import PlayfieldError

RawPart = dict[str, Any]

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


def table_of(content: bytes) -> RawPart:
    try:
        root = fromstring(content)
    except (ParseError, LookupError, ValueError) as error:
        raise PlayfieldError(f"The file is cut or damaged, and is not valid XML: {error}.") from None
    table = _tileset(root) if root.tag == "tileset" else _described(root)
    if root.tag == "map":
        table |= {"tilesets": list(map(_tileset, root.findall("tileset"))), "layers": _layers(root)}
    if root.tag == "template":
        table |= {each.tag: _object(each) if each.tag == "object" else _tileset(each) for each in root}
    return table | {"type": root.tag}


def _described(element: Element) -> RawPart:
    """An element's attributes, properties and image."""
    table: RawPart = {**element.attrib, "properties": _properties(element)}
    if (image := element.find("image")) is not None:
        embedded = "".join(image.findtext("data", "").split())
        table["image"] = image.get("source") or (embedded and f"data:;base64,{embedded}")
        table["transparentcolor"] = image.get("trans", "")
    return table


def _properties(element: Element) -> list[RawPart]:
    return [{**each.attrib, "value": _value(each)} for each in element.findall("properties/property")]


def _value(element: Element) -> object:
    kind, text = element.get("type"), element.get("value", element.text or "")
    if kind == "class":
        return _properties(element)  # unlike JSON, XML gives the members' types
    if kind == "list":
        return [{**each.attrib, "value": _value(each)} for each in element.findall("item")]
    try:
        return int(text) if kind in ("int", "object") else float(text) if kind == "float" else _word(kind, text)
    except ValueError:
        raise PlayfieldError(f"The property {element.get('name')!r} must be a number, not {text!r}.") from None


def _word(kind: str | None, text: str) -> bool | str:
    return text.strip().lower() not in ("", "0", "false") if kind == "bool" else text


def _tileset(element: Element) -> RawPart:
    tiles = list(map(_tile, element.findall("tile")))
    return _described(element) | {"tiles": tiles} | {each.tag: each.attrib for each in element.findall("tileoffset")}


def _tile(element: Element) -> RawPart:
    table = _described(element) | {"animation": [frame.attrib for frame in element.findall("animation/frame")]}
    if shapes := element.findall("objectgroup/object"):
        table["objectgroup"] = {"objects": list(map(_object, shapes))}
    return table


def _layers(parent: Element) -> list[RawPart]:
    return [_layer(each) for each in parent if each.tag in _LAYERS]


def _layer(element: Element) -> RawPart:
    table = _described(element) | {"type": _LAYERS[element.tag], "layers": _layers(element)}
    table["objects"] = list(map(_object, element.findall("object")))
    if (data := element.find("data")) is not None:
        encoding = data.get("encoding", "")
        table["chunks"] = [{**each.attrib, "data": _data(each, encoding)} for each in data.findall("chunk")]
        table |= {"data": _data(data, encoding), "compression": data.get("compression", "")}
    return table


def _data(element: Element, encoding: str) -> str | list[str]:
    if encoding == "base64":
        return element.text or ""
    if encoding == "csv":
        return (element.text or "").replace(",", " ").split()
    if encoding:
        raise PlayfieldError(f"A layer has the unknown encoding {encoding!r}.")
    return [each.get("gid", "0") for each in element.findall("tile")]


def _object(element: Element) -> RawPart:
    table = _described(element)
    for shape in element:
        if shape.tag in ("ellipse", "capsule", "point"):
            table[shape.tag] = True
        elif shape.tag == "text":
            table["text"] = {**shape.attrib, "text": shape.text or ""}
        elif shape.tag in ("polygon", "polyline"):
            points = (each.partition(",") for each in shape.get("points", "").split())
            table[shape.tag] = [{"x": x, "y": y} for x, _, y in points]
    return table
