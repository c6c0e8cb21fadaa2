"""What the bot sees of the board, and what it expects to see after a route."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from engine import Cell, Clock, Deadly, Grid, GridCell, Heading, Lifetime, Player, Target, World, occupants
from games.snake.apple import Apple
from games.snake.body import Body
from games.snake.fruits import Fruit
from games.snake.garden import Portal, Wall, neighbours, next_cell
from games.snake.gate import Gate
from games.snake.head import Head
from games.snake.hedgehog import Hedgehog
from games.snake.mole import STIRS, Mole
from games.snake.poison import Toadstool
from games.snake.settings import Settings, this_level

HORIZON = 2_000  # the most cells that one search looks at

Route = tuple[Heading, ...]

_ONWARD = {way: (way, way.turned_left, way.turned_right) for way in Heading}


@dataclass(frozen=True, slots=True)
class Outlook:
    """A snapshot of the board, either as it is now or as it would be after a route."""

    grid: Grid
    rules: Settings
    move: int  # how many moves the game has had time for
    blocked: frozenset[Cell]
    risky: frozenset[Cell]  # best kept out of, though not deadly now
    portals: Mapping[Cell, Cell]
    goals: frozenset[Cell]  # the apples, or an open gate
    final: bool  # reaching all the goals clears the level
    bonuses: list[tuple[Cell, float]]  # each with the moves for which it will stay
    snake: list[Cell]  # from the tail to the head
    heading: Heading
    owed: int
    winding: bool = False  # between equally short routes, prefer the one that turns sooner
    foresight: int = HORIZON  # so many free cells pass for room enough

    def step(self, cell: Cell, way: Heading) -> Cell | None:
        """The cell that a move enters, before any portal there takes the head on."""
        col, row, cols, rows = cell[0] + way.dx, cell[1] + way.dy, self.grid.cols, self.grid.rows
        return (col % cols, row % rows) if self.rules.wrap or (0 <= col < cols and 0 <= row < rows) else None

    def routes(self) -> Iterator[tuple[Cell, Route]]:
        """Yields each cell that the head can reach, nearest first, with the route to it.

        A body cell counts as open if the tail will have left it by the time the head arrives.
        """
        held_for = {cell: self.owed + moves for moves, cell in enumerate(self.snake)}
        for one, other in self.portals.items():  # a body on either end stops up a portal
            held_for[one] = max(held_for.get(one, 0), held_for.get(other, 0))
        seen: set[Cell] = set()
        frontier: deque[tuple[Cell, Route]] = deque([(self.snake[-1], ())])
        while frontier and len(seen) < HORIZON:
            cell, route = frontier.popleft()
            ways = _ONWARD[route[-1] if route else self.heading]
            for way in reversed(ways) if self.winding else ways:
                ahead = self.step(cell, way)
                if ahead and ahead not in seen and ahead not in self.blocked and held_for.get(ahead, 0) <= len(route):
                    seen.add(ahead)
                    frontier.append((self.portals.get(ahead, ahead), (*route, way)))
                    yield frontier[-1]

    def routes_to_goals(self) -> Iterator[Route]:
        return (route for cell, route in self.routes() if cell in self.goals)

    def can_reach_all(self) -> bool:
        return not self.goals or any(self.after(route).can_reach_all() for route in self.routes_to_goals())

    def after(self, route: Route) -> "Outlook":
        snake, goals, portals, owed = deque(self.snake), self.goals, self.portals, self.owed
        for way in route:
            entered = self.step(snake[-1], way) or snake[-1]
            snake.append(portals.get(entered, entered))
            if owed:
                owed -= 1
            else:
                snake.popleft()
            if entered in goals:
                eaten = {entered, snake[-1]}  # twin apples go together, and their portal with them
                goals, owed = goals - eaten, owed + self.rules.growth
                portals = {one: other for one, other in portals.items() if one not in eaten}
        return replace(self, snake=list(snake), goals=goals, portals=portals, heading=route[-1], owed=owed)

    def room(self) -> int:
        """How many cells the head can reach, or HORIZON (safe) if there are plenty or the head can follow the tail."""
        body, plenty, count = set(self.snake), min(2 * (len(self.snake) + self.owed), self.foresight), 0
        for count, (cell, _) in enumerate(self.routes(), 1):
            if cell in body or count >= plenty:
                return HORIZON
        return count


def observe(world: World, player: int = 1) -> Outlook:
    rules, heads = this_level(world), {whose.number: head for head, (_, whose) in world.query(Head, Player)}
    head = heads.pop(player)
    rivals = [world.get(each, GridCell).pair for each in heads.values()]
    segments = [(body.player, cell.pair) for _, (body, cell) in world.query(Body, GridCell)]
    creatures = (cell.pair for _, (_, cell) in world.query(Deadly, GridCell, without=(Body, Wall)))
    gates = [cell.pair for _, (_, cell) in world.query(Gate, GridCell, without=(Wall,))]
    bonuses = world.query(Fruit, GridCell, Lifetime)
    return Outlook(
        world[Grid],
        rules,
        move=world[Clock].tick // rules.ticks_per_move,
        blocked=frozenset(
            [*occupants(world, Wall), *creatures, *rivals, *(cell for whose, cell in segments if whose != player)]
        ),
        risky=frozenset([*_risky_cells(world), *(cell for rival in rivals for cell in neighbours(world, rival))]),
        portals={cell.pair: portal.to for _, (portal, cell) in world.query(Portal, GridCell)},
        goals=frozenset(gates[:1] or occupants(world, Apple)),
        final=bool(gates or world.count(Target)),
        bonuses=[(cell.pair, lifetime.ticks / rules.ticks_per_move) for _, (_, cell, lifetime) in bonuses],
        snake=[*(cell for whose, cell in segments if whose == player), world.get(head, GridCell).pair],
        heading=world.get(head, Heading),
        owed=world.get(head, Head).owed,
    )


def _risky_cells(world: World) -> Iterator[Cell]:
    yield from occupants(world, Toadstool)
    yield from (cell.pair for _, (mole, cell) in world.query(Mole, GridCell) if mole.moves >= STIRS)
    for _, (_, cell, heading) in world.query(Hedgehog, GridCell, Heading):
        yield next_cell(world, cell, heading).pair
