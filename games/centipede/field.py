"""Playfield geometry. The rules count rows from the bottom, where the gun is, but the engine counts from the top."""

from engine import Grid, Heading, World

SIDEWAYS = (Heading.LEFT, Heading.RIGHT)


def row_at(grid: Grid, height: int) -> int:
    """The engine's row for a height, where height 1 is the bottom row. If the map is too short, returns the top row."""
    return grid.rows - height if grid.rows > height else 0


def y_at(grid: Grid, height: int) -> float:
    return (row_at(grid, height) + 0.5) * grid.cell_height


def doorstep(grid: Grid, heading: Heading) -> float:
    """The x, just off the screen, at which a creature with this heading enters."""
    return -grid.cell_width / 2 if heading is Heading.RIGHT else grid.width + grid.cell_width / 2


def pace(world: World) -> float:
    """The factor that scales creature speeds, which are given for cells of 8 pixels, to this mode's cell size."""
    return world[Grid].cell_width / 8
