"""Puts a level's or a room's map into the world."""

from engine.ecs import World
from engine.errors import match
from engine.game import settings
from engine.game.setup import Setup
from engine.game.tiled_levels import tiled_level
from engine.graphics.sprites import Layer, Sprite
from engine.levels import maps
from engine.levels.level import Extras, Solution
from engine.space.grid import Area, Grid, GridCell
from engine.space.position import Static
from engine.systems.outcome import Lasts


class MapsInPlay:
    """A map is known by its number among the setup's levels, or among its rooms."""

    def __init__(self, setup: Setup, symbols: maps.Legend) -> None:
        self.setup, self._symbols = setup, symbols

    def set_resources(self, world: World, number: int) -> None:
        """Gives the world the map's settings, solution and extras."""
        setup, mode, level = self.setup, self.setup.mode, self.setup.level(number)
        world.set(settings.build(mode.settings, setup.difficulty, setup.settings_of(level) | dict(setup.settings)))
        world.set(Solution(tuple(match("action in the solution", step, mode.actions) for step in level.solution)))
        world.set(Extras(dict(level.extras)))

    def lay_ground(self, world: World, number: int) -> None:
        level, ground = self.setup.level(number), self.setup.mode.ground
        if ground and not (level.tiled and level.tiled.background):
            area = Area(world[Grid].cols, world[Grid].rows)
            world.spawn(Sprite(ground, Layer.GROUND), GridCell(), area, Static(), Lasts.LEVEL)

    def pieces(self, world: World, number: int) -> list[maps.Piece]:
        setup, level = self.setup, self.setup.level(number)
        if level.tiled:
            return tiled_level(setup, self._symbols, world, number).pieces
        if not level.size:
            return []
        if number not in (known := world.cached(_pieces_by_number)):
            legend = maps.legend_for(level, self._symbols, world)
            maps.check_map(level.rows, legend, setup.needs_of(number))
            known.clear()  # only the map in play is kept, for its next life or game
            known[number] = maps.pieces_of(world, level.rows, legend, setup.grid_for(level))
        return known[number]


def _pieces_by_number(_: World) -> dict[int, list[maps.Piece]]:
    return {}
