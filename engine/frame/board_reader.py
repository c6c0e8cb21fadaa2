"""Reads a Board off a world."""

from collections.abc import Callable
from functools import partial
from math import isfinite
from weakref import WeakKeyDictionary

from engine.cache import trim_caches
from engine.ecs import World
from engine.ecs.assembly import merge_prefabs
from engine.ecs.validation import SYMPTOMS
from engine.frame.figure_reader import FigureReader
from engine.frame.figures import Figures
from engine.frame.frame import Board
from engine.frame.key_names import KeyNames, with_key_names
from engine.frame.scenery_reader import SceneryReader
from engine.game.assets import Assets
from engine.game.bindings import key_names
from engine.game.game import Mode
from engine.game.setup import Setup
from engine.levels.level import Level
from engine.media.colours import rgb
from engine.physics.bodies import Body
from engine.space.grid import Grid, GridCell
from engine.space.position import Point, Velocity
from engine.systems.camera import focus_of, in_sight
from engine.systems.outcome import Progress
from engine.systems.rooms import Rooms
from engine.ui.pointer import Draggable

GLIDE_MARGIN = 4  # cells kept around the view, which a window may show while it glides to the new place

# Cached, since merging the prefabs again would slow every reset of an agent.
_smooth_modes = WeakKeyDictionary[Mode, bool]()


class BoardReader:
    def __init__(self, world: World, setup: Setup, assets: Assets) -> None:
        """The world's game must have started."""
        self._world, self._setup, self._mode = world, setup, setup.mode
        self._things = FigureReader(world, assets, setup.mode.zoom)
        self._scenery = SceneryReader(world, setup, assets.symbols)
        flies = (_moves_freely(partial(world.has, each)) for each in world.entities())
        self._smooth = _has_smooth_prefabs(setup.mode) or any(flies)
        self.art, self.usual_keys = self._things.art, key_names(setup.mode.bindings)

    @property
    def level(self) -> Level:
        """The level or the room that is in play."""
        return self._setup.level(self._world[Rooms].number if self._setup.rooms else self._world[Progress].level)

    def board(
        self, view: tuple[int, int] | None = None, viewer: int | None = None, keys: KeyNames | None = None
    ) -> Board:
        trim_caches()
        try:
            grid, mode, tiled = self._world[Grid], self._mode, self.level.tiled
            corner, size = in_sight(self._world, view or mode.view_of(viewer), viewer)
            return Board(
                size=size,
                corner=corner,
                cell=(grid.cell_width, grid.cell_height),
                zoom=mode.zoom,
                smooth=self._smooth,
                focus=focus_of(self._world, viewer) or corner,
                background=(tiled and tiled.background) or rgb(mode.background),
                things=with_key_names(self._near(corner, size, viewer), keys or self.usual_keys),
            )
        except SYMPTOMS as error:
            self._world.explain(error)
            raise

    def _near(self, corner: Point, size: tuple[int, int], viewer: int | None) -> Figures:
        things, grid = self._things.things(corner, viewer), self._world[Grid]
        scenery = [*self._scenery.figures()]
        if not isfinite(sum(things.xs) + sum(things.ys) + sum(things.angles)):
            self._world.audit()
        if size == (grid.width, grid.height):
            return things.merged(scenery)
        (left, top), across, down = corner, GLIDE_MARGIN * grid.cell_width, GLIDE_MARGIN * grid.cell_height
        near, zoom = (left - across, top - down, left + size[0] + across, top + size[1] + down), self._mode.zoom
        return things.within(near, zoom).merged(Figures.of(scenery).within(near, zoom) if scenery else ())


def _has_smooth_prefabs(mode: Mode) -> bool:
    if mode not in _smooth_modes:
        prefabs = merge_prefabs(mode.plugins).values()
        _smooth_modes[mode] = any(Body in each or _moves_freely(each.__contains__) for each in prefabs)
    return _smooth_modes[mode]


def _moves_freely(has: Callable[[type], bool]) -> bool:
    return (has(Velocity) or has(Draggable)) and not has(GridCell)
