"""The player walks a tile at a time, and sets off whatever is there."""

from dataclasses import dataclass

from engine import (
    Controls,
    Died,
    Entity,
    GridCell,
    Heading,
    Layer,
    Phase,
    Player,
    Plugin,
    Position,
    Solid,
    Sprite,
    World,
    found_at,
    play_sound,
    show_burst,
    take_step,
)
from games.maze.terrain import Wall
from games.maze.turn import Pace

plugin = Plugin("player")


@dataclass(slots=True)
class Trigger:
    """Marks a tile for which SteppedOn is sent when the player steps onto it."""


@dataclass(frozen=True, slots=True)
class SteppedOn:
    tile: Entity
    player: Entity
    heading: Heading = Heading.DOWN  # of the step


@dataclass(frozen=True, slots=True)
class WalkedInto:
    """The player is walking into a Wall. If a handler takes it out of the way, the player moves in."""

    wall: Entity
    player: Entity
    way: Heading


plugin.prefab("player", Player(), Sprite("player", Layer.PLAYER), GridCell(), Heading.DOWN)
plugin.symbol("P", "player")
plugin.describe("player", "You. Each step, or wait, is a turn.", group="You")


@plugin.system(Phase.INPUT)
def walk(world: World) -> None:
    for player, (_, facing) in world.query(Player, Heading):
        if way := _way_asked(world[Controls], world[Pace], facing):
            move_player(world, player, way)
        elif "wait" in world[Controls].pressed:
            play_sound(world, "wait")


def _way_asked(controls: Controls, pace: Pace, facing: Heading) -> Heading | None:
    """The direction to step in on this tick: the most recently pressed of the held keys, if it is new or due to repeat.

    Of two keys pressed on the same tick, the first wins.
    """
    # Controls keeps the order of presses for one tick only. After that, `facing` tells which key came first.
    held = [
        each
        for each in (*controls.pressed, facing.action, *controls.held)
        if each in controls.held and Heading.of(each)
    ]
    action = min(held, key=controls.held.__getitem__, default="")
    return Heading.of(action) if controls.repeats(action, delay=pace.repeat_delay, every=pace.repeat_every) else None


def move_player(world: World, player: Entity, way: Heading) -> None:
    """Takes one step, as a key does: it pushes crates, opens locks, and sets off the tile that it ends on."""
    world.add(player, way)
    walls = found_at(world, world.get(player, GridCell).ahead(way), Wall)
    if len(walls) == 1:  # a crate in a shut door cannot be reached
        world.send(WalkedInto(walls[0], player, way))
        world.deliver()
    if not take_step(world, player, way, Wall, Solid):
        play_sound(world, "bump")
        return
    play_sound(world, "step")
    for tile in found_at(world, world.get(player, GridCell), Trigger):
        world.send(SteppedOn(tile, player, way))


@plugin.on(Died)
def see_stars(world: World, _: Died) -> None:
    show_burst(world, "burst", world.single(Player, Position), sparks="player", sound="caught", seconds=0.5)
