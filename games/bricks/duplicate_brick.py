"""The brick that, when broken, leaves a plain brick in a neighbouring cell."""

from dataclasses import dataclass

from engine import (
    Collider,
    Destroyed,
    Grid,
    GridCell,
    Heading,
    Plugin,
    Solid,
    Static,
    World,
    overlapping,
    play_sound,
    show_effect,
)
from games.bricks.ball import Ball
from games.bricks.brick import breakable

plugin = Plugin("duplicate brick")


@dataclass(slots=True)
class HoldsTwin:
    pass


plugin.prefab("duplicate_brick", *breakable("duplicate_brick", "green_shards"), Static(), HoldsTwin())
plugin.symbol("%", "duplicate_brick")
plugin.describe("duplicate_brick", "Leaves a plain brick beside it.", group="Bricks")


@plugin.on(Destroyed, HoldsTwin)
def leave_twin(world: World, destroyed: Destroyed) -> None:
    """Spawns a plain brick in a free cell to the left or right, or failing that above or below."""
    cell = world.get(destroyed.entity, GridCell)
    for ways in (Heading.LEFT, Heading.RIGHT), (Heading.UP, Heading.DOWN):
        if free := [cell.ahead(way) for way in ways if _is_free(world, cell.ahead(way))]:
            chosen = world.random.choice(free)
            world.spawn("brick", chosen)
            show_effect(world, "sprout", world[Grid].centre(chosen))
            play_sound(world, "duplicate")
            return


def _is_free(world: World, cell: GridCell) -> bool:
    grid = world[Grid]
    centre, size = grid.centre(cell), Collider(grid.cell_width, grid.cell_height)
    return grid.contains(cell) and not any(overlapping(world, centre, size, trait) for trait in (Solid, Ball))
