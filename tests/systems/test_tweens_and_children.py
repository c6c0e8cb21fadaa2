from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import (
    Body,
    Bounty,
    Box,
    Camera,
    ChildOf,
    Collided,
    Collider,
    EffectEnded,
    EffectStarted,
    Flow,
    Grid,
    Health,
    Held,
    Lasts,
    Multiplier,
    Parallax,
    Phase,
    PlayfieldError,
    Plugin,
    Position,
    Sprite,
    Static,
    TimedEffect,
    TweenEnded,
    Tweening,
    Velocity,
    award,
    damage,
    lose_life,
    multiplier,
    new_round,
    start_effect,
    tween,
)
from engine.systems.tweens import EASES


@dataclass(frozen=True)
class Gauge:
    level: int = 0


def sent(sim, kind):
    return [each for each in sim.world.events if isinstance(each, kind)]


@given(st.sampled_from(list(EASES)), st.floats(-1e3, 1e3), st.floats(-1e3, 1e3), st.integers(1, 9), st.integers(0, 3))
def test_a_tween_ends_exactly_on_its_goal_and_on_time(sandbox, ease, begin, goal, ticks, delay):
    sim = sandbox()
    thing = sim.world.spawn(Position(begin, 7))
    tween(sim.world, thing, Position, x=goal, ticks=ticks, ease=ease, delay=delay)
    sim.step(ticks=delay + ticks - 1)
    assert sim.world.has(thing, Tweening)
    sim.step()
    assert (sim.world.components(thing), sent(sim, TweenEnded)) == (
        (Position(goal, 7),),
        [TweenEnded(thing, "Position")],
    )


def test_colours_whole_numbers_frozen_and_static_things_tween_too(sandbox):
    sim = sandbox()
    thing = sim.world.spawn(Position(), Box(2, 2, "black"), Gauge(), Static())
    for kind, goals in [(Box, {"colour": "#c86400"}), (Gauge, {"level": 5}), (Position, {"y": 5})]:
        tween(sim.world, thing, kind, ticks=4, **goals)
    sim.step()
    assert sim.world.components(thing)[:3] == (Position(0, 1.25), Box(2, 2, "#321900"), Gauge(1))


def test_a_later_tween_takes_over_a_field_and_one_with_a_delay_waits_its_turn(sandbox):
    sim = sandbox()
    thing = sim.world.spawn(Position())
    tween(sim.world, thing, Position, x=100, y=100, ticks=10)
    tween(sim.world, thing, Position, x=-4, ticks=2)
    tween(sim.world, thing, Position, x=0, ticks=4, delay=2)
    sim.step(ticks=4)
    assert sim.world.get(thing, Position) == Position(-2, 40)


def family(sandbox, *plugins):
    art = Plugin("art")
    art.sprite("it", pixels="#")
    sim = sandbox(art, *plugins)
    hero = sim.world.spawn(Position(50, 50), Sprite("it"), Lasts.GAME)
    return sim, hero, sim.world.spawn(ChildOf(hero, 10, 0), Sprite("it", angle=30), Collider(2, 2), Health(1))


@pytest.mark.parametrize(
    ("pose", "place", "angle"),
    [
        ({}, (60, 50), 30),
        ({"angle": 90}, (50, 60), 120),
        ({"turns": 2}, (40, 50), 210),
        ({"mirrored": True}, (40, 50), -30),
    ],
)
def test_a_child_follows_turns_and_mirrors(sandbox, pose, place, angle):
    sim, hero, sword = family(sandbox)
    sim.world.add(hero, Sprite("it", **pose))
    sim.step(ticks=2)
    sprite = sim.world.get(sword, Sprite)
    assert (sim.world.get(sword, Position), sprite.angle, sprite.mirrored) == (
        Position(*place),
        angle,
        "mirrored" in pose,
    )


@pytest.mark.parametrize(("how", "hits"), [("slides", 1), ("jumps", 0), ("jumps between ticks", 0)])
def test_a_child_strikes_what_it_passes_unless_its_parent_jumps(sandbox, how, hits):
    plugin = Plugin("fight")
    plugin.on(Collided, Health, Bounty)(lambda world, _: award(world, 1))
    plugin.system(Phase.THINK)(lambda world: how == "jumps" and world.add(1, Position(80, 50)))
    sim, hero, _ = family(sandbox, plugin)
    sim.world.spawn(Position(75, 50), Collider(2, 2), Bounty(0))
    sim.world.add(hero, {"slides": Velocity(30, 0), "jumps": Held()}.get(how, Position(80, 50)))
    sim.step()
    assert sim.score == hits


def test_a_child_lasts_as_long_as_its_parent_even_after_a_restore(sandbox):
    sim, hero, sword = family(sandbox)
    spark, saved = sim.world.spawn(ChildOf(sword, 1, 0)), sim.snapshot()
    sim.world.despawn(hero)
    assert sim.world.entities() == []
    sim.restore(saved)
    new_round(sim.world), sim.step(ticks=2)
    assert (sim.world.entities(), sim.lives) == ([hero, sword, spark], 1)
    sim.world.despawn(sword)
    assert sim.world.entities() == [hero]


def test_a_thing_with_parallax_scrolls_by_its_share(sandbox):
    sim = sandbox(grid=Grid(100, 100, 10, 10), view=(10, 10))
    sim.world.spawn(Position(120, 30), Box(4, 4), Parallax(0.5, 0))
    sim.world.set(Camera(250, 350))
    assert (frame := sim.frame()).in_view(frame.figures[0]) == (20, 30)


def test_an_effect_runs_out_is_prolonged_and_multiplies_bounties_meanwhile(sandbox):
    world = (sim := sandbox()).world
    effect = start_effect(world, "gold", 3, Multiplier(2))
    assert (start_effect(world, "gold", 2, adds_up=True), sent(sim, EffectStarted)) == (
        effect,
        [EffectStarted(effect, "gold")],
    )
    for bounty in (Bounty(10), Bounty(1, multiplied=False)):
        damage(world, world.spawn(bounty))
    sim.step(ticks=5)
    assert (sim.score, multiplier(world), sent(sim, EffectEnded)) == (21, 1, [EffectEnded(effect, "gold", True)])


def test_a_death_ends_an_effect_unless_it_lasts(sandbox):
    world = sandbox(flow=Flow(lives=2)).world
    start_effect(world, "brief", 99), start_effect(world, "long", 99, Lasts.GAME)
    lose_life(world)
    assert [each.name for _, (each,) in world.query(TimedEffect)] == ["long"]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda world: tween(world, 1, Position, z=1, ticks=2), "Unknown field of Position 'z'"),
        (lambda world: tween(world, 1, Position, x="red", ticks=2), "two numbers or two colours"),
        (lambda world: tween(world, 1, Position, x=1, ticks=2, ease="bouncy"), "Did you mean 'bounce'"),
        (lambda world: tween(world, 1, Velocity, x=1, ticks=2), "has no Velocity"),
        (lambda world: tween(world, 1, Sprite, alpha=255, ticks=2), "alpha must be"),
        (lambda world: world.add(1, ChildOf(2)), "descends from it"),
        (lambda world: world.spawn(ChildOf(99)), "never existed"),
        (lambda world: world.add(2, Body()), "parent places it"),
    ],
)
def test_a_mistake_is_named(sandbox, mistake, words):
    with pytest.raises(PlayfieldError, match=words):
        mistake(family(sandbox)[0].world)
