"""Reads the figures of a Tiled map off a world: one for each layer, and one for each prefab that has no Sprite."""

from collections.abc import Iterator

from engine.ecs import Clock, World
from engine.game.setup import Setup
from engine.game.tiled_levels import tiled_level
from engine.graphics.sprites import Sprite
from engine.levels.maps import Legend
from engine.levels.tiled.level import MapPicture
from engine.render.figures import Figure, Figures
from engine.render.scenery import SceneryPainter
from engine.render.tiling import Mosaic
from engine.space.position import Position


class SceneryReader:
    def __init__(self, world: World, setup: Setup, symbols: Legend) -> None:
        self._world, self._setup, self._symbols = world, setup, symbols
        self._painters: dict[int, SceneryPainter] = {}  # by level

    def figures(self) -> Figures:
        return Figures.of(self._figures())

    def _figures(self) -> Iterator[Figure]:
        now = self._world[Clock].tick * 1000 // self._setup.mode.tick_rate
        for entity, (picture, at) in self._world.query(MapPicture, Position, without=(Sprite,)):
            patch = self._painter(picture.level).patch(picture.drawing)
            look = patch.look_at(now)
            if isinstance(look.tiling, Mosaic):
                look = look._replace(frame=look.tiling.moment(now))
            yield Figure(entity, at.x + patch.x, at.y + patch.y, look)

    def _painter(self, level: int) -> SceneryPainter:
        if level not in self._painters:
            plan, mode = tiled_level(self._setup, self._symbols, self._world, level), self._setup.mode
            cols, rows = mode.view or (plan.grid.cols, plan.grid.rows)
            scrolls = cols < plan.grid.cols or rows < plan.grid.rows
            self._painters[level] = SceneryPainter(plan, mode.zoom, scrolls=scrolls)
        return self._painters[level]
