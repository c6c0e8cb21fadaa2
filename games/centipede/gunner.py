"""The bot for a rush. It plays with the keys, since only the first player has a pointer, and so can take any seat."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from engine import Collider, Grid, Input, Player, Position, Velocity, World, clamp, clearance, sign
from games.centipede.bot import ELBOW_ROOM, Bug, aim, bugs_in
from games.centipede.field import y_at
from games.centipede.gun import GLIDING_ROWS, KEY_SPEED
from games.centipede.mushroom import Mushroom
from games.centipede.power_up import Loot

FORESIGHT = (2, 5, 9, 14, 20)  # ticks
WARINESS = 18  # the further pixels of room that it gives a spider, for each of its speed
MISSILE_SPEED = 7
START_UP = 4  # the pixels that a gun loses while it gathers speed
ACROSS, DOWN = {-1: "left", 1: "right"}, {-1: "up", 1: "down"}


class Sight(NamedTuple):
    """What the bot goes by, apart from the guns and the mushrooms."""

    bugs: list[Bug]
    loot: list[float]  # the x of each


def look(world: World) -> Sight:
    return Sight(list(bugs_in(world)), [at.x for _, (_, at) in world.query(Loot, Position)])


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
    near = [bug for bug in sight.bugs if abs(bug.x - gun.x) < 110 and abs(bug.y - gun.y) < 80]
    moves = [(goal.x - gun.x, goal.y - gun.y), *(product((0, -16, 16, -48, 48), (0, -10, 10, -40)) if near else ())]

    def cost(move: tuple[float, float]) -> float:
        end = _reachable(world, gun, size, *move)
        return 1000 * _danger(gun, velocity, end, near, floor=goal.y) + abs(end.x - goal.x) + abs(end.y - goal.y) / 2

    dx, dy = min(moves, key=cost)
    keys = [names[sign(way)] for names, way in ((ACROSS, dx), (DOWN, dy)) if abs(way) > 1]
    return Input(held=("fire", *keys))


def _wanted_x(grid: Grid, gun: Position, partners: Sequence[float], sight: Sight) -> float:
    """It leaves to a partner whatever that one is nearer to."""

    def is_mine(x: float) -> bool:
        return all(abs(x - gun.x) <= abs(x - partner) for partner in partners)

    if loot := list(filter(is_mine, sight.loot)):
        return loot[0]
    # A bug that reaches an edge before a missile could reach it will have turned, and so is a poor target.
    steady = [bug for bug in sight.bugs if 0 < bug.x + bug.dx * (gun.y - bug.y) / MISSILE_SPEED < grid.width]
    return aim(grid, gun, [bug for bug in steady if is_mine(bug.x)] or steady or sight.bugs, MISSILE_SPEED)


def _reachable(world: World, gun: Position, size: Collider, dx: float, dy: float) -> Position:
    grid = world[Grid]
    dx = clamp(gun.x + dx, grid.cell_width / 2, grid.width - grid.cell_width / 2) - gun.x
    dy = clamp(gun.y + dy, y_at(grid, GLIDING_ROWS), y_at(grid, 1)) - gun.y
    part = clearance(world, gun, size, dx, dy, Mushroom)
    return Position(gun.x + dx * part, gun.y + dy * part)


def _danger(gun: Position, velocity: Velocity, end: Position, bugs: Sequence[Bug], floor: float) -> float:
    danger = 0.0
    for ticks in FORESIGHT:
        x, y = _after(ticks, gun.x, velocity.x, end.x), _after(ticks, gun.y, velocity.y, end.y)
        for bug in bugs:
            bug_y = floor - abs(floor - bug.y - bug.dy * ticks)  # it bounces
            gap_x = abs(bug.x + bug.dx * ticks - x) - bug.half_width - 3
            gap_y = abs(bug_y - y) - 7
            room = ELBOW_ROOM + WARINESS * abs(bug.dy) * (bug.half_width > 4)  # a spider may turn at any moment
            danger += max(room - max(gap_x, gap_y), 0) ** 2 / ticks
    return danger


def _after(ticks: int, start: float, speed: float, end: float) -> float:
    reach = KEY_SPEED * ticks - (0 if speed * (end - start) > 0 else START_UP)
    return clamp(end, start - reach, start + reach)
