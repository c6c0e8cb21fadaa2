"""The sprites and sounds. The plain brick and its shards are drawn once, and come in every colour of the rainbow."""

import tomllib
from importlib.resources import files

from engine import Plugin

ASSETS = files("assets") / "bricks"
COLOURS = {
    "red": "#f0444c",
    "orange": "#ff8c2e",
    "yellow": "#f7cf33",
    "green": "#4ccb52",
    "blue": "#35a2f5",
    "violet": "#9d6bf5",
}
RAINBOW = tuple(COLOURS)

plugin = Plugin("art").assets(ASSETS)

DRAWINGS = tomllib.loads((ASSETS / "sprites.toml").read_text("utf-8"))
for _name, _colour in COLOURS.items():
    for _sprite in ("brick", "shards"):
        plugin.sprite(f"{_name}_{_sprite}", **DRAWINGS[_sprite] | {"colour": _colour})
