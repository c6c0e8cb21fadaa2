"""Builds the world for a Setup, and lays out each level as it comes."""

from engine import systems
from engine.ecs import World
from engine.errors import blame, match
from engine.play import maps, settings
from engine.play.levels import MapPlaced, Solution
from engine.play.plugin import Plugin
from engine.play.setup import Setup
from engine.systems.animation import Layer, Sprite
from engine.systems.controls import Controls
from engine.systems.flow import Lasts, LevelStarted, LifeStarted, Progress, start_game
from engine.systems.space import Area, Grid, GridCell, Static


def plugins_of(setup: Setup) -> list[Plugin]:
    """The game's plugins and then the mods, in the order in which they declare."""
    return [*setup.mode.plugins, *(() if setup.own_level else setup.mode.opening), *setup.mods]


def build_world(setup: Setup, seed: int, symbols: maps.Legend) -> World:
    """A world whose game has just started."""
    plugins = [*systems.OPENING, _stagehand(setup, symbols), *plugins_of(setup), *systems.CLOSING]
    world = World(plugins, seed=seed)
    mode = setup.mode
    for resource in (mode.grid, mode.flow, Controls()):
        world.set(resource)
    world.set(Progress(lives=mode.flow.lives, level=setup.first_level, last_level=setup.last_level))
    world.set(settings.build(mode.settings, setup.difficulty, setup.settings))
    with blame(setup.level(setup.first_level).source):
        start_game(world)
    return world


def _stagehand(setup: Setup, symbols: maps.Legend) -> Plugin:
    plugin = Plugin("staging")
    mode, actions = setup.mode, setup.mode.actions

    @plugin.on(LevelStarted)
    def lay_out_level(world: World, started: LevelStarted) -> None:
        level = setup.level(started.level)
        choices = settings.validate(mode.settings, level.settings) | dict(setup.settings)
        world.set(settings.build(mode.settings, setup.difficulty, choices))
        world.set(Solution(tuple(match("action in the solution", step, actions) for step in level.solution)))
        if level.seed is not None and not setup.own_level:
            world.reseed(level.seed)  # so that its solution holds, however the player got here
        if level.rows:
            legend = maps.legend_for(level, symbols, world)
            maps.check_map(level.rows, legend, mode.needs)
            world.set(mode.grid_for(level))
            maps.place(world, level.rows, legend, lasting=True)
        if mode.ground:
            area = Area(world[Grid].cols, world[Grid].rows)
            world.spawn(Sprite(mode.ground, Layer.GROUND), GridCell(), area, Static(), Lasts.LEVEL)

    @plugin.on(LifeStarted)
    def place_the_living(world: World, _: LifeStarted) -> None:
        level = setup.level(world[Progress].level)
        if level.rows:
            maps.place(world, level.rows, maps.legend_for(level, symbols, world), lasting=False)
            world.send(MapPlaced())

    return plugin
