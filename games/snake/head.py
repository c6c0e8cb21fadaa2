"""The snake's head: how it is steered, how it moves, and what stops it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import combinations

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
    Progress,
    RoundEnded,
    Sprite,
    World,
    found_at,
    lose_life,
    play_sound,
    show_burst,
)
from games.snake.art import skin
from games.snake.body import BITTEN, Body, add_neck, lay_body, string_together, tail_of, taper_tail
from games.snake.garden import landing, next_cell
from games.snake.settings import this_level

plugin = Plugin("head")
arrival = Plugin("arrival")
solo = Plugin("solo")  # there is one snake, and its crash ends the game

MOST_TURNS = 3
HURRY = 3
HEADS_MET = "Heads met."


@dataclass(slots=True)
class Head:
    """The snake's head. Its Heading is the direction of its latest move."""

    turns: list[Heading] = field(default_factory=list)  # queued directions for the next moves
    owed: int = 0  # growth still to come: the number of moves for which the tail will stay put
    waited: int = 0  # ticks toward the next move
    eaten: int = 0  # apples
    crashed: bool = False


@dataclass(slots=True)
class Waiting:
    """A head with this does not move."""


@dataclass(frozen=True, slots=True)
class Moved:
    """The head is in a new cell, and the body has followed."""

    head: Entity


@dataclass(frozen=True, slots=True)
class Crashed:
    """These heads could not make their move. Unless a handler despawns them all, no other snake makes one."""

    heads: tuple[Entity, ...]
    cause: str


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
    string_together(
        world, [(cell, heading) for _entity, (_head, cell, heading) in world.query(Head, GridCell, Heading)]
    )


@arrival.on(LifeStarted)
def come_in_from_above(world: World, _: LifeStarted) -> None:
    spawn_snake(world, GridCell(world[Grid].cols // 2, 0), Heading.DOWN)


def spawn_snake(world: World, cell: GridCell, heading: Heading, player: int = 1) -> None:
    """A straight snake of the level's length. Its body may start off the board."""
    world.spawn("head", cell, heading, Player(player), Sprite(skin("head", player), Layer.PLAYER))
    links = [(cell.ahead(heading.back, steps), heading) for steps in range(1, this_level(world).length)]
    lay_body(world, links, player)


@plugin.system(Phase.INPUT)
def queue_turns(world: World) -> None:
    for entity, (_, player) in world.query(Head, Player):
        steer(world, entity, world[Controls].of(player.number).pressed)


def steer(world: World, entity: Entity, actions: Iterable[str]) -> None:
    turns = world.get(entity, Head).turns
    for action in actions:
        # Check each turn against the last one queued, so that quick presses cannot reverse the snake into itself.
        last = turns[-1] if turns else world.get(entity, Heading)
        way = Heading.of(action) or {"turn_left": last.turned_left, "turn_right": last.turned_right}.get(action, last)
        if way not in (last, last.back) and len(turns) < MOST_TURNS:
            turns.append(way)
            play_sound(world, "turn")


@plugin.system(Phase.MOVE)
def slither(world: World) -> None:
    """The snakes that are due move at the same moment, so that neither player has an edge."""
    pace, came = this_level(world).ticks_per_move, {}
    for entity, (head, player, heading) in world.query(Head, Player, Heading, without=(Waiting,)):
        head.waited += HURRY if "hurry" in world[Controls].of(player.number).held else 1
        if head.waited >= pace:
            head.waited %= pace
            came[entity] = heading
            world.add(entity, head.turns.pop(0) if head.turns else heading)
    if came and (crashed := _foresee_crash(world, came)):
        for entity in crashed.heads:
            world.get(entity, Head).crashed = True
        world.send(crashed)
        world.deliver()
        if any(map(world.alive, crashed.heads)):
            return
    for entity in filter(world.alive, came):
        _move(world, entity, came[entity])


def _move(world: World, entity: Entity, came: Heading) -> None:
    head, cell, player = world.get(entity, Head), world.get(entity, GridCell), world.get(entity, Player).number
    add_neck(world, cell, came, world.get(entity, Heading), player)
    if head.owed:
        head.owed -= 1
    elif tail := tail_of(world, player):
        world.despawn(tail)
    taper_tail(world, player)
    cell.col, cell.row = landing(world, cell_ahead(world, entity)).pair
    world.send(Moved(entity))


def shorten(world: World, head: Entity, cells: int) -> None:
    """Takes so many cells off the snake's tail, as far as it has them."""
    player = world.get(head, Player).number
    for segment in [each for each, (body,) in world.query(Body) if body.player == player][:cells]:
        world.despawn(segment)
    taper_tail(world, player)


def cell_ahead(world: World, head: Entity) -> GridCell:
    return next_cell(world, world.get(head, GridCell), world.get(head, Heading))


def _foresee_crash(world: World, movers: Collection[Entity]) -> Crashed | None:
    now = {head: cell for head, (_, cell) in world.query(Head, GridCell)}
    then = now | {head: landing(world, cell_ahead(world, head)) for head in movers}
    causes = {}
    for one, other in combinations(now, 2):
        if then[one] == then[other] or (then[one], then[other]) == (now[other], now[one]):
            causes[one] = causes[other] = HEADS_MET
    for head in movers:
        if danger := danger_at(world, cell_ahead(world, head), movers) or danger_at(world, then[head], movers):
            causes.setdefault(head, danger.cause)
    return Crashed(tuple(causes), next(iter(causes.values()))) if causes else None


def danger_at(world: World, cell: GridCell, movers: Iterable[Entity]) -> Deadly | None:
    """What would kill a snake that entered this cell as these heads move, or None if the cell is safe."""
    if not world[Grid].contains(cell):
        return Deadly("You ran off the board.")
    # A head counts, because a neck takes its place. The last cell of a snake that is not growing does not.
    for thing in (*found_at(world, cell, Head), *found_at(world, cell, Deadly)):
        if not any(thing == _end_that_leaves(world, head) for head in movers):
            return world.maybe(thing, Deadly) or Deadly(BITTEN)
    return None


def _end_that_leaves(world: World, head: Entity) -> Entity | None:
    return None if world.get(head, Head).owed else tail_of(world, world.get(head, Player).number) or head


@solo.on(Crashed)
def lose(world: World, crashed: Crashed) -> None:
    lose_life(world, crashed.cause)


def crash(world: World, _: object) -> None:
    for entity, (head,) in world.query(Head):
        if head.crashed or world[Progress].status == "lost":
            see_stars(world, entity)


def see_stars(world: World, head: Entity) -> None:
    sparks = skin("head", world.get(head, Player).number)
    show_burst(world, "stars", world.get(head, Position), sparks=sparks, sound="death", seconds=0.9)


plugin.on(Died)(crash)
plugin.on(RoundEnded)(crash)


@solo.readout("Length")
def length_of(world: World) -> int:
    return world.count(Head) + world.count(Body)
