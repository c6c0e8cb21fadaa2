"""The bot for a rush. It plays with the keys, since only the first player has a pointer, and so can take any seat."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import inf
from typing import NamedTuple

from engine import Collider, Grid, Input, Player, Position, Velocity, World, active_effect, clamp, clearance, sign
from games.centipede.bot import ELBOW_ROOM, Bug, aim, bugs_in
from games.centipede.crew import MISSILE_SPEED
from games.centipede.field import y_at
from games.centipede.gun import GLIDING_ROWS, KEY_SPEED
from games.centipede.mushroom import Mushroom
from games.centipede.power_up import Loot

FORESIGHT = (2, 5, 9, 14, 20)  # ticks
WARINESS = 18  # the further pixels of room that it gives a spider, for each of its speed
TOUCH = 400  # the danger of a touch, beside that of a near miss
GUN_RADIUS = 3
START_UP = 4  # the pixels that a gun loses while it gathers speed
ACROSS, DOWN = {-1: "left", 1: "right"}, {-1: "up", 1: "down"}


class Sight(NamedTuple):
    """What the bot goes by, apart from the guns and the mushrooms."""

    bugs: list[Bug]
    loot: list[float]  # the x of each
    age: int = 0  # the ticks since it was seen

    def bugs_now(self) -> list[Bug]:
        return [bug._replace(x=bug.x + bug.dx * self.age, y=bug.y + bug.dy * self.age) for bug in self.bugs]


class Hazard(NamedTuple):
    """A box that the gun's centre must keep out of so many ticks from now, and the room to leave around it."""

    ticks: int
    x: float
    y: float
    half_width: float
    half_height: float
    room: float


def look(world: World) -> Sight:
    rate = 0.5 if active_effect(world, "frost") else 1
    bugs = [bug._replace(dx=bug.dx * rate, dy=bug.dy * rate) for bug in bugs_in(world)]
    return Sight(bugs, [at.x for _, (_, at) in world.query(Loot, Position)])


def play_rush(world: World, player: int = 1) -> Input:
    return choose_keys(world, player, look(world))


def choose_keys(world: World, player: int, sight: Sight) -> Input:
    """Heads for any loot, or else for a shot, unless another way is safer."""
    grid = world[Grid]
    guns = {row[0].number: row for _, row in world.query(Player, Position, Velocity, Collider)}
    if player not in guns:
        return Input()
    _, gun, velocity, size = guns.pop(player)
    # Each counts the other as a little to its own side, so that two guns in one place part again.
    partners = [at.x + player - number for number, (_, at, _, _) in guns.items()]
    goal = Position(_wanted_x(grid, gun, partners, sight), y_at(grid, 1))
    near = [bug for bug in sight.bugs if abs(bug.x - gun.x) < 110 and abs(bug.y - gun.y) < 50 + 50 * abs(bug.dy)]
    hazards = [hazard for bug in near for hazard in _hazards(world, bug, sight.age)]
    moves = [(goal.x - gun.x, goal.y - gun.y), *(product((0, -16, 16, -48, 48), (0, -10, 10, -40)) if near else ())]

    def cost(move: tuple[float, float]) -> float:
        end = _reachable(world, gun, size, *move)
        return 1000 * _danger(gun, velocity, end, hazards) + abs(end.x - goal.x) + abs(end.y - goal.y) / 2

    dx, dy = min(moves, key=cost)
    keys = [names[sign(way)] for names, way in ((ACROSS, dx), (DOWN, dy)) if abs(way) > 1]
    return Input(held=("fire", *keys))


def _wanted_x(grid: Grid, gun: Position, partners: Sequence[float], sight: Sight) -> float:
    """It leaves to a partner whatever that one is nearer to."""

    def is_mine(x: float) -> bool:
        return all(abs(x - gun.x) <= abs(x - partner) for partner in partners)

    if loot := list(filter(is_mine, sight.loot)):
        return loot[0]
    bugs = sight.bugs_now()
    # A bug that reaches an edge before a missile could reach it will have turned, and so is a poor target.
    steady = [bug for bug in bugs if 0 < bug.x + bug.dx * (gun.y - bug.y) / MISSILE_SPEED < grid.width]
    return aim(grid, gun, [bug for bug in steady if is_mine(bug.x)] or steady or bugs, MISSILE_SPEED)


def _reachable(world: World, gun: Position, size: Collider, dx: float, dy: float) -> Position:
    grid = world[Grid]
    dx = clamp(gun.x + dx, grid.cell_width / 2, grid.width - grid.cell_width / 2) - gun.x
    dy = clamp(gun.y + dy, y_at(grid, GLIDING_ROWS), y_at(grid, 1)) - gun.y
    part = clearance(world, gun, size, dx, dy, Mushroom)
    return Position(gun.x + dx * part, gun.y + dy * part)


def _hazards(world: World, bug: Bug, age: int) -> Iterator[Hazard]:
    """Where it may be at each moment of the foresight. Its size and its way of moving tell what kind it is."""
    grid = world[Grid]
    floor, is_small = y_at(grid, 1), bug.half_width <= grid.cell_width / 2
    until_turn = _ticks_until_turn(world, bug, age + FORESIGHT[-1]) if is_small and not bug.dy else inf
    for ticks in FORESIGHT:
        time = age + ticks
        x, y, half_height, room = bug.x + bug.dx * time, bug.y + bug.dy * time, 4.0, float(ELBOW_ROOM)
        if not is_small:  # a spider bounces, and may turn at any moment
            y, room = floor - abs(floor - y), room + WARINESS * abs(bug.dy)
        elif not bug.dx:  # a hit would make a flea fall faster
            y, half_height = y + time, half_height + time
        elif bug.dy:  # a segment is changing rows, or diving
            x, y = bug.x, min(bug.y + bug.dy * min(time, 6), floor)
        elif time > until_turn:
            x = bug.x + bug.dx * min(until_turn, 2 * until_turn + 4 - time)
            y += grid.cell_height if y < floor else -grid.cell_height
        yield Hazard(ticks, x, y, bug.half_width + GUN_RADIUS, half_height + GUN_RADIUS, room)


def _ticks_until_turn(world: World, bug: Bug, horizon: int) -> float:
    grid = world[Grid]
    free = clearance(world, Position(bug.x, bug.y), Collider(2 * bug.half_width, 1), bug.dx * horizon, 0, Mushroom)
    edge = grid.width - bug.half_width if bug.dx > 0 else bug.half_width
    return min(free * horizon, (edge - bug.x) / bug.dx) if bug.dx else inf


def _danger(gun: Position, velocity: Velocity, end: Position, hazards: Sequence[Hazard]) -> float:
    path = {
        ticks: (_after(ticks, gun.x, velocity.x, end.x), _after(ticks, gun.y, velocity.y, end.y)) for ticks in FORESIGHT
    }
    danger = 0.0
    for each in hazards:
        x, y = path[each.ticks]
        gap = max(abs(each.x - x) - each.half_width, abs(each.y - y) - each.half_height)
        if gap < each.room:
            danger += ((each.room - gap) * (each.room - gap) + TOUCH * (gap < 1)) / each.ticks
    return danger


def _after(ticks: int, start: float, speed: float, end: float) -> float:
    reach = KEY_SPEED * ticks - (0 if speed * (end - start) > 0 else START_UP)
    return clamp(end, start - reach, start + reach)
