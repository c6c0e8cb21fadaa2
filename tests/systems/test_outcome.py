from dataclasses import dataclass

import pytest

import engine
from engine import (
    Bounty,
    Clock,
    Collider,
    Controls,
    Deadly,
    Died,
    Flow,
    GameEnded,
    GameStarted,
    Health,
    Lasts,
    Level,
    LevelCleared,
    LevelStarted,
    LifeStarted,
    Phase,
    Player,
    Plugin,
    Position,
    Stage,
    Target,
    Timer,
    Velocity,
    award,
    clear_level,
    damage,
    lose_life,
)
from engine.testing import empty_world


@dataclass(frozen=True)
class Rang:
    pass


def test_a_game_is_playing_from_its_first_tick_and_announces_each_start(sandbox):
    sim = sandbox(flow=Flow(ready=60))
    assert sim.world.events == [GameStarted(), LevelStarted(1), LifeStarted()]
    assert (sim.status, sim.tick, sim.level, sim.world[Clock].stage) == ("playing", 0, 1, Stage.PLAYING)


def test_a_level_with_no_target_never_ends(sandbox):
    sim = sandbox()
    sim.step(ticks=100)
    assert (sim.status, sim.tick) == ("playing", 100)


def test_the_last_target_wins_on_that_very_tick_and_then_nothing_changes(sandbox):
    sim = sandbox()
    sim.world.despawn(sim.world.spawn(Target()))
    sim.world.spawn(Position(), Velocity(1, 1))
    sim.step(ticks=5)
    assert (sim.status, sim.tick) == ("won", 1)
    assert sim.world.events == [LevelCleared(1), GameEnded("won")]
    ended = sim.checksum()
    sim.step("go")
    award(sim.world, 10)
    assert sim.checksum() == ended


def test_two_deadly_things_at_once_cost_one_life(sandbox):
    sim = sandbox(flow=Flow(lives=3, dying=10))
    for trait in (Player(), Deadly("Stung."), Deadly("Bitten.")):
        sim.world.spawn(trait, Position(5, 5), Collider(4, 4))
    sim.step()
    assert sim.lives == 2
    assert Died("Stung.") in sim.world.events


def test_the_last_death_loses_at_once_with_a_message(sandbox):
    sim = sandbox(flow=Flow(dying=60))
    award(sim.world, 1200)
    lose_life(sim.world, "Stung.")
    assert (sim.status, sim.lives) == ("lost", 0)
    assert sim.frame().message == ("Game over", "Stung.", "Final score: 1,200")


def test_a_thing_freezes_during_a_death_and_is_gone_after_it(sandbox):
    sim = sandbox(flow=Flow(lives=2, dying=10))
    thing = sim.world.spawn(Position(5, 5), Velocity(1, 0))
    lose_life(sim.world)
    sim.step(ticks=10)
    assert sim.world.get(thing, Position) == Position(5, 5)
    sim.step()
    assert not sim.world.alive(thing)


@pytest.mark.parametrize(
    ("end", "seamless", "left"),
    [(lose_life, False, "level game"), (clear_level, False, "game"), (clear_level, True, "life game")],
)
def test_each_thing_lasts_as_long_as_it_says(sandbox, end, seamless, left):
    sim = sandbox(flow=Flow(lives=2, endless=True, seamless=seamless))
    things = {"life": sim.world.spawn(), "level": sim.world.spawn(Lasts.LEVEL), "game": sim.world.spawn(Lasts.GAME)}
    end(sim.world)
    sim.step()
    assert [name for name, thing in things.items() if sim.world.alive(thing)] == left.split()


def test_targets_that_a_death_sweeps_away_do_not_clear_the_level(sandbox):
    sim = sandbox(flow=Flow(lives=2))
    sim.world.spawn(Target())
    lose_life(sim.world)
    sim.step(ticks=5)
    assert sim.status == "playing"


def test_the_pauses_between_levels_last_as_long_as_the_flow_says(sandbox):
    sim = sandbox(flow=Flow(cleared=3, ready=2), levels=[Level(), Level()])
    sim.world.despawn(sim.world.spawn(Target()))
    stages = [sim.step() or (sim.world[Clock].stage.name, sim.level) for _ in range(6)]
    assert stages == [("CLEARED", 1)] * 3 + [("READY", 2)] * 2 + [("PLAYING", 2)]


def test_a_timer_counts_only_ticks_of_play(sandbox):
    plugin, rung = Plugin("bell"), []
    plugin.on(Rang)(lambda world, _: rung.append(world[Clock].tick))
    sim = sandbox(plugin, flow=Flow(lives=2, dying=9))
    sim.world.spawn(Timer(3, Rang()))
    sim.world.spawn(Timer(5, Rang()), Lasts.GAME)
    sim.step(ticks=4)
    lose_life(sim.world)
    sim.step(ticks=30)
    assert rung == [3, 15]


def test_a_bounty_is_paid_once_for_the_last_hit(sandbox):
    sim = sandbox()
    thing = sim.world.spawn(Position(5, 5), Health(2), Bounty(400, shown=True))
    scores = [damage(sim.world, thing) or sim.score for _ in range(3)]
    assert scores == [0, 400, 400]
    assert [effect.text for effect in sim.frame().effects] == ["400"]


def test_a_step_presses_once_and_a_held_action_repeats(sandbox):
    plugin, log = Plugin("typist"), []

    @plugin.system(Phase.INPUT)
    def read(world):
        controls = world[Controls]
        log.append("P" if controls.pressed else "r" if controls.repeats("go", delay=3, every=2) else ".")

    sim = sandbox(plugin)
    sim.step("go", ticks=7)
    sim.step(ticks=2)
    assert "".join(log) == "P..r.r..."


def test_each_seamless_level_has_its_map_placed(sandbox):
    plugin = Plugin("dots")
    plugin.prefab("dot", Target())
    plugin.prefab("hero", Player())
    plugin.symbol("o", "dot")
    plugin.symbol("P", "hero")
    sim = sandbox(plugin, flow=Flow(seamless=True), levels=[Level(rows=("Po.",)), Level(rows=("oPo",))])
    sim.world.despawn(*sim.find("dot"))
    sim.step(ticks=2)
    assert (sim.level, sim.cells("dot"), sim.cells("hero")) == (2, [(0, 0), (2, 0)], [(0, 0)])


def test_a_mods_flow_counts():
    mod = Plugin("cat")
    mod.resource(Flow(lives=9))
    assert engine.start("bricks", mods=[mod]).lives == 9


def test_a_headless_game_plays_on_past_checkpoints_that_were_set_during_play(sandbox):
    sim = sandbox(levels=[Level(), Level()])
    sim.world.set(Flow(checkpoints=True))
    clear_level(sim.world)
    sim.step()
    assert sim.level == 2


def test_a_blow_of_several_hits_is_one_event():
    world = empty_world()
    ogre = world.spawn(Health(5), Bounty(10))
    damage(world, ogre, hits=3)
    assert (world.get(ogre, Health).hits, world.events) == (2, [engine.Damaged(ogre)])
    damage(world, ogre, hits=2)
    assert (world.alive(ogre), world[engine.Score].points) == (False, 10)
    with pytest.raises(engine.PlayfieldError, match="from 1 up"):
        damage(world, ogre, hits=0)
