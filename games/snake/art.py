"""Snake's pictures, sounds and tune. Some sprites are declared again in other colours."""

import tomllib
from importlib.resources import files

from engine import Plugin

FOLDER = files("assets") / "snake"

plugin = Plugin("art").assets(FOLDER)

_SPRITES = tomllib.loads((FOLDER / "sprites.toml").read_text("utf-8"))


def _recolour(name: str, original: str, colour: str, tile: str, glyph: str = "", **inks: str) -> None:
    drawn = _SPRITES[original]
    pixels, inks = drawn["pixels"], drawn["inks"] | inks
    plugin.sprite(name, glyph=glyph or drawn["glyph"], colour=colour, tile=tile, pixels=pixels, inks=inks)


def skin(sprite: str, player: int) -> str:
    """The name of a snake's sprite in that player's colours."""
    return sprite if player == 1 else f"rival_{sprite}"


# The second snake is blue, with dark markings and tiles of its own, so that it can be told apart without colour.
_RIVAL_TILES = {"head": ">>", "glancing_head": ">>", "gaping_head": ">>", "dazed_head": "xx"}
for _name, _tile in (_RIVAL_TILES | {"body": "[]", "bend": "[]", "tail": "::"}).items():
    _recolour(skin(_name, 2), _name, "#6cc4ff", _tile, o="#0b1a3a", s="#3f86d9", y="#1d3a8a", r="#ffffff")

_recolour("twin_orange", "twin_apple", "#ff9a2e", "🍊", "b", h="#ff8ad8")
_recolour("twin_plum", "twin_apple", "#b36bff", "🍇", "c", h="#fff1a8")
