import random
from itertools import count

import pytest

import engine
from engine import Phase, Player, PlayfieldError, Plugin, Position, Score, Velocity, award
from engine.loader.discovery import installed_games
from engine.testing import check_determinism, empty_world, scene
from games.centipede import Spider, spider

MODES = [(game.name, mode) for game in installed_games() for mode in game.modes]


def test_one_system_runs_alone_with_no_game():
    world = empty_world()
    falling = world.spawn(Spider(), Position(100, 236), Velocity(1, 1))
    spider.bounce(world)
    assert (world.get(falling, Velocity), world.get(falling, Position)) == (Velocity(1, -1), Position(100, 236))


@pytest.mark.parametrize(("game", "mode"), MODES, ids=lambda each: getattr(each, "name", each))
def test_every_mode_repeats_itself(game, mode):
    assert check_determinism(game, mode.name, ticks=120 if mode.turn_based else 400) is None


def test_the_check_catches_state_in_a_global():
    plugin, calls = Plugin("forgetful"), count(1)
    plugin.system(Phase.THINK)(lambda world: award(world, next(calls) % 50 == 0))
    with pytest.raises(PlayfieldError, match=r"tick 3 of seed 0: the resource Score was .*=0.* and then .*=1"):
        check_determinism("snake", mods=[plugin])


def test_the_check_catches_a_call_to_random():
    plugin, outside = Plugin("jittery"), random.Random(1)

    @plugin.system(Phase.THINK, every=20)
    def jitter(world):
        world.single(Player, Position).x += outside.random()

    with pytest.raises(PlayfieldError, match=r"tick 20 of seed 0: entity \d+ \(player\), Position was"):
        check_determinism("centipede", mods=[plugin])


def test_a_mod_replaces_a_prefab_a_sprite_a_map_character_and_a_handler():
    plugin = Plugin("gilded")
    plugin.sprite("coin", glyph="c", colour="red", pixels="#")
    plugin.prefab("cactus", engine.GridCell(), engine.Sprite("coin"))
    plugin.symbol("G", "coin")
    plugin.replace("scoring.pay_bounty")(lambda world, event: award(world, 777))
    sim = scene("maze", "PGC", mods=[plugin])
    sim.step("right", ticks=2)
    assert (sim.status, sim.world[Score].points, sim.frame().figures[-1].art.colour) == ("playing", 777, (255, 0, 0))


def test_a_replaced_system_runs_in_the_place_of_the_old_one():
    plugin = Plugin("stopped")
    plugin.replace("spider.release_spider")(lambda world: award(world, 1))
    sim = engine.start("centipede", seed=1, mods=[plugin])
    sim.step(ticks=100)
    assert (sim.find("spider"), sim.score) == ([], 100)
    plugin.replace("spider.bonce")(print)
    with pytest.raises(PlayfieldError, match=r"Did you mean 'real-time spider\.bounce'"):
        engine.start("centipede", mods=[plugin])


@pytest.mark.parametrize(
    "name", ["spider.bounce", "real-time spider.bounce", "real_time_spider.bounce", "leaving.drop_the_departed"]
)
def test_a_system_is_named_after_its_plugin_in_whole_or_in_part(name):
    (plugin := Plugin("mod")).replace(name)(lambda world: award(world, 1))
    systems = engine.start("centipede", mods=[plugin]).world.systems
    assert [each.name.partition(".")[2] for each in systems if each.plugin == "mod"] == [name.partition(".")[2]]


def test_a_name_that_fits_two_plugins_is_refused_unless_it_is_the_whole_name_of_one(sandbox):
    def plugin_with_a_system(name):
        def tick(world):
            award(world, 1)

        (plugin := Plugin(name)).system(Phase.THINK)(tick)
        return plugin

    (mod := Plugin("mod")).replace("bat.tick")(lambda world: award(world, 100))
    with pytest.raises(PlayfieldError, match=r"could mean 'red bat\.tick' or 'blue bat\.tick'"):
        sandbox(*map(plugin_with_a_system, ["red bat", "blue bat"]), mod)
    (sim := sandbox(*map(plugin_with_a_system, ["red bat", "bat"]), mod)).step()
    assert sim.score == 101
