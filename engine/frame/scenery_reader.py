"""Reads the figures of a Tiled map off a world: one for each layer, and one for each prefab that has no Sprite."""

from collections.abc import Iterator

from engine.ecs import Clock, World
from engine.frame.figures import Figure
from engine.frame.scenery import SceneryPainter
from engine.frame.tiles import TileLayer
from engine.game.setup import Setup
from engine.game.tiled_levels import tiled_level
from engine.graphics.sprites import Sprite
from engine.levels.maps import Legend
from engine.levels.tiled.level import MapPicture
from engine.space.position import Position


class SceneryReader:
    def __init__(self, world: World, setup: Setup, symbols: Legend) -> None:
        self._world, self._setup, self._symbols = world, setup, symbols
        self._painters: dict[int, SceneryPainter] = {}  # by level, for the levels in the latest Frame

    def figures(self) -> Iterator[Figure]:
        clock = self._world[Clock]
        now = (clock.tick - clock.ticks_covered) * 1000 // self._setup.mode.tick_rate
        earlier, self._painters = self._painters, {}
        for entity, (picture, at) in self._world.query(MapPicture, Position, without=(Sprite,)):
            painter = self._painters.get(picture.level) or earlier.get(picture.level) or self._painter(picture.level)
            self._painters[picture.level] = painter
            image = painter.image(picture.drawing)
            look = image.look_at(now)
            if isinstance(look.tiling, TileLayer):
                look = look._replace(frame=look.tiling.moment(now))
            yield Figure(entity, at.x + image.x, at.y + image.y, look)

    def _painter(self, level: int) -> SceneryPainter:
        plan, mode = tiled_level(self._setup, self._symbols, self._world, level), self._setup.mode
        cols, rows = mode.view or (plan.grid.cols, plan.grid.rows)
        return SceneryPainter(plan, mode.zoom, scrolls=cols < plan.grid.cols or rows < plan.grid.rows)
