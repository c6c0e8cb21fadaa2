"""The Tiled levels of a game, each imported when it is first needed."""

from engine.ecs import World
from engine.game.setup import Setup
from engine.levels.maps import Legend, check_pieces
from engine.levels.tiled.importer import import_map
from engine.levels.tiled.level import TiledLevel


def tiled_level(setup: Setup, symbols: Legend, world: World, number: int) -> TiledLevel:
    """The level with that number, which must be a Tiled map."""
    imported, level = world.cached(_imported), setup.level(number)
    if number not in imported:
        assert level.tiled
        new = import_map(level.tiled, number, setup.grid_for(level), world, symbols)
        check_pieces(new.pieces, setup.mode.needs, new.grid)
        imported[number] = new
    return imported[number]


def _imported(_: World) -> dict[int, TiledLevel]:
    return {}
