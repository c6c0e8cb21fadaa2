"""How the bot hunts: it takes the shortest route to an apple that does not leave the snake trapped."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from engine import Cell, Clock, Deadly, Grid, GridCell, Heading, Target, World, occupants
from games.snake.apple import Apple
from games.snake.body import Body
from games.snake.garden import Wall
from games.snake.head import Head
from games.snake.settings import Settings, this_level

HORIZON = 2_000  # the most cells that one search looks at
APPLES_WEIGHED = 4

Route = tuple[Heading, ...]


def forage(world: World) -> Heading | None:
    """The next move, or None if every move is fatal."""
    now = _observe(world)
    # With only the last few apples left, a route may trap the snake, provided that it can still eat them all.
    ending = world.count(Target) and len(now.apples) <= APPLES_WEIGHED
    for outlook in (now, replace(now, winding=True)):
        for route in islice(outlook.routes_to_apples(), APPLES_WEIGHED):
            then = now.after(route)
            if then.room() == HORIZON or (ending and then.can_eat_all()):
                return route[0]

    def promise(way: Heading) -> tuple[int, int]:
        then = now.after((way,))
        col, row = then.snake[-1]
        nearest = min((abs(col - x) + abs(row - y) for x, y in now.apples), default=0)
        return then.room(), -nearest if restless else nearest

    # No apple is safe yet, so the bot stalls. Moving toward the apples and away by turns keeps it from looping.
    restless = world[Clock].tick // this_level(world).ticks_per_move % 23 < 17
    return max((route[0] for _, route in islice(now.routes(), 3) if len(route) == 1), key=promise, default=None)


@dataclass(frozen=True, slots=True)
class _Outlook:
    """A snapshot of the board, either as it is now or as it would be after a route."""

    grid: Grid
    rules: Settings
    blocked: frozenset[Cell]
    apples: frozenset[Cell]
    snake: list[Cell]  # from the tail to the head
    heading: Heading
    owed: int
    winding: bool = False  # between equally short routes, prefer the one that turns sooner

    def step(self, cell: Cell, way: Heading) -> Cell | None:
        col, row, cols, rows = cell[0] + way.dx, cell[1] + way.dy, self.grid.cols, self.grid.rows
        return (col % cols, row % rows) if self.rules.wrap or (0 <= col < cols and 0 <= row < rows) else None

    def routes(self) -> Iterator[tuple[Cell, Route]]:
        """Yields each cell that the head can reach, nearest first, with the route to it.

        A body cell counts as open if the tail will have left it by the time the head arrives.
        """
        held_for = {cell: self.owed + moves for moves, cell in enumerate(self.snake)}
        seen: set[Cell] = set()
        frontier: deque[tuple[Cell, Route]] = deque([(self.snake[-1], ())])
        while frontier and len(seen) < HORIZON:
            cell, route = frontier.popleft()
            ways = _ONWARD[route[-1] if route else self.heading]
            for way in reversed(ways) if self.winding else ways:
                ahead = self.step(cell, way)
                if ahead and ahead not in seen and ahead not in self.blocked and held_for.get(ahead, 0) <= len(route):
                    seen.add(ahead)
                    frontier.append((ahead, (*route, way)))
                    yield frontier[-1]

    def routes_to_apples(self) -> Iterator[Route]:
        return (route for cell, route in self.routes() if cell in self.apples)

    def can_eat_all(self) -> bool:
        return not self.apples or any(self.after(route).can_eat_all() for route in self.routes_to_apples())

    def after(self, route: Route) -> "_Outlook":
        snake, apples, owed = deque(self.snake), self.apples, self.owed
        for way in route:
            snake.append(self.step(snake[-1], way) or snake[-1])
            if owed:
                owed -= 1
            else:
                snake.popleft()
            if snake[-1] in apples:
                apples, owed = apples - {snake[-1]}, owed + self.rules.growth
        return replace(self, snake=list(snake), apples=apples, heading=route[-1], owed=owed)

    def room(self) -> int:
        """How many cells the head can reach, or HORIZON (safe) if there are plenty or the head can follow the tail."""
        body, plenty, count = set(self.snake), 2 * (len(self.snake) + self.owed), 0
        for count, (cell, _) in enumerate(self.routes(), 1):
            if cell in body or count >= min(plenty, HORIZON):
                return HORIZON
        return count


_ONWARD = {way: (way, way.turned_left, way.turned_right) for way in Heading}


def _observe(world: World) -> _Outlook:
    creatures = (cell.pair for _, (_, cell) in world.query(Deadly, GridCell, without=(Body, Wall)))
    return _Outlook(
        world[Grid],
        this_level(world),
        blocked=frozenset([*occupants(world, Wall), *creatures]),
        apples=frozenset(occupants(world, Apple)),
        snake=[cell.pair for part in (Body, Head) for _, (_, cell) in world.query(part, GridCell)],
        heading=world.single(Head, Heading),
        owed=world.single(Head, Head).owed,
    )
