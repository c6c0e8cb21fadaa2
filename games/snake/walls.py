"""The `walls` mode: every second apple leaves a wall."""

from collections.abc import Container

from engine import (
    Cell,
    Deadly,
    Entity,
    Grid,
    GridCell,
    Heading,
    Plugin,
    Position,
    World,
    occupants,
    play_sound,
    show_effect,
    show_sparks,
)
from games.snake.apple import Eaten, free_cells
from games.snake.garden import Wall, neighbours, next_cell, steps_between
from games.snake.head import Head

plugin = Plugin("walls")

EVERY = 2  # apples
AHEAD = 5  # no wall comes in so many cells in front of the head
BESIDE = 3  # or within so many steps of it, while there is room elsewhere


@plugin.on(Eaten)
def build(world: World, eaten: Eaten) -> None:
    if world.get(eaten.head, Head).eaten % EVERY == 0 and (cell := _choose_site(world, eaten.head)):
        at = world.get(world.spawn("wall", GridCell(*cell)), Position)
        show_effect(world, "dust", at, seconds=0.4)
        show_sparks(world, "wall", at)
        play_sound(world, "wall")


def _choose_site(world: World, head: Entity) -> Cell | None:
    """A fair place if there is one, or else any that shuts nothing off."""
    here, walls, deadly = world.get(head, GridCell).pair, occupants(world, Wall), occupants(world, Deadly)
    course, cells = _course(world, head), free_cells(world)
    shuffled = world.random.sample(cells, len(cells))
    sites = [cell for cell in shuffled if cell not in course and _can_go_round(world, cell, walls)]

    def is_fair(cell: Cell) -> bool:
        """It is away from the head, plugs no gap beside the snake, and makes no dead end for an apple to lie in."""
        beside = (each for each in neighbours(world, cell) if each not in walls)
        exits = ([way for way in neighbours(world, each) if way != cell and way not in walls] for each in beside)
        far = steps_between(cell, here) > BESIDE
        return far and _can_go_round(world, cell, deadly) and all(len(each) > 1 for each in exits)

    return next(filter(is_fair, sites), sites[0] if sites else None)


def _course(world: World, head: Entity) -> list[Cell]:
    """The cells straight ahead of the head, and those that its queued turns lead through."""
    heading, turns, cells = world.get(head, Heading), world.get(head, Head).turns, []
    for ways in ([heading], [*turns] or [heading]):
        cell = world.get(head, GridCell)
        for way in ways + ways[-1:] * (AHEAD - 1):
            cell = next_cell(world, cell, way)
            cells.append(cell.pair)
    return cells


def _can_go_round(world: World, cell: Cell, blocked: Container[Cell]) -> bool:
    """Do the eight cells around this one join all its open sides? If so, a wall here shuts nothing off."""

    def is_open(place: GridCell) -> bool:
        return world[Grid].contains(place) and place.pair not in blocked and place.pair != cell

    sides = {way: next_cell(world, GridCell(*cell), way) for way in Heading}
    ways = [way for way in Heading if is_open(sides[way])]
    joins = sum(way.turned_right in ways and is_open(next_cell(world, sides[way], way.turned_right)) for way in ways)
    return len(ways) - joins <= 1
