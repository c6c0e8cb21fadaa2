"""Writes Tiled's files for tests, and a small game to play them in."""

import gzip
import json
import struct
import sys
import zlib
from base64 import b64encode
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

from PIL import Image

import engine
from engine import (
    Area,
    Binding,
    Bounty,
    Collider,
    Deadly,
    Flow,
    Game,
    Grid,
    GridCell,
    Heading,
    Health,
    Input,
    Lasts,
    Layer,
    Mode,
    Player,
    Plugin,
    Sprite,
    Static,
    Velocity,
    setting,
)
from engine.replay.writer import Writer
from engine.sim.history import History
from tests.pictures import render_field

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

TILE = 4
ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}

# The gids of the sheet's tiles. Those before HERO have no class.
GRASS, ROCK, LEDGE, HERO, COIN, WALL, SPIKES = range(5, 12)


@dataclass(frozen=True)
class Rules:
    speed: int = setting(1, "How fast.", between=(1, 9))


pieces = Plugin("pieces")
pieces.sprite("hero", glyph="@", colour="red", pixels="####\n####\n####\n####")
pieces.sprite("coin", glyph="o", colour="gold", pixels="#.\n##")
pieces.sprite("wall", glyph="W", colour="blue", pixels="####\n####\n####\n####")
pieces.prefab("hero", Player(), Sprite("hero", Layer.PLAYER), Collider(2, 2), Velocity(), Heading.RIGHT)
pieces.prefab("coin", Sprite("coin", Layer.SCENERY), Bounty(10), Health(1), Lasts.LEVEL)
pieces.prefab("wall", Sprite("wall", Layer.SCENERY), GridCell(), Area(), Static())
pieces.prefab("spikes", Deadly("Ouch."), Collider(4, 4))
pieces.symbol("@", "hero")
pieces.symbol("<", "hero", Heading.LEFT)
pieces.symbol("$", "coin")
pieces.symbol("W", "wall")


def game_with(*plugins, **fields):
    usual = {"grid": Grid(5, 5, TILE, TILE), "bindings": [Binding("go", "space", "Go")], "flow": Flow(lives=3)}
    modes = [Mode(name, plugins=[pieces, *plugins], settings=Rules, **usual | fields) for name in ("first", "second")]
    return Game("draft", modes=modes)


def play(file, *plugins, **fields):
    return engine.start(game_with(*plugins, **fields), level=file, seed=0)


def shot(sim):
    frame = sim.frame()
    return render_field(frame, *frame.size)


def noise(width, height, salt=0):
    """A picture in which no two neighbouring pixels are alike."""
    image = Image.new("RGBA", (width, height))
    image.putdata(
        [(x * 37 % 256, y * 41 % 256, (x * y + salt) * 29 % 256, 255) for y in range(height) for x in range(width)]
    )
    return image


SHEET = noise(4 * TILE, 3 * TILE)


def tile_picture(gid):
    row, col = divmod(gid - 1, 4)
    return SHEET.crop((col * TILE, row * TILE, (col + 1) * TILE, (row + 1) * TILE)).convert("RGB")


def properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string", dict: "class"}
    return [{"name": name, "type": kinds[type(value)], "value": value} for name, value in values.items()]


def sheet(*more_tiles, **fields):
    tiles = [
        {"id": ROCK - 1, "properties": properties(solid=True)},
        {"id": LEDGE - 1, "properties": properties(platform=True)},
        *({"id": HERO - 1 + n, "type": name} for n, name in enumerate(["hero", "coin", "wall", "spikes"])),
    ]
    usual = {"firstgid": 1, "name": "sheet", "tilewidth": TILE, "tileheight": TILE, "image": "sheet.png"}
    return usual | {"tiles": [*tiles, *more_tiles]} | fields


def tiles(*rows, **fields):
    data = [gid for row in rows for gid in row]
    return {"type": "tilelayer", "name": "Tiles", "width": len(rows[0]), "height": len(rows), "data": data} | fields


def objects(*things, **fields):
    numbered = [{"id": number} | each for number, each in enumerate(things, 1)]
    return {"type": "objectgroup", "name": "Things", "objects": numbered} | fields


def group(*layers, **fields):
    return {"type": "group", "name": "Group", "layers": list(layers)} | fields


def packed(layer, compression):
    def pack(part):
        return part | {
            "data": b64encode(PACKERS[compression](struct.pack(f"<{len(part['data'])}I", *part["data"]))).decode()
        }

    encoded = layer | {"chunks": list(map(pack, layer["chunks"]))} if "chunks" in layer else pack(layer)
    return encoded | {"encoding": "base64", "compression": compression}


def write(file, *layers, **fields):
    """A map, as XML if its name ends in .tmx. It is as large as its first layer, or else 5 x 5."""
    SHEET.save(file.parent / "sheet.png")
    size = {side: (layers[0] if layers else {}).get(side, 5) for side in ("width", "height")}
    usual = {"type": "map", "orientation": "orthogonal", "tilewidth": TILE, "tileheight": TILE, "tilesets": [sheet()]}
    return save(file, usual | size | {"layers": list(layers)} | fields)


def save(file, table):
    file.parent.mkdir(parents=True, exist_ok=True)
    is_xml = file.suffix in (".tmx", ".tsx", ".tx")
    file.write_bytes(tostring(_element(table["type"], table)) if is_xml else json.dumps(table).encode())
    return file


_TAGS = {"tilelayer": "layer", "tilesets": "tileset", "tiles": "tile", "objects": "object"}


def _text(value):
    return str(int(value)) if isinstance(value, bool) else str(value)


def _element(tag, table):
    element = Element(_TAGS.get(tag, tag))
    for key, value in table.items():
        if key == "properties":
            _add_properties(element, value)
        elif key == "image":
            trans = {"trans": table["transparentcolor"]} if "transparentcolor" in table else {}
            SubElement(element, "image", source=value, **trans)
        elif key in ("data", "chunks"):
            _add_data(element, table)
        elif key in ("polygon", "polyline"):
            SubElement(element, key, points=" ".join(f"{each['x']},{each['y']}" for each in value))
        elif key in ("ellipse", "capsule", "point"):
            SubElement(element, key)
        elif key == "text":
            SubElement(element, key, {name: _text(each) for name, each in value.items() if name != key}).text = value[
                key
            ]
        elif key == "animation":
            SubElement(element, key).extend(_element("frame", each) for each in value)
        elif isinstance(value, dict):
            element.append(_element(key, value))
        elif isinstance(value, list):
            element.extend(_element(each["type"] if key == "layers" else key, each) for each in value)
        elif key not in ("encoding", "compression", "transparentcolor") and (key, value) != ("type", tag):
            element.set(key, _text(value))
    return element


def _add_properties(element, listed):
    holder = SubElement(element, "properties")
    for each in listed:
        child, value = SubElement(holder, "property", name=each["name"], type=each["type"]), each["value"]
        if isinstance(value, dict):
            _add_properties(child, properties(**value))
        else:
            child.set("value", str(value).lower() if isinstance(value, bool) else str(value))


def _add_data(element, layer):
    encoding = layer.get("encoding", "csv")
    how = {"encoding": encoding, "compression": layer.get("compression")}
    data = SubElement(element, "data", {key: value for key, value in how.items() if value})
    for part in layer.get("chunks", [layer]):
        box = {key: str(part[key]) for key in ("x", "y", "width", "height")} if part is not layer else None
        holder = SubElement(data, "chunk", box) if box else data
        if encoding:
            holder.text = f"\n{part['data'] if encoding == 'base64' else ','.join(map(str, part['data']))}\n"
        else:
            holder.extend(Element("tile", {"gid": str(gid)} if gid else {}) for gid in part["data"])


def record(sim, actions, file):
    """Plays a tick for each action, or for each empty text, and saves the replay."""
    history = History(sim)
    for action in actions:
        history.play((Input(tuple(action.split()), tuple(action.split())),))
    writer = Writer(history.recording)
    list(writer.steps())
    assert not writer.shortfall
    file.write_bytes(writer.content)
    return file
