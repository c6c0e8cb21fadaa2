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
    return f"{('', 'rival_', 'third_', 'fourth_')[player - 1]}{sprite}"


# Each further snake has markings and tiles of its own, so that it can be told apart without colour.
for _player, _colour, _inks, (_head, _dazed, _body, _tail) in (
    (2, "#6cc4ff", {"o": "#0b1a3a", "s": "#3f86d9", "y": "#1d3a8a", "r": "#ffffff"}, (">>", "xx", "[]", "::")),
    (3, "#ffb347", {"o": "#3a1a05", "s": "#d9781f", "y": "#ffffff", "r": "#ffffff"}, ("3>", "x3", "{}", "''")),
    (4, "#e08cff", {"o": "#2a0b3a", "s": "#a352d9", "y": "#2a0b3a", "r": "#2a0b3a"}, ("4>", "x4", "%%", ",,")),
):
    _tiles = dict.fromkeys(("head", "glancing_head", "gaping_head"), _head) | {"dazed_head": _dazed}
    for _name, _tile in (_tiles | {"body": _body, "bend": _body, "tail": _tail}).items():
        _recolour(skin(_name, _player), _name, _colour, _tile, **_inks)

_recolour("twin_orange", "twin_apple", "#ff9a2e", "🍊", "b", h="#ff8ad8")
_recolour("twin_plum", "twin_apple", "#b36bff", "🍇", "c", h="#fff1a8")
