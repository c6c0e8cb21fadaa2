"""Builds the world for a Setup, and lays out each level as it comes."""

from functools import partial
from zlib import crc32

from engine import systems
from engine.ecs import World
from engine.errors import PlayfieldError, blame
from engine.game import settings
from engine.game.assets import Assets
from engine.game.setup import Setup
from engine.graphics.extents import Zoom
from engine.input.controls import CENTRED, Controls
from engine.levels import maps
from engine.levels.level import Extras, MapPlaced, Solution
from engine.physics.solids import Solid
from engine.plugin import Plugin
from engine.sim.maps_in_play import MapsInPlay
from engine.sim.room_changes import RoomChanges
from engine.space.position import Static
from engine.systems.camera import add_own_cameras, camera_plugin
from engine.systems.music import Music, play_music
from engine.systems.outcome import Lasts, LevelStarted, LifeStarted, PlayedOn, Progress
from engine.systems.score import Score


def build_world(setup: Setup, seed: int, assets: Assets) -> World:
    """A world whose game has yet to start."""
    _refuse_ignored_resources(setup)
    in_play = MapsInPlay(setup, assets.symbols)
    rooms = RoomChanges(in_play) if setup.rooms else None
    plugins = [
        *systems.OPENING,
        _resources_plugin(setup),
        rooms.opening if rooms else _levels_plugin(in_play),
        *setup.plugins,
        *systems.CLOSING,
        *([rooms.closing] if rooms else []),
        *systems.LAST,
        camera_plugin(setup.mode.view, setup.mode.view_of(None), setup.mode.viewers),
    ]
    world = World(plugins, seed=seed, name=_name_of(setup))
    assets.check_names(setup.mode, world.prefabs)
    others = range(setup.mode.players - 1)
    sticks = dict.fromkeys(setup.mode.sticks, CENTRED)
    world.set(Controls(sticks=sticks, others=[Controls(sticks=sticks) for _ in others]))
    add_own_cameras(world, setup.mode.viewers)
    world[Score].others = [0 for _ in others if setup.mode.score != "shared"]
    play_music(world, setup.mode.music or world[Music].name)
    for resource in (*setup.saved, setup.flow):
        world.set(resource)
    world.set(Progress(lives=setup.flow.lives, level=setup.first_level, last_level=setup.last_level))
    return world


def _name_of(setup: Setup) -> str:
    """Names every choice that later levels depend on. A world restores only a snapshot with its own name."""
    choices = [setup.difficulty] if setup.difficulty != "normal" and setup.mode.has_difficulties else []
    choices += [f"{name}={value}" for name, value in sorted(setup.settings.items())]
    choices += [f"the mod {mod.name}" for mod in setup.mods]
    if own := [(it.rows, it.legend, it.settings, it.extras, it.tiled and it.tiled.json) for it in setup.own_levels]:
        choices.append(f"the level {crc32(repr(own).encode()):08x}")
    if setup.referee:
        choices.append(f"a limit of {setup.referee.challenge.limit}")
    return f"{setup.game.name} {setup.mode.name}" + (f" with {', '.join(choices)}" if choices else "")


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


def _resources_plugin(setup: Setup) -> Plugin:
    plugin, mode = Plugin("engine mode"), setup.mode
    plugin.resource(mode.grid, Zoom(mode.zoom), settings.build(mode.settings, setup.difficulty, setup.settings))
    if any(level.tiled for level in setup.levels):
        plugin.prefab(maps.SOLID, Solid(), Static(), Lasts.LEVEL)
        plugin.prefab(maps.PLATFORM, Solid(platform=True), Static(), Lasts.LEVEL)
    return plugin


def _levels_plugin(in_play: MapsInPlay) -> Plugin:
    plugin = Plugin("engine levels")
    plugin.on(LevelStarted)(partial(lay_out_level, in_play))
    place = partial(place_the_living, in_play)
    plugin.on(LifeStarted)(place)
    plugin.on(PlayedOn)(place)
    return plugin


def lay_out_level(in_play: MapsInPlay, world: World, _: object) -> None:
    setup, number = in_play.setup, world[Progress].level
    level = setup.level(number)
    with blame(level.source if number != setup.first_level else ""):  # Simulation names the first level's file
        in_play.set_resources(world, number)
        if level.seed is not None and not setup.own_levels:
            world.reseed(level.seed)  # so that the level's solution holds, however the player got here
        elif level.size and setup.flow.checkpoints and number != setup.first_level:
            world.reseed()  # so that the level is the same as for a player who starts here
        pieces = in_play.pieces(world, number)
        if level.size:
            world.set(setup.grid_for(level))
        in_play.lay_ground(world, number)
        maps.place(world, pieces, setup.mode.needs, lasting=True)


def place_the_living(in_play: MapsInPlay, world: World, _: object) -> None:
    if in_play.setup.level(number := world[Progress].level).size:
        maps.place(world, in_play.pieces(world, number), in_play.setup.mode.needs, lasting=False)
        world.send(MapPlaced())
