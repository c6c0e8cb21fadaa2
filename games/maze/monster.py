"""What all monsters share. Each kind ranks its directions in Phase.THINK, and move_monsters moves them all."""

from collections.abc import Collection
from dataclasses import dataclass

from engine import (
    Clock,
    Collided,
    Deadly,
    Entity,
    GridCell,
    Heading,
    Phase,
    Player,
    Plugin,
    Solid,
    Sprite,
    Stage,
    World,
    found_at,
    is_open,
)
from games.maze.terrain import SafeZone, Wall
from games.maze.turn import Turn

plugin = Plugin("monster")


@dataclass(slots=True)
class Monster:
    """A monster, which blocks other monsters.

    On each turn it moves in the first direction in `ways` that is open, and that direction becomes its Heading.
    """

    ways: tuple[Heading, ...] = ()


@dataclass(frozen=True, slots=True)
class Blocked:
    """A monster wanted to move, and none of its ways was open."""

    monster: Entity


@plugin.system(Phase.INPUT)
def catch_player(world: World) -> None:
    """Catches a player who is on a monster's tile. Runs before the monsters move, so the two can never swap tiles."""
    for player, (_, cell) in world.query(Player, GridCell):
        for monster in found_at(world, cell, Deadly):
            world.send(Collided(player, monster))


@plugin.system(Phase.MOVE)
def move_monsters(world: World) -> None:
    if not world[Turn].due:
        return
    players = {cell.pair: player for player, (_, cell) in world.query(Player, GridCell)}
    taken = {cell.pair for _, (_, cell) in world.query(Monster, GridCell)}

    def is_free(cell: GridCell) -> bool:
        return cell.pair not in taken and is_open(world, cell, Wall, Solid, SafeZone)

    for entity, (monster, cell) in world.query(Monster, GridCell):
        ways, monster.ways = monster.ways, ()
        if way := next((way for way in ways if is_free(cell.ahead(way))), None):
            taken.discard(cell.pair)
            cell.col, cell.row = cell.ahead(way).pair
            taken.add(cell.pair)
            if way is not world.maybe(entity, Heading):
                world.add(entity, way)
        elif ways:
            world.send(Blocked(entity))
        if cell.pair in players:
            world.send(Collided(players[cell.pair], entity))
            world.deliver()
            if world[Clock].stage is not Stage.PLAYING:
                return


@plugin.on_change(Heading)
def face_ahead(world: World, entity: Entity, _given: Collection[type]) -> None:
    """Shows the sprite frame for an entity's Heading. The four frames face right, down, left and up."""
    if (heading := world.maybe(entity, Heading)) and (sprite := world.maybe(entity, Sprite)):
        sprite.frame = heading.turns
