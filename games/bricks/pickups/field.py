"""The playfield of the `pickups` mode, its walls, and what their files say besides the map."""

from dataclasses import replace

from engine import Extras, Grid, PlayfieldError, World, read_levels
from games.bricks.art import ASSETS

GRID = Grid(14, 23, 32, 16)  # so that each row of bricks is one row of a terminal of 80 x 24
OPEN_ROWS = 5  # below the lowest row that can hold a brick
FEWEST_COLS = 5  # keeps the playfield wider than the widest paddle
EXTRAS = ("pickups", "backdrop")

WALLS = read_levels(ASSETS / "pickups" / "levels")


def fit(wall: Grid) -> Grid:
    return replace(wall, cols=max(wall.cols, FEWEST_COLS), rows=max(wall.rows + OPEN_ROWS, GRID.rows))


def extra(world: World, name: str) -> str:
    """The text that the level gives for one of EXTRAS, or an empty one."""
    table = {key.strip().lower(): value for key, value in world[Extras].table.items()}
    for key, value in table.items():
        if key not in EXTRAS:
            raise PlayfieldError(f"Unknown key {key!r} under [extras]. A wall can have: {', '.join(EXTRAS)}.")
        if not isinstance(value, str):
            raise PlayfieldError(f"The {key} under [extras] must be text in quotes, and not {value!r:.40}.")
    return str(table.get(name, "")).strip()
