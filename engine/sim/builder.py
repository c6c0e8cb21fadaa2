"""Builds the world for a Setup, and lays out each level as it comes."""

from functools import partial
from zlib import crc32

from engine import systems
from engine.ecs import World
from engine.errors import PlayfieldError, blame, match
from engine.game import settings
from engine.game.assets import Assets
from engine.game.setup import Setup
from engine.game.tiled_levels import tiled_level
from engine.graphics.sprites import Layer, Sprite
from engine.input.controls import CENTRED, Controls
from engine.levels import maps
from engine.levels.level import Extras, MapPlaced, Solution
from engine.physics.solids import Solid
from engine.plugin import Plugin
from engine.space.grid import Area, Grid, GridCell
from engine.space.position import Static
from engine.systems.camera import add_own_cameras, camera_plugin
from engine.systems.music import Music, play_music
from engine.systems.outcome import Lasts, LevelStarted, LifeStarted, PlayedOn, Progress
from engine.systems.score import Score


def build_world(setup: Setup, seed: int, assets: Assets) -> World:
    """A world whose game has yet to start."""
    _refuse_ignored_resources(setup)
    plugins = [
        *systems.OPENING,
        _level_plugin(setup, assets.symbols),
        *setup.plugins,
        *systems.CLOSING,
        camera_plugin(setup.mode.view, setup.mode.viewers),
    ]
    world = World(plugins, seed=seed, name=_name_of(setup))
    assets.check_names(setup.mode, world.prefabs)
    others = range(setup.mode.players - 1)
    sticks = dict.fromkeys(setup.mode.sticks, CENTRED)
    world.set(Controls(sticks=sticks, others=[Controls(sticks=sticks) for _ in others]))
    add_own_cameras(world, setup.mode.viewers)
    world[Score].others = [0 for _ in others if setup.mode.score != "shared"]
    play_music(world, setup.mode.music or world[Music].name)
    world.set(setup.flow)
    world.set(Progress(lives=setup.flow.lives, level=setup.first_level, last_level=setup.last_level))
    return world


def _name_of(setup: Setup) -> str:
    """The name covers all that later levels depend on, so a game that would go on differently refuses a snapshot."""
    choices = [setup.difficulty] * (setup.difficulty != "normal" and setup.mode.has_difficulties)
    choices += [f"{name}={value}" for name, value in sorted(setup.settings.items())]
    choices += [f"the mod {mod.name}" for mod in setup.mods]
    if own := [(it.rows, it.legend, it.settings, it.extras, it.tiled and it.tiled.json) for it in setup.own_levels]:
        choices.append(f"the level {crc32(repr(own).encode()):08x}")
    return f"{setup.game.name} {setup.mode.name}" + f" with {', '.join(choices)}" * bool(choices)


def _refuse_ignored_resources(setup: Setup) -> None:
    """The engine sets these itself, so a plugin's would have no effect."""
    advice = {
        Progress: "Give Flow(lives=...) as a resource, or change world[Progress] when GameStarted is sent.",
        Extras: "A level's file gives the extras.",
        Solution: "A level's file gives the solution.",
        setup.mode.settings: "Give the values with --set or in a level, or call world.set when LevelStarted is sent.",
    }
    for plugin in setup.plugins:
        for kind in advice.keys() & map(type, plugin.resources):
            raise PlayfieldError(
                f"The plugin {plugin.name!r} cannot give {kind.__name__} as a resource. {advice[kind]}"
            )


def _level_plugin(setup: Setup, symbols: maps.Legend) -> Plugin:
    plugin = Plugin("engine levels")
    plugin.resource(setup.mode.grid, settings.build(setup.mode.settings, setup.difficulty, setup.settings))
    if any(level.tiled for level in setup.levels):
        plugin.prefab(maps.SOLID, Solid(), Static(), Lasts.LEVEL)
        plugin.prefab(maps.PLATFORM, Solid(platform=True), Static(), Lasts.LEVEL)
    plugin.on(LevelStarted)(partial(lay_out_level, setup, symbols))
    place = partial(place_the_living, setup, symbols)
    plugin.on(LifeStarted)(place)
    plugin.on(PlayedOn)(place)
    return plugin


def lay_out_level(setup: Setup, symbols: maps.Legend, world: World, _: object) -> None:
    mode, number = setup.mode, world[Progress].level
    level = setup.level(number)
    with blame(level.source if number != setup.first_level else ""):  # Simulation names the first level's file
        choices = setup.settings_of(level) | dict(setup.settings)
        world.set(settings.build(mode.settings, setup.difficulty, choices))
        world.set(Solution(tuple(match("action in the solution", step, mode.actions) for step in level.solution)))
        world.set(Extras(dict(level.extras)))
        if level.seed is not None and not setup.own_levels:
            world.reseed(level.seed)  # so that its solution holds, however the player got here
        pieces = _pieces(setup, symbols, world, number) if level.size else []
        if level.size:
            world.set(setup.grid_for(level))
        if mode.ground and not (level.tiled and level.tiled.background):
            area = Area(world[Grid].cols, world[Grid].rows)
            world.spawn(Sprite(mode.ground, Layer.GROUND), GridCell(), area, Static(), Lasts.LEVEL)
        maps.place(world, pieces, mode.needs, lasting=True)


def place_the_living(setup: Setup, symbols: maps.Legend, world: World, _: object) -> None:
    if setup.level(number := world[Progress].level).size:
        maps.place(world, _pieces(setup, symbols, world, number), setup.mode.needs, lasting=False)
        world.send(MapPlaced())


def _pieces(setup: Setup, symbols: maps.Legend, world: World, number: int) -> list[maps.Piece]:
    level = setup.level(number)
    if level.tiled:
        return tiled_level(setup, symbols, world, number).pieces
    if number not in (known := world.cached(_pieces_by_level)):
        legend = maps.legend_for(level, symbols, world)
        maps.check_map(level.rows, legend, setup.mode.needs)
        known.clear()  # only the level in play is kept, for its next life or game
        known[number] = maps.pieces_of(world, level.rows, legend, setup.grid_for(level))
    return known[number]


def _pieces_by_level(_: World) -> dict[int, list[maps.Piece]]:
    return {}
