"""Which of a map's shapes are solid, and where their entities stand."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.errors import PlayfieldError
from engine.levels.maps import PLATFORM, SOLID
from engine.levels.tiled.limits import MOST_CELLS
from engine.levels.tiled.overrides import solid_of
from engine.levels.tiled.properties import Properties, overlaid
from engine.levels.tiled.shapes import ConvexShape
from engine.levels.tiled.tilesets import Tile
from engine.space.colliders import Collider
from engine.space.grid import Area, Grid, GridCell
from engine.space.position import Position


def is_solid(properties: Properties, tile: Tile | None) -> bool:
    """Whether the properties make it solid, or those of one of the tile's collision shapes do."""
    return bool(solid_of(properties) or (tile and any(solid_of(own) for _, own in tile.shapes)))


def solid_parts(shapes: Iterable[ConvexShape], properties: Properties) -> Iterator[tuple[str, Collider]]:
    """The prefab and the collider of each solid shape. A shape's own properties override its tile's."""
    for collider, own in shapes:
        if solid := solid_of(overlaid(properties, own)):
            yield PLATFORM if solid.platform else SOLID, collider


def solid_placed(collider: Collider, origin: Position, grid: Grid) -> tuple[tuple[object, ...], GridCell | Position]:
    """The components and the place for a collider that counts from `origin`. A box of whole cells becomes an Area."""
    centre, collider = Position(origin.x + collider.x, origin.y + collider.y), replace(collider, x=0, y=0)
    width, height, cell = collider.width, collider.height, Collider(grid.cell_width, grid.cell_height)
    across, down = (width, centre.x - width / 2), (height, centre.y - height / 2)
    is_aligned = not any(each % cell.width for each in across) and not any(each % cell.height for each in down)
    if is_aligned and width and height and collider.is_plain and not collider.round:
        area = area_of(width, height, grid)
        return (area, cell), first_cell(centre, area, grid)
    return (collider,), centre


def area_of(width: float, height: float, grid: Grid) -> Area:
    area = Area(max(round(width / grid.cell_width), 1), max(round(height / grid.cell_height), 1))
    if area.cols * area.rows > MOST_CELLS:
        raise PlayfieldError(f"It covers over {MOST_CELLS:,} cells, the limit.")
    return area


def first_cell(centre: Position, area: Area, grid: Grid) -> GridCell:
    """The top left cell of an Area with that centre."""
    dx, dy = (area.cols - 1) * grid.cell_width / 2, (area.rows - 1) * grid.cell_height / 2
    return grid.cell_at(Position(centre.x - dx, centre.y - dy))
