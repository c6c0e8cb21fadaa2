"""The sprites of the `pickups` mode. Plain bricks are drawn once for all colours, and the paddle for all widths."""

import tomllib

from engine import Plugin
from games.bricks import art

FOLDER = art.ASSETS / "pickups"
COLOURS = art.COLOURS | {"pink": "#f573c0", "cyan": "#3fdcd2"}
PADDLE_WIDTHS = range(32, 129, 16)

plugin = Plugin("pickups art")
plugin.sprites(FOLDER / "sprites.toml")
plugin.sprite("ball", **art.DRAWINGS["ball"] | {"glyph": "o"})  # here "*" is a brick

_brick = tomllib.loads((FOLDER / "sprites.toml").read_text("utf-8"))["brick"]
for _name, _colour in COLOURS.items():
    plugin.sprite(f"{_name}_brick", **_brick | {"colour": _colour})
    plugin.sprite(f"{_name}_shards", **art.DRAWINGS["shards"] | {"colour": _colour})


def _stretched(row: str, width: int) -> str:
    """A row of the paddle's pixels, with its ends and its middle kept, and the plain parts between them refitted."""
    plain = row[7] * (width // 4 - 7)
    return row[:5] + plain + row[10:14] + plain + row[-5:]


for _width in PADDLE_WIDTHS:
    _rows = [_stretched(row, _width) for row in art.DRAWINGS["paddle"]["pixels"].split()]
    plugin.sprite(f"paddle_{_width}", **art.DRAWINGS["paddle"] | {"pixels": "\n".join(_rows)})
