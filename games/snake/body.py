"""The snake behind its head.

A segment never moves. Each move spawns a new segment behind the head and despawns the oldest, so a long snake is as
cheap to move as a short one. Spawn order therefore runs from the tail to the neck, and any segment that a mod spawns
joins the snake. For an obstacle, spawn a wall instead.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import Cell, Deadly, Entity, GridCell, Heading, Layer, Plugin, Sprite, Static, World, map_error
from games.snake.art import skin
from games.snake.garden import next_cell

plugin = Plugin("body")

BITTEN = "You bit yourself."

Link = tuple[GridCell, Heading]  # a segment's cell, and the direction from it to the next segment toward the head


@dataclass(slots=True)
class Body:
    """A segment. Its Heading points to the next one toward the head."""

    player: int = 1  # whose snake it is part of


plugin.prefab("body", Body(), Heading.RIGHT, Sprite("body", Layer.PLAYER), GridCell(), Static(), Deadly(BITTEN))
plugin.symbol("o", "body")


def tail_of(world: World, player: int = 1) -> Entity | None:
    return next((segment for segment, (body,) in world.query(Body) if body.player == player), None)


def add_neck(world: World, cell: GridCell, came: Heading, went: Heading, player: int = 1) -> None:
    """Adds a segment in the cell that the head is leaving. `came` and `went` are the head's directions in and out."""
    # The bend sprite shows a right turn. A left turn is the same sprite, rotated a further quarter turn.
    name, turns = skin("body" if went is came else "bend", player), came.turns + (went is came.turned_left)
    world.spawn("body", Body(player), cell, went, Sprite(name, Layer.PLAYER, turns=turns))


def taper_tail(world: World, player: int = 1) -> None:
    if tail := tail_of(world, player):
        sprite = world.get(tail, Sprite)
        sprite.name, sprite.turns = skin("tail", player), world.get(tail, Heading).turns


def lay_body(world: World, links: Sequence[Link], player: int = 1) -> None:
    """Spawns a whole body from `links`, which run from the neck to the tail."""
    came = None
    for cell, went in reversed(links):
        add_neck(world, cell, came or went, went, player)
        came = went
    taper_tail(world, player)


def string_together(world: World, heads: Sequence[Link]) -> None:
    """Respawns a map's segments as a chain behind each player's head. The map gives them with no direction."""
    loose: dict[Cell, GridCell] = {}
    for segment, (_, cell) in world.query(Body, GridCell):
        loose[cell.pair] = cell
        world.despawn(segment)
    necks = [next_cell(world, head, heading.back).pair for head, heading in heads]
    chains = [
        _follow_chain(world, {cell for cell in loose if cell == neck or cell not in necks}, *head)
        for head, neck in zip(heads, necks, strict=True)
    ]
    for cell, _ in (link for links in chains for link in links):
        if not loose.pop(cell.pair, None):
            raise map_error(cell, "Two snakes touch here, so it is ambiguous whose body this is.")
    for stray in loose.values():
        advice = "" if all(chains) else " There is no 'o' straight behind the head, so the chain is empty."
        raise map_error(stray, f"This piece of body is not on the chain that starts behind the head.{advice}")
    for player, links in enumerate(chains, 1):
        lay_body(world, links, player)


def _follow_chain(world: World, loose: set[Cell], head: GridCell, heading: Heading) -> list[Link]:
    links: list[Link] = []
    place, way = next_cell(world, head, heading.back), heading.back
    while place.pair in loose:
        loose.remove(place.pair)
        links.append((place, way.back))
        # Follow the chain across a wrapping edge only if it has no ordinary neighbour to continue to.
        ways = [each for each in Heading if place.ahead(each).pair in loose]
        ways = ways or [each for each in Heading if next_cell(world, place, each).pair in loose]
        if len({next_cell(world, place, each).pair for each in ways}) > 1:
            raise map_error(place, "The body forks or touches itself here, so its order is ambiguous.")
        if ways:
            place, way = next_cell(world, place, ways[0]), ways[0]
    return links
