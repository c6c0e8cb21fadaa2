"""Which part of the playfield is in sight."""

from collections.abc import Collection
from dataclasses import dataclass
from math import fsum

from engine.ecs import ALWAYS, Entity, Phase, World, is_number
from engine.ecs.state import clone
from engine.errors import PlayfieldError
from engine.input.players import Player, require_player
from engine.physics.walkers import Walker
from engine.plugin import Plugin
from engine.space.arithmetic import clamp
from engine.space.grid import Grid, GridCell
from engine.space.position import OnScreen, Point, Position, Velocity
from engine.systems.outcome import LifeStarted
from engine.systems.rooms import RoomEntered

ViewSize = tuple[int, int] | None  # the most columns and rows in sight, or None for all


@dataclass(slots=True, init=False)
class Camera:
    """A resource: `x` and `y` are the middle of the view. Each follows the players until a game assigns to it."""

    middle: Point
    steered: tuple[bool, bool]  # whether the game has assigned to x, and to y
    bounded: bool  # the view stays within the playfield
    own: list["Camera"]  # each player's, if the mode has `own_views`

    def __init__(self, x: float | None = None, y: float | None = None, *, bounded: bool = True) -> None:
        self.middle, self.steered, self.bounded, self.own = (0, 0), (False, False), bounded, []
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
        """Makes the camera follow the players again."""
        self.steered = (False, False)

    def of(self, player: int) -> "Camera":
        """That player's own camera, or the shared one in a mode without `own_views`."""
        return self.own[require_player(player, len(self.own)) - 1] if self.own else self


def _coordinate(value: float) -> float:
    if not is_number(value):
        raise PlayfieldError(f"A Camera's x and y must be numbers, not {value!r}.")
    return value


def focus_of(world: World, viewer: int | None = None) -> Point | None:
    """The point midway between the players' entities. With a `viewer`, only that player's entities count."""
    places = list(_followed(world, viewer).values())
    if not places:
        return None
    return fsum(at.x for at in places) / len(places), fsum(at.y for at in places) / len(places)


def in_sight(world: World, view: ViewSize, viewer: int | None = None) -> tuple[Point, tuple[int, int]]:
    """The top left corner of a view, and its size. `viewer` is a player who has a camera, or None for all."""
    grid, camera = world[Grid], world[Camera].of(viewer) if viewer else world[Camera]
    cols, rows = view or (grid.cols, grid.rows)
    if camera.bounded:
        if view is None and any(camera.steered):
            raise PlayfieldError(
                "The whole playfield is in sight, so the Camera cannot move. "
                "Give the Mode a view, or the world a Camera(bounded=False)."
            )
        cols, rows = min(cols, grid.cols), min(rows, grid.rows)
    width, height = cols * grid.cell_width, rows * grid.cell_height
    x, y = (_aim(world, cols, rows, viewer) or camera.middle) if view else (width / 2, height / 2)
    left, top = (camera.x if camera.steered[0] else x) - width / 2, (camera.y if camera.steered[1] else y) - height / 2
    if camera.bounded:
        left, top = clamp(left, 0, grid.width - width), clamp(top, 0, grid.height - height)
    return (left, top), (width, height)


def _followed(world: World, viewer: int | None) -> dict[Entity, Position]:
    return {entity: at for entity, (player, at) in world.query(Player, Position) if viewer in (None, player.number)}


def _aim(world: World, cols: int, rows: int, viewer: int | None) -> Point | None:
    """The middle of a view that follows the players. If they jump from cell to cell, it keeps to whole cells."""
    grid, focus = world[Grid], focus_of(world, viewer)
    if focus is None or any(_moves_by_pixels(world, player) for player in _followed(world, viewer)):
        return focus
    cell = grid.cell_at(Position(*focus))
    return (cell.col + cols % 2 / 2) * grid.cell_width, (cell.row + rows % 2 / 2) * grid.cell_height


def _moves_by_pixels(world: World, player: Entity) -> bool:
    at = world.get(player, Position)
    is_on_a_centre = world.has(player, GridCell) and world[Grid].centre(world[Grid].cell_at(at)) == at
    return not is_on_a_centre or world.has(player, Velocity) or world.has(player, Walker)


def camera_plugin(view: ViewSize, shared_view: ViewSize, viewers: range) -> Plugin:
    """`viewers` are the players who have cameras of their own."""
    plugin = Plugin("engine camera")

    def aim_camera(world: World, *_: object) -> None:
        """Keeps each Camera's x and y true, for a game that reads them."""
        add_own_cameras(world, viewers)
        for viewer, camera in [(None, world[Camera]), *enumerate(world[Camera].own, 1)]:
            (left, top), (width, height) = in_sight(world, view if viewer else shared_view, viewer)
            camera.middle = left + width / 2, top + height / 2

    @plugin.on_change(OnScreen)
    def check_the_viewer(world: World, entity: Entity, _given: Collection[type]) -> None:
        if (on_screen := world.maybe(entity, OnScreen)) and on_screen.player not in (None, 0, *viewers):
            cause = f"The players are 1 to {len(viewers)}." if viewers else "Give the Mode own_views=True."
            raise PlayfieldError(f"No view would show {on_screen}. {cause}")

    plugin.on(LifeStarted)(aim_camera)
    plugin.on(RoomEntered)(aim_camera)
    if view:
        plugin.system(Phase.ANIMATE, during=ALWAYS)(aim_camera)
    return plugin


def add_own_cameras(world: World, viewers: range) -> None:
    """Gives each viewer a copy of the shared Camera, if that is new."""
    shared = world[Camera]
    if not shared.own:
        shared.own = [clone(shared) for _ in viewers]
