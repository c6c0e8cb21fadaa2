import gc
from dataclasses import dataclass

import pytest

from engine import Clock, Entity, Phase, Plugin, Position, Stage, World


@dataclass(frozen=True)
class Rang:
    bell: Entity = 0


@dataclass(frozen=True)
class Echoed:
    pass


@dataclass
class Brass:
    weight: int = 3


@pytest.fixture
def plugin():
    return Plugin("test")


def test_systems_run_by_phase_and_then_in_the_order_of_declaration(plugin):
    later, log = Plugin("later"), []
    plugin.system(Phase.MOVE)(lambda world: log.append("c"))
    plugin.system(Phase.INPUT)(lambda world: log.append("a"))
    later.system(Phase.MOVE)(lambda world: log.append("d"))
    later.system(Phase.INPUT)(lambda world: log.append("b"))
    World([plugin, later]).tick()
    assert log == list("abcd")


def test_a_system_runs_only_in_its_stages_and_on_its_beat(plugin):
    log = []
    plugin.system(Phase.THINK, every=3)(lambda world: log.append(("playing", world[Clock].tick)))
    plugin.system(Phase.THINK, during=Stage.DYING)(lambda world: log.append(("dying", world[Clock].tick)))
    world = World([plugin])
    for tick in range(1, 10):
        if tick == 8:
            world[Clock].enter(Stage.DYING)
        world.tick()
    assert log == [("playing", 3), ("playing", 6), ("dying", 8), ("dying", 9)]


def test_lambda_handlers_run_in_order_right_after_the_sender(plugin):
    log = []
    plugin.system(Phase.THINK)(lambda world: (world.send(Rang()), log.append("sender")))
    plugin.system(Phase.THINK)(lambda world: log.append("next system"))
    plugin.on(Rang)(lambda world, event: (world.send(Echoed()), log.append("first")))
    plugin.on(Echoed)(lambda world, event: log.append("echo"))
    plugin.on(Rang)(lambda world, event: log.append("second"))
    world = World([plugin])
    gc.collect()
    world.tick()
    assert log == ["sender", "first", "second", "echo", "next system"]
    assert world.events == [Rang(), Echoed()]


def test_a_system_can_deliver_between_its_steps(plugin):
    log = []
    plugin.system(Phase.MOVE)(lambda world: (world.send(Rang()), world.deliver(), log.append("second step")))
    plugin.on(Rang)(lambda world, event: log.append("handler"))
    World([plugin]).tick()
    assert log == ["handler", "second step"]


def test_a_handler_gets_only_entities_with_its_trait_even_if_an_earlier_one_despawned_them(plugin):
    weights = []
    plugin.on(Rang)(lambda world, event: world.despawn(event.bell))
    plugin.on(Rang, Brass)(lambda world, event: weights.append(world.get(event.bell, Brass).weight))
    world = World([plugin])
    brass = world.spawn(Brass())
    world.send(Rang(world.spawn()))
    world.send(Rang(brass))
    assert weights == [3]
    assert world.maybe(brass, Brass) is None


def test_a_fault_in_a_system_leaves_no_event_pending(plugin):
    heard = []
    plugin.system(Phase.THINK)(lambda world: (world.send(Rang()), 1 / 0))
    plugin.on(Rang)(lambda world, event: heard.append(event))
    world = World([plugin])
    with pytest.raises(ZeroDivisionError):
        world.tick()
    world.send(Rang(7))
    assert heard == [Rang(7)]


def rolls(name, seed, *neighbours):
    plugin, log = Plugin(name), []
    plugin.system(Phase.MOVE)(lambda world: log.append(world.random.between(0, 999)))
    world = World([*neighbours, plugin], seed=seed)
    for _ in range(5):
        world.tick()
    return log


def test_each_plugin_has_its_own_random_stream():
    gambler = Plugin("gambler")
    gambler.system(Phase.THINK)(lambda world: world.random.chance(0.5))
    assert rolls("bee", 1) == rolls("bee", 1, gambler)
    assert rolls("gambler", 1, gambler) == rolls("gambler", 1, Plugin("gambler"))
    assert rolls("bee", 1) != rolls("bee", 2)
    assert rolls("bee", 1) != rolls("ant", 1)


def test_a_restore_rewinds_the_dice():
    world = World(seed=3)
    world.random.chance(0.5)
    saved = world.snapshot()
    first = world.random.sample(range(100), 10)
    world.restore(saved)
    assert world.random.sample(range(100), 10) == first
    assert len(set(first)) == 10


def test_dice_are_even_and_include_both_ends():
    dice = World().random
    faces = [dice.between(1, 6) for _ in range(6000)]
    assert all(900 < faces.count(face) < 1100 for face in range(1, 7))
    assert 1400 < sum(dice.chance(0.25) for _ in range(6000)) < 1600


def test_a_system_sleeps_while_nothing_has_what_it_needs(plugin):
    ran = []
    plugin.system(Phase.THINK, every=2)(lambda world: world.spawn(Brass()))
    plugin.system(Phase.MOVE, needs=Brass)(lambda world: ran.append(world[Clock].tick))
    world = World([plugin])
    empty = world.snapshot()
    world.tick()
    world.tick()
    full = world.snapshot()
    world.despawn(world.first(Brass))
    world.tick()
    for saved in (full, empty):
        world.restore(saved)
        world.tick()
    assert ran == [2, 3]


def test_a_hook_rolls_its_own_plugins_dice():
    def rolls(*others):
        seen, spawner = [], Plugin("spawner")
        spawner.system(Phase.THINK)(lambda world: seen.append((world.spawn(Position()), world.random.between(0, 999))))
        world = World([spawner, *others])
        for _ in range(5):
            world.tick()
        return seen

    hooked = Plugin("hooked")
    hooked.on_change(Position)(lambda world, *_: world.random.between(0, 999))
    assert rolls(hooked) == rolls()


def test_a_system_first_needed_in_mid_tick_runs_in_its_turn_and_no_other_runs_twice():
    @dataclass
    class Newcomer:
        pass

    plugin, ran = Plugin("order"), []
    plugin.system(Phase.INPUT, needs=Newcomer)(lambda world: ran.append("early"))
    plugin.system(Phase.THINK)(lambda world: (world.spawn(Newcomer()), ran.append("spawner")))
    plugin.system(Phase.MOVE, needs=Newcomer)(lambda world: ran.append("late"))
    world = World([plugin])
    world.tick()
    world.tick()
    assert ran == ["spawner", "late", "early", "spawner", "late"]
