"""What a world keeps, and what it refuses to."""

import copy
import subprocess
import sys
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from math import nan

import esper
import pytest

import engine
from engine import Heading, LifeStarted, Phase, Player, PlayfieldError, Plugin, Position, World
from engine.testing import check_determinism


@dataclass
class Trail:
    cells: set[tuple[int, int]] = field(default_factory=set)
    visited: list[tuple[int, int]] = field(default_factory=list)


@dataclass
class Box:
    held: object = None


@pytest.mark.parametrize("fresh", [False, True], ids=["changed in place", "assigned anew"])
def test_a_loop_over_a_set_goes_the_same_way_in_a_copy(sandbox, fresh):
    plugin = Plugin("trail")
    plugin.on(LifeStarted)(lambda world, _: world.spawn(Trail()))

    @plugin.system(Phase.THINK)
    def wander(world):
        for _, (trail,) in world.query(Trail):
            trail.visited = list(trail.cells)
            cells = set(trail.cells) if fresh else trail.cells
            cells.update((world.random.between(0, 30), world.random.between(0, 30)) for _ in range(40))
            cells.difference_update(sorted(cells)[:-6])
            trail.cells = cells

    sim = sandbox(plugin)
    sim.step(ticks=5)
    twin = copy.deepcopy(sim)
    for _ in range(5):
        sim.step(), twin.step()
        assert twin.checksum() == sim.checksum()


def test_a_kept_set_serves_as_a_set():
    world = World()
    cells = world.get(world.spawn(Trail({(2, 1), (1, 2)})), Trail).cells
    cells |= {(0, 5)}
    assert isinstance(cells, set)
    assert cells == {(0, 5), (1, 2), (2, 1)} == cells.copy()
    assert {(0, 5), (9, 9)} - cells == {(9, 9)}
    free = same = {(0, 5), (7, 7)}
    free -= cells
    assert same == {(7, 7)}
    assert set.intersection(cells, {(1, 2)}) == {(1, 2)}
    assert list(cells.union([(1, 1)]) - {(2, 1)}) == [(0, 5), (1, 1), (1, 2)]


def test_a_set_of_the_engines_enums_has_one_order_in_every_process(no_display):
    code = "from engine import *; print([list(set(kind)) for kind in (Heading, Stage, Lasts, Phase, Layer)])"
    runs = [
        subprocess.check_output([sys.executable, "-c", code], env=no_display | {"PYTHONHASHSEED": n}) for n in "123"
    ]
    assert len(set(runs)) == 1


@pytest.mark.parametrize(
    "value", [deque([[1]], 3), defaultdict(list, a=[1]), Counter("aab"), b"x", range(3), frozenset({Heading.UP})]
)
def test_ordinary_containers_are_kept_whole(value):
    world = World()
    box = world.spawn(Box())
    world.get(box, Box).held = value
    saved = world.snapshot()
    world.get(box, Box).held = None
    world.restore(saved)
    assert repr(world.get(box, Box).held) == repr(value)


def test_what_cannot_be_kept_is_named_with_its_field():
    world = World()
    world.set(Box())
    world[Box].held = [Trail(visited=[print])]
    with pytest.raises(PlayfieldError, match=r"Box\.held\.visited holds a builtin_function"):
        world.snapshot()


def test_a_subclass_whose_field_a_snapshot_would_lose_is_refused():
    class Place(Position):
        height: float = 0

    with pytest.raises(PlayfieldError, match=r"height.*put @dataclass on Place"):
        World().spawn(Place())


def test_the_check_names_an_object_that_two_entities_share():
    mod = Plugin("follower")

    @mod.system(Phase.THINK, every=5)
    def follow(world):
        world.get(world.spawn(Box()), Box).held = world.single(Player, Position)

    with pytest.raises(PlayfieldError, match=r"one Position is shared by the Position of entity .* and the Box of"):
        check_determinism("centipede", ticks=10, mods=[mod])


def test_the_check_passes_a_nan_and_a_class_without_equality():
    @dataclass(eq=False)
    class Odd:
        value: float

    mod = Plugin("odd")
    mod.system(Phase.THINK)(lambda world: world.spawn(Odd(1), Box(nan * world.random.between(1, 2))))
    assert check_determinism("snake", ticks=10, mods=[mod]) is None


def test_a_snapshot_of_another_game_is_refused_and_changes_nothing():
    maze = engine.start("maze", seed=0)
    before = maze.checksum()
    with pytest.raises(PlayfieldError, match="snapshot of centipede arcade, so maze"):
        maze.restore(engine.start("centipede").snapshot())
    assert maze.checksum() == before


@pytest.mark.parametrize("choice", [{"difficulty": "hard"}, {"settings": {"speed": 3}}, {"mods": [Plugin("any")]}])
def test_a_snapshot_is_refused_by_a_game_whose_later_levels_would_differ(choice):
    with pytest.raises(PlayfieldError, match="snapshot of centipede classic with"):
        engine.start("centipede", "classic").restore(engine.start("centipede", "classic", **choice).snapshot())


def test_a_restore_touches_only_what_differs():
    world = World()
    still, moved = world.spawn(Position(1, 1)), world.spawn(Position(2, 2))
    saved, kept = world.snapshot(), world.get(still, Position)
    world.get(moved, Position).x = 9
    world.restore(saved)
    assert world.get(still, Position) is kept
    assert [at for _, (at,) in world.query(Position)] == [Position(1, 1), Position(2, 2)]


def test_a_programs_own_esper_world_is_untouched(request):
    esper.switch_world("host")
    request.addfinalizer(lambda: (esper.switch_world("default"), esper.delete_world("host")))
    own, seen = esper.create_entity(Box("mine")), []
    mod = Plugin("host")
    mod.system(Phase.THINK)(lambda world: seen.append(esper.get_component(Box)))
    engine.start("snake", mods=[mod]).step()
    assert (esper.current_world, esper.get_component(Position)) == ("host", [])
    assert seen == [esper.get_component(Box)] == [[(own, Box("mine"))]]


@dataclass
class Moss:
    depth: int = 0
    spores: list = None


@pytest.mark.parametrize(
    "change",
    [
        lambda world, tile: setattr(world.get(tile, Moss), "depth", 1),
        lambda world, tile: world.get(300, Moss).spores.append(1),
        lambda world, tile: world.add(tile, engine.Position(5, 5)),
        lambda world, tile: world.remove(tile, Moss),
        lambda world, tile: world.despawn(tile),
        lambda world, tile: world.spawn(engine.Static()),
    ],
)
def test_snapshots_skip_scenery_and_still_see_every_change_to_it(sandbox, change):
    world = sandbox().world
    for number in range(300):
        world.spawn(engine.Position(), engine.Static(), Moss(spores=[] if number == 299 else None))
    before, old = world.snapshot(), world.checksum()
    assert world.snapshot().entities.restless == 1
    change(world, 150)
    after, new = world.snapshot(), world.checksum()
    for snapshot, checksum in [(before, old), (after, new), (before, old)]:
        world.restore(snapshot)
        assert (world.checksum(), world.snapshot(), old != new) == (checksum, snapshot, True)


def test_a_world_that_only_restores_does_not_visit_its_scenery_or_its_dead_again():
    confirmed, guess = engine.start("centipede", seed=1), engine.start("centipede", seed=1)
    for _ in range(200):
        confirmed.autoplay(5)
        guess.restore(confirmed.snapshot())
        assert guess.checksum() == confirmed.checksum()
        guess.autoplay(6)
    guess.restore(saved := confirmed.snapshot())
    assert len(guess.world._copies._restless) == saved.entities.restless < len(saved.entities) / 2


def test_a_frame_names_a_bad_level():
    sim = engine.start("snake")
    sim.world[engine.Progress].level = "2"
    with pytest.raises(PlayfieldError, match=r"Progress\.level must be a whole number"):
        sim.frame()
