"""The snake behind its head.

A segment never moves. Each move spawns a new segment behind the head and despawns the oldest, so a long snake is as
cheap to move as a short one. Spawn order therefore runs from the tail to the neck, and any segment that a mod spawns
joins the snake. For an obstacle, spawn a wall instead.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import Cell, Deadly, Entity, GridCell, Heading, Layer, Plugin, Sprite, Static, World, map_error
from games.snake.garden import next_cell

plugin = Plugin("body")

BITTEN = "You bit yourself."

Link = tuple[GridCell, Heading]  # a segment's cell, and the direction from it to the next segment toward the head


@dataclass(slots=True)
class Body:
    """A segment. Its Heading points to the next one toward the head."""


plugin.prefab("body", Body(), Heading.RIGHT, Sprite("body", Layer.PLAYER), GridCell(), Static(), Deadly(BITTEN))
plugin.symbol("o", "body")


def tail_of(world: World) -> Entity | None:
    return world.first(Body)


def add_neck(world: World, cell: GridCell, came: Heading, went: Heading) -> None:
    """Adds a segment in the cell that the head is leaving. `came` and `went` are the head's directions in and out."""
    # The bend sprite shows a right turn. A left turn is the same sprite, rotated a further quarter turn.
    turns = came.turns + (went is came.turned_left)
    world.spawn("body", cell, went, Sprite("body" if went is came else "bend", Layer.PLAYER, turns=turns))


def taper_tail(world: World) -> None:
    if tail := tail_of(world):
        sprite = world.get(tail, Sprite)
        sprite.name, sprite.turns = "tail", world.get(tail, Heading).turns


def lay_body(world: World, links: Sequence[Link]) -> None:
    """Spawns a whole body from `links`, which run from the neck to the tail."""
    came = None
    for cell, went in reversed(links):
        add_neck(world, cell, came or went, went)
        came = went
    taper_tail(world)


def string_together(world: World, head: GridCell, heading: Heading) -> None:
    """Respawns a map's segments as a chain behind the head. The map gives them in reading order, with no direction."""
    loose: dict[Cell, GridCell] = {}
    for segment, (_, cell) in world.query(Body, GridCell):
        loose[cell.pair] = cell
        world.despawn(segment)
    links: list[Link] = []
    place, way = next_cell(world, head, heading.back), heading.back
    while loose.pop(place.pair, None):
        links.append((place, way.back))
        # Follow the chain across a wrapping edge only if it has no ordinary neighbour to continue to.
        ways = [each for each in Heading if place.ahead(each).pair in loose]
        ways = ways or [each for each in Heading if next_cell(world, place, each).pair in loose]
        if len({next_cell(world, place, each).pair for each in ways}) > 1:
            raise map_error(place, "The body forks or touches itself here, so its order is ambiguous.")
        if ways:
            place, way = next_cell(world, place, ways[0]), ways[0]
    for stray in loose.values():
        advice = "" if links else " There is no 'o' straight behind the head, so the chain is empty."
        raise map_error(stray, f"This piece of body is not on the chain that starts behind the head.{advice}")
    lay_body(world, links)
