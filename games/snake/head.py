"""The snake's head: how it is steered, how it moves, and what stops it."""

from dataclasses import dataclass, field

from engine import (
    Controls,
    Deadly,
    Died,
    Entity,
    Grid,
    GridCell,
    Heading,
    Layer,
    LifeStarted,
    MapPlaced,
    Phase,
    Player,
    Plugin,
    Position,
    Sprite,
    World,
    found_at,
    lose_life,
    play_sound,
    show_burst,
)
from games.snake.body import BITTEN, Body, add_neck, lay_body, string_together, tail_of, taper_tail
from games.snake.garden import next_cell
from games.snake.settings import this_level

plugin = Plugin("head")
arrival = Plugin("arrival")

MOST_TURNS = 3
HURRY = 3


@dataclass(slots=True)
class Head:
    """The snake's head. Its Heading is the direction of its latest move."""

    turns: list[Heading] = field(default_factory=list)  # queued directions for the next moves
    owed: int = 0  # growth still to come: the number of moves for which the tail will stay put
    waited: int = 0  # ticks toward the next move


@dataclass(frozen=True, slots=True)
class Moved:
    """The head is in a new cell, and the body has followed."""

    head: Entity


plugin.prefab("head", Head(), Player(), Heading.DOWN, Sprite("head", Layer.PLAYER), GridCell())
plugin.symbol("v", "head", Heading.DOWN)
plugin.symbol("^", "head", Heading.UP)
plugin.symbol("<", "head", Heading.LEFT)
plugin.symbol(">", "head", Heading.RIGHT)


@plugin.on_change(Heading)
def look_ahead(world: World, entity: Entity, _given: object) -> None:
    if world.has(entity, Head):
        world.get(entity, Sprite).turns = world.get(entity, Heading).turns


@plugin.on(MapPlaced)
def claim_body(world: World, _: MapPlaced) -> None:
    for _entity, (_head, cell, heading) in world.query(Head, GridCell, Heading):
        string_together(world, cell, heading)


@arrival.on(LifeStarted)
def come_in_from_above(world: World, _: LifeStarted) -> None:
    door = GridCell(world[Grid].cols // 2, 0)
    world.spawn("head", door, Heading.DOWN)
    lay_body(world, [(door.ahead(Heading.UP, steps), Heading.DOWN) for steps in range(1, this_level(world).length)])


@plugin.system(Phase.INPUT)
def queue_turns(world: World) -> None:
    for _, (head, heading) in world.query(Head, Heading):
        for action in world[Controls].pressed:
            # Check each turn against the last one queued, so that quick presses cannot reverse the snake into itself.
            last = head.turns[-1] if head.turns else heading
            way = Heading.of(action) or {"turn_left": last.turned_left, "turn_right": last.turned_right}.get(
                action, last
            )
            if way not in (last, last.back) and len(head.turns) < MOST_TURNS:
                head.turns.append(way)
                play_sound(world, "turn")


@plugin.system(Phase.MOVE)
def slither(world: World) -> None:
    pace = this_level(world).ticks_per_move
    for entity, (head,) in world.query(Head):
        head.waited += HURRY if "hurry" in world[Controls].held else 1
        if head.waited >= pace:
            head.waited %= pace
            _move(world, entity, head)


def _move(world: World, entity: Entity, head: Head) -> None:
    cell, came = world.get(entity, GridCell), world.get(entity, Heading)
    went = head.turns.pop(0) if head.turns else came
    world.add(entity, went)
    ahead = next_cell(world, cell, went)
    if danger := danger_at(world, ahead):
        lose_life(world, danger.cause)
        return
    add_neck(world, cell, came, went)
    if head.owed:
        head.owed -= 1
    elif tail := tail_of(world):
        world.despawn(tail)
    taper_tail(world)
    cell.col, cell.row = ahead.pair
    world.send(Moved(entity))


def danger_at(world: World, cell: GridCell) -> Deadly | None:
    """What would kill the snake if its next move took it to this cell, or None if the cell is safe."""
    if not world[Grid].contains(cell):
        return Deadly("You ran off the board.")
    growing = world.single(Head, Head).owed > 0
    if cell == world.single(Head, GridCell) and (growing or world.count(Body)):
        return Deadly(BITTEN)  # on a wrapping board one cell across, the head lands on its own new neck
    things = (thing for thing in found_at(world, cell, Deadly) if growing or thing != tail_of(world))
    return next((world.get(thing, Deadly) for thing in things), None)


@plugin.on(Died)
def crash(world: World, _: Died) -> None:
    for _entity, (_head, at) in world.query(Head, Position):
        show_burst(world, "stars", at, sparks="head", sound="death", seconds=0.9)


@plugin.readout("Length")
def length_of(world: World) -> int:
    return world.count(Head) + world.count(Body)
