"""The rules count rows from the bottom, where the gun is, and the engine counts them from the top."""

from engine import Grid, Heading, World

SIDEWAYS = (Heading.LEFT, Heading.RIGHT)


def row_at(grid: Grid, height: int) -> int:
    """The row at a height, where 1 is the bottom row. On a map too small to have it, the top row."""
    return grid.rows - height if grid.rows > height else 0


def y_at(grid: Grid, height: int) -> float:
    return (row_at(grid, height) + 0.5) * grid.cell_height


def doorstep(grid: Grid, heading: Heading) -> float:
    """The x, just out of sight, from which a thing with this heading comes in."""
    return -grid.cell_width / 2 if heading is Heading.RIGHT else grid.width + grid.cell_width / 2


def pace(world: World) -> float:
    """The creatures' speeds are given for cells of 8 pixels. This scales them to the mode's."""
    return world[Grid].cell_width / 8
