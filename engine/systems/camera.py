"""Which part of the playfield is in sight."""

from dataclasses import dataclass

from engine.ecs import EVERY_STAGE, Entity, Phase, World, is_number
from engine.errors import PlayfieldError
from engine.input.players import Player
from engine.physics.walkers import Walker
from engine.plugin import Plugin
from engine.space.arithmetic import clamp
from engine.space.grid import Grid, GridCell
from engine.space.position import Point, Position, Velocity
from engine.systems.outcome import LifeStarted

ViewSize = tuple[int, int] | None  # the most columns and rows in sight, or None for all


@dataclass(slots=True, init=False)
class Camera:
    """A resource: `x` and `y` are the middle of the view. Each follows the players until a game assigns to it."""

    middle: Point
    steered: tuple[bool, bool]
    bounded: bool  # the view stays within the playfield

    def __init__(self, x: float | None = None, y: float | None = None, *, bounded: bool = True) -> None:
        self.middle, self.steered, self.bounded = (0, 0), (False, False), bounded
        if x is not None:
            self.x = x
        if y is not None:
            self.y = y

    @property
    def x(self) -> float:
        return self.middle[0]

    @x.setter
    def x(self, x: float) -> None:
        self.middle, self.steered = (_coordinate(x), self.y), (True, self.steered[1])

    @property
    def y(self) -> float:
        return self.middle[1]

    @y.setter
    def y(self, y: float) -> None:
        self.middle, self.steered = (self.x, _coordinate(y)), (self.steered[0], True)

    def follow(self) -> None:
        """Hands it back to the engine."""
        self.steered = (False, False)


def _coordinate(value: float) -> float:
    if not is_number(value):
        raise PlayfieldError(f"A Camera's x and y must be numbers, not {value!r}.")
    return value


def focus_of(world: World) -> Point | None:
    """Midway between the players."""
    places = [at for _, (_, at) in world.query(Player, Position)]
    return (sum(at.x for at in places) / len(places), sum(at.y for at in places) / len(places)) if places else None


def in_sight(world: World, view: ViewSize) -> tuple[Point, tuple[int, int]]:
    """The top left corner of the view, and its size."""
    grid, camera = world[Grid], world[Camera]
    cols, rows = view or (grid.cols, grid.rows)
    if camera.bounded:
        if view is None and any(camera.steered):
            raise PlayfieldError(
                "The whole playfield is in sight, so the Camera cannot move. "
                "Give the Mode a view, or the world a Camera(bounded=False)."
            )
        cols, rows = min(cols, grid.cols), min(rows, grid.rows)
    width, height = cols * grid.cell_width, rows * grid.cell_height
    x, y = _followed(world, cols, rows) if view else (width / 2, height / 2)
    left, top = (camera.x if camera.steered[0] else x) - width / 2, (camera.y if camera.steered[1] else y) - height / 2
    if camera.bounded:
        left, top = clamp(left, 0, grid.width - width), clamp(top, 0, grid.height - height)
    return (left, top), (width, height)


def _followed(world: World, cols: int, rows: int) -> Point:
    """Where players jump from cell to cell, the view keeps to whole cells. With no player, it stays where it is."""
    grid, focus = world[Grid], focus_of(world)
    if focus is None or any(_moves_by_pixels(world, player) for player, _ in world.query(Player, Position)):
        return focus or world[Camera].middle
    cell = grid.cell_at(Position(*focus))
    return (cell.col + cols % 2 / 2) * grid.cell_width, (cell.row + rows % 2 / 2) * grid.cell_height


def _moves_by_pixels(world: World, player: Entity) -> bool:
    at = world.get(player, Position)
    is_on_a_centre = world.has(player, GridCell) and world[Grid].centre(world[Grid].cell_at(at)) == at
    return not is_on_a_centre or world.has(player, Velocity) or world.has(player, Walker)


def camera_plugin(view: ViewSize) -> Plugin:
    plugin = Plugin("engine camera")

    def aim_camera(world: World, *_: object) -> None:
        """Keeps the Camera's x and y true, for a game that reads them."""
        (left, top), (width, height) = in_sight(world, view)
        world[Camera].middle = left + width / 2, top + height / 2

    plugin.on(LifeStarted)(aim_camera)
    if view:
        plugin.system(Phase.ANIMATE, during=EVERY_STAGE)(aim_camera)
    return plugin
