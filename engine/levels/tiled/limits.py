"""How much a map may hold. Each limit is checked before the work that it guards."""

from engine.errors import PlayfieldError

MOST_MEGABYTES = 16  # in one file
MOST_TILES_ALONG = 1024
MOST_CELLS = 512 * 512
MOST_LAYER_CELLS = 64 * 256 * 256  # in all the tile layers together
MOST_LAYERS = 256
MOST_OBJECTS = 20_000
MOST_CORNERS = 1000  # of one polygon that collides
MOST_LETTERS = 100_000  # in all the text objects together
MOST_PIECES = 100_000  # entities that the map spawns
MOST_PIXELS = 64_000_000  # in all the pictures together


def check_size(cols: int, rows: int) -> None:
    if max(cols, rows) > MOST_TILES_ALONG or cols * rows > MOST_CELLS:
        limit = f"{MOST_TILES_ALONG:,} tiles along a side and {MOST_CELLS:,} in all"
        raise PlayfieldError(f"The map is {cols} x {rows}, and the limit is {limit}.")


def check_count(count: int, most: int, what: str) -> None:
    if count > most:
        raise PlayfieldError(f"The map has over {most:,} {what}, the limit.")
