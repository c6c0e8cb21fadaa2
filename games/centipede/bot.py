"""The bot for arcade and classic. It uses only what a person can see, and plays with the pointer."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import Clock, Collider, Deadly, Grid, Input, Player, Position, Velocity, World, clamp, clearance
from games.centipede.field import y_at
from games.centipede.gun import GLIDING_ROWS, POINTER_SPEED
from games.centipede.mushroom import Mushroom

FORESIGHT = (1, 3, 6, 10, 15)  # ticks
ELBOW_ROOM = 9


class Bug(NamedTuple):
    x: float
    y: float
    dx: float
    dy: float
    half_width: float


def play_arcade(world: World) -> Input:
    """Picks one of a few places to move the gun to: first by the danger on the way, then by how well each aims."""
    if not world.count(Player):
        return Input()
    grid, gun = world[Grid], world.single(Player, Position)
    bugs = list(bugs_in(world))
    goal_x = aim(grid, gun, bugs, missile_speed=7)
    home = y_at(grid, 1)
    near = [bug for bug in bugs if abs(bug.x - gun.x) < 90 and abs(bug.y - gun.y) < 60]
    goals = [(goal_x, home)]
    if near:
        goals += [(gun.x + dx, gun.y + dy) for dx in (0, -12, 12, -40, 40) for dy in (0, -12, 12, -40, 40)]

    def cost(goal: tuple[float, float]) -> float:
        end = _reachable(world, gun, *goal)
        return 1000 * _danger(gun, end, near) + abs(end.x - goal_x) + abs(end.y - home) / 2

    return Input(held=("fire",), pointer=min(goals, key=cost))


def play_classic(world: World) -> Input:
    """Moves the gun under the place where the most pressing bug will be, and taps fire ten times a second."""
    if not world.count(Player):
        return Input()
    grid, gun = world[Grid], world.single(Player, Position)
    goal_x = aim(grid, gun, list(bugs_in(world)), missile_speed=16)
    tap = world[Clock].tick % 4 == 0
    return Input(pressed=("fire",) if tap else (), pointer=(goal_x, y_at(grid, 1)))


def bugs_in(world: World) -> Iterator[Bug]:
    for _, (_, at, velocity, size) in world.query(Deadly, Position, Velocity, Collider):
        yield Bug(at.x, at.y, velocity.x, velocity.y, size.width / 2)


def aim(grid: Grid, gun: Position, bugs: list[Bug], missile_speed: float) -> float:
    """The x from which a missile would meet the most pressing bug above the gun. Low and nearby bugs press most."""

    def meeting(bug: Bug) -> float:
        x = bug.x + bug.dx * (gun.y - bug.y) / missile_speed
        return clamp(x, grid.cell_width / 2, grid.width - grid.cell_width / 2)

    above = [bug for bug in bugs if bug.y < gun.y - 4]
    target = min(above, key=lambda bug: abs(meeting(bug) - gun.x) - 1.5 * bug.y, default=None)
    return meeting(target) if target else grid.width / 2


def _reachable(world: World, gun: Position, x: float, y: float) -> Position:
    grid = world[Grid]
    dx = clamp(x, grid.cell_width / 2, grid.width - grid.cell_width / 2) - gun.x
    dy = clamp(y, y_at(grid, GLIDING_ROWS), y_at(grid, 1)) - gun.y
    part = clearance(world, gun, world.single(Player, Collider), dx, dy, Mushroom)
    return Position(gun.x + dx * part, gun.y + dy * part)


def _danger(gun: Position, end: Position, bugs: list[Bug]) -> float:
    danger = 0.0
    for ticks in FORESIGHT:
        reach = POINTER_SPEED * ticks
        x, y = clamp(end.x, gun.x - reach, gun.x + reach), clamp(end.y, gun.y - reach, gun.y + reach)
        for bug in bugs:
            gap_x = abs(bug.x + bug.dx * ticks - x) - bug.half_width - 3
            gap_y = abs(bug.y + bug.dy * ticks - y) - 7
            danger += max(ELBOW_ROOM - max(gap_x, gap_y), 0) / ticks
    return danger
