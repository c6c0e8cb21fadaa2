"""The snake behind its head.

A segment never moves. The head leaves a new one behind it and the oldest goes, so a long snake is as cheap as a
short one, and spawn order runs from the tail to the neck. So a segment that a mod spawns joins the snake: for an
obstacle, spawn a wall.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import Cell, Deadly, Entity, GridCell, Heading, Layer, Plugin, Sprite, Static, World, map_error
from games.snake.garden import next_cell

plugin = Plugin("body")

BITTEN = "You bit yourself."

Link = tuple[GridCell, Heading]  # a segment's place, and its way toward the head


@dataclass(slots=True)
class Body:
    """A segment. Its Heading points to the next one toward the head."""


plugin.prefab("body", Body(), Heading.RIGHT, Sprite("body", Layer.PLAYER), GridCell(), Static(), Deadly(BITTEN))
plugin.symbol("o", "body")


def tail_of(world: World) -> Entity | None:
    return world.first(Body)


def add_neck(world: World, cell: GridCell, came: Heading, went: Heading) -> None:
    """Fills a cell that the head came into one way and left another, or the same."""
    # A bend is drawn as a right turn. A left turn is the same shape, a quarter further round.
    turns = came.turns + (went is came.turned_left)
    world.spawn("body", cell, went, Sprite("body" if went is came else "bend", Layer.PLAYER, turns=turns))


def taper_tail(world: World) -> None:
    if tail := tail_of(world):
        sprite = world.get(tail, Sprite)
        sprite.name, sprite.turns = "tail", world.get(tail, Heading).turns


def lay_body(world: World, links: Sequence[Link]) -> None:
    """A whole body, from links that are given neck first."""
    came = None
    for cell, went in reversed(links):
        add_neck(world, cell, came or went, went)
        came = went
    taper_tail(world)


def string_together(world: World, head: GridCell, heading: Heading) -> None:
    """Makes a body of a map's segments, which come in reading order and point nowhere."""
    loose: dict[Cell, GridCell] = {}
    for segment, (_, cell) in world.query(Body, GridCell):
        loose[cell.pair] = cell
        world.despawn(segment)
    links: list[Link] = []
    place, way = next_cell(world, head, heading.back), heading.back
    while loose.pop(place.pair, None):
        links.append((place, way.back))
        # Neighbours across an edge count only where the chain has no other way on.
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
