import gc
import pickle
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import dataclass, field, make_dataclass
from functools import partial

import pytest

from engine import Phase, PlayfieldError, Plugin, World


@dataclass(slots=True)
class A:
    n: float = 0


@dataclass(slots=True)
class B:
    items: list = field(default_factory=list)


@dataclass(slots=True)
class C:
    pass


def ids(world, *kinds, **options):
    return [entity for entity, _ in world.query(*kinds, **options)]


def test_a_prefab_is_copied_and_given_components_replace_its_own():
    plugin = Plugin("things")
    plugin.prefab("thing", A(1), B([1]))
    world = World([plugin])
    first, second = world.spawn("thing"), world.spawn("thing", A(2))
    world.get(first, B).items.append(2)
    assert [parts for _, parts in world.query(A, B)] == [(A(1), B([1, 2])), (A(2), B([1]))]
    assert first < second


def test_a_later_plugin_amends_or_replaces_a_prefab():
    base, amender, replacer = Plugin("base"), Plugin("amender"), Plugin("replacer")
    base.prefab("thing", A(1), B())
    amender.amend("thing", A(2), C())
    replacer.prefab("thing", C())
    amended, replaced = World([base, amender]), World([base, amender, replacer])
    assert amended.get(amended.spawn("thing"), A) == A(2)
    assert amended.count(A, B, C) == 1
    assert not replaced.has(replaced.spawn("thing"), A)


def test_two_entities_never_share_a_component():
    world, shared = World(), A(1)
    first, second = world.spawn(shared), world.spawn()
    world.add(second, shared)
    world.get(first, A).n = 5
    assert world.get(second, A) == shared == A(1)


def test_queries_come_in_spawn_order_whenever_a_component_was_added():
    world = World()
    old, new = world.spawn(B()), world.spawn(A(), B())
    assert ids(world, A, B) == [new]
    world.add(old, A())
    assert ids(world, A, B) == [old, new]


def test_a_query_can_leave_kinds_out():
    world = World()
    plain, marked = world.spawn(A()), world.spawn(A(), C())
    assert ids(world, A, without=(C,)) == [plain]
    world.remove(marked, C)
    assert ids(world, A, without=(C,)) == [plain, marked]


def test_a_three_component_query_works_whichever_kind_is_rarest():
    world = World()
    for parts in ([A()], [A()], [A(), B()], [B(), C()]):
        world.spawn(*parts)
    full = world.spawn(A(), B(), C())
    assert ids(world, A, B, C) == ids(world, C, A, B) == ids(world, B, C, A) == [full]


def test_a_loop_meets_neither_what_it_spawns_nor_what_it_despawns():
    world = World()
    first, second, third = (world.spawn(A()) for _ in range(3))
    met = []
    for entity, _ in world.query(A):
        met.append(entity)
        world.despawn(second)
        world.spawn(A())
    assert met == [first, third]


def test_despawning_is_safe_twice_and_across_ticks():
    plugin = Plugin("reaper")
    seen = []

    @plugin.system(Phase.THINK)
    def reap(world):
        world.despawn(victim)
        world.despawn(victim)
        world.add(victim, A())
        seen.append(ids(world, A))

    world = World([plugin])
    victim = world.spawn(A())
    world.tick()
    world.despawn(victim)
    world.tick()
    assert seen == [[], []]
    assert not world.alive(victim)


def test_a_spawn_leaves_the_queries_that_it_does_not_touch_alone():
    world = World()
    world.spawn(A())
    (row,) = world.query(A)
    world.despawn(world.spawn(B()))
    world.spawn(A())
    assert next(world.query(A)) is row


def test_interleaved_worlds_do_not_disturb_each_other():
    plugin = Plugin("counter")

    @plugin.system(Phase.THINK)
    def count(world):
        for _, (a,) in world.query(A):
            a.n += 1

    one, other = World([plugin]), World([plugin])
    mine, theirs = one.spawn(A(10)), other.spawn(A(20), B())
    for world in (one, other, one):
        world.tick()
    assert (one.get(mine, A), other.get(theirs, A)) == (A(12), A(21))
    assert not one.has(mine, B)


def test_a_dropped_world_frees_its_components_at_once():
    @dataclass
    class Cargo:
        weight: int = 1

    world = World()
    alive = [weakref.ref(world), weakref.ref(world.get(world.spawn(Cargo()), Cargo))]
    gc.disable()
    del world
    gc.enable()
    assert [each() for each in alive] == [None, None]


def test_a_restore_keeps_ids_and_order_and_can_be_repeated():
    world = World()
    entities = [world.spawn(A(n), B([n])) for n in range(200)]
    for entity in entities[:190]:
        world.despawn(entity)
    saved = world.snapshot()
    next_id = world.spawn(A())
    for _ in range(2):
        world.get(entities[-1], B).items.clear()
        world.restore(saved)
        assert ids(world, A) == entities[190:]
        assert world.get(entities[-1], B) == B([199])
        assert world.spawn(A()) == next_id


def checksum_of(*components):
    world = World()
    world.spawn(*components)
    return world.checksum()


def test_a_checksum_sees_state_and_not_its_spelling():
    assert checksum_of(A(80), B([{"x", "y"}, 0])) == checksum_of(B([{"y", "x"}, -0.0]), A(80.0))
    assert len({checksum_of(A(80)), checksum_of(A(80.000000001)), checksum_of(A(80), C())}) == 3


def test_a_resource_is_each_worlds_own_and_is_found_by_its_base_class():
    @dataclass
    class Special(A):
        pass

    plugin = Plugin("resources")
    plugin.resource(Special(1))
    one, other = World([plugin]), World([plugin])
    one[A].n = 2
    assert (one[Special].n, other[Special].n) == (2, 1)
    assert one.checksum() != other.checksum()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda world: world.spawn("thng"), "Did you mean 'thing'"),
        (lambda world: world.get(world.spawn(), A), "has no A"),
        (lambda world: world.get(99, A), "does not exist"),
        (lambda world: world.single(A, B), "No entity has both A and B"),
        (lambda world: world[A], "no A resource"),
        (lambda world: world.spawn(B([print])), "cannot be kept in a world"),
        (lambda world: world.spawn(A), "cannot be kept in a world"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    plugin = Plugin("things")
    plugin.prefab("thing")
    with pytest.raises(PlayfieldError, match=message):
        mistake(World([plugin]))


def test_a_resource_that_is_set_is_copied():
    world, mine = World(), A(1)
    world.set(mine)
    world[A].n = 2
    assert mine == A(1)


def test_a_base_class_finds_the_resource_that_was_set_last():
    @dataclass
    class Special(A):
        pass

    world = World()
    world.set(Special(1))
    assert world[A] == Special(1)
    world.set(Special(2))
    assert world[A] == Special(2)


@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize("slots", [False, True])
def test_a_copy_shares_no_list_whatever_the_fields_are_called(frozen, slots):
    kind = make_dataclass("Odd", ["old", "new", "clone", "kind"], frozen=frozen, slots=slots)
    world, given = World(), kind(1, [2], B([3]), None)
    kept = world.get(world.spawn(given), kind)
    given.new.clear()
    given.clone.items.clear()
    assert kept == kind(1, [2], B([3]), None)


def test_an_attribute_that_a_snapshot_would_lose_is_refused():
    @dataclass
    class Sly:
        def __post_init__(self):
            self.secret = 1

    with pytest.raises(PlayfieldError, match="not fields"):
        World().spawn(Sly())


@pytest.mark.parametrize("copy", [deepcopy, pickle.dumps])
def test_a_world_refuses_a_copy_that_would_share_its_components(copy):
    with pytest.raises(PlayfieldError, match="snapshot"):
        copy(World())


def test_worlds_in_different_threads_do_not_meet(request):
    request.addfinalizer(partial(sys.setswitchinterval, sys.getswitchinterval()))
    sys.setswitchinterval(1e-6)
    plugin = Plugin("counting")

    @plugin.system(Phase.THINK)
    def count(world):
        for entity in world.entities():
            world.get(entity, A).n += 1

    def play(first):
        world = World([plugin])
        for _ in range(150):
            world.spawn(A(first))
            world.tick()
        return world.checksum()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(8))) == list(map(play, range(8)))
