import pytest

from engine import Animated, AnimationEnded, Flow, PlayfieldError, Plugin, Position, Sprite, lose_life, play_animation

plugin = Plugin("frames")
plugin.sprite("run", pixels="# + -")
plugin.sprite("fall", pixels="# +")


def shown(sim):
    look = sim.frame().figures[0].look
    return look.art.name, look.frame % len(look.art.frames)


def test_an_animation_can_be_asked_for_on_every_tick(sandbox):
    sim, seen = sandbox(plugin), []
    entity = sim.world.spawn(Position(), Sprite("fall", frame=1))
    for _ in range(7):
        play_animation(sim.world, entity, "run", every=2)
        seen.append(shown(sim))
        sim.step()
    assert seen == [("run", frame) for frame in (0, 0, 1, 1, 2, 2, 0)]


def test_one_that_plays_once_stays_on_its_last_frame_and_says_so_once(sandbox):
    sim, seen = sandbox(plugin), []
    entity = sim.world.spawn(Position(), Sprite("run"), Animated(1))
    for _ in range(7):
        play_animation(sim.world, entity, "fall", every=2, loop=False)
        sim.step()
        seen.append((shown(sim)[1], AnimationEnded(entity, "fall") in sim.world.events))
    assert seen == [(0, False), (1, False), (1, False), (1, True), (1, False), (1, False), (1, False)]


def test_a_wrong_name_is_refused_where_it_is_written(sandbox):
    world = sandbox(plugin).world
    with pytest.raises(PlayfieldError, match="Did you mean 'run'"):
        play_animation(world, world.spawn(Sprite("fall")), "runn")


def test_one_that_plays_once_runs_after_a_death_and_can_be_restarted(sandbox):
    sim = sandbox(plugin, flow=Flow(lives=2, dying=60))
    entity = sim.world.spawn(Position(), Sprite("fall"))
    lose_life(sim.world)
    play_animation(sim.world, entity, "run", loop=False)
    sim.step(ticks=20)
    assert shown(sim) == ("run", 2)
    play_animation(sim.world, entity, "run", loop=False, restart=True)
    assert shown(sim) == ("run", 0)
