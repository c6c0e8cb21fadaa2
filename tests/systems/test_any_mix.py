"""Whatever engine components a thing has, and whatever other plugins there are, a game repeats and stays whole."""

import copy
from dataclasses import dataclass

from hypothesis import given, settings
from hypothesis import strategies as st

from engine import (
    Animated,
    Area,
    Body,
    Bounced,
    Bouncy,
    Bounty,
    Box,
    Collided,
    Collider,
    Disc,
    Fleeting,
    Grid,
    GridAligned,
    GridCell,
    Heading,
    Health,
    Held,
    Lasts,
    Lifetime,
    Line,
    OnScreen,
    Phase,
    PlayfieldError,
    Plugin,
    Position,
    Solid,
    Sprite,
    Static,
    Text,
    Velocity,
    Walker,
    World,
    Wraps,
    damage,
    found_at,
    overlapping,
)

seeds, cells = st.integers(0, 10**6), st.tuples(st.integers(3, 13), st.integers(3, 13))


@dataclass
class Ours:
    luck: int = 0


@dataclass
class Theirs:
    pass


def any_part(dice):
    return dice.choice(
        [
            *[Position(dice.uniform(0, 40), dice.uniform(0, 40)), GridCell(dice.between(0, 5), dice.between(0, 5))] * 3,
            *[Velocity(dice.uniform(-5, 5), dice.choice([0, dice.uniform(-5, 5)]))] * 3,
            *[Collider(dice.uniform(0, 12), dice.uniform(0, 12)), Collider.circle(dice.uniform(0, 6))] * 2,
            *[Area(dice.between(1, 3), dice.between(1, 3)), Static(), Held(), GridAligned(), Fleeting(), Lasts.GAME],
            *[Bouncy(tuple(dice.sample(Heading, dice.between(0, 1)))), Solid(dice.chance(0.2)), Health(3), Bounty(5)],
            *[Sprite("dot", angle=dice.uniform(0, 360)), Animated(dice.uniform(1, 5), dice.chance(0.5))],
            *[
                Body(dice.uniform(-0.2, 0.5)),
                Walker(dice.uniform(0, 9), turn=dice.choice(Heading)),
                Wraps(),
                OnScreen(),
            ],
            *[Lifetime(dice.between(1, 30)), Text("Hi"), Box(3, 4), Disc(2.5), Line(4, -3)],
        ]
    )


REFUSALS = ("A Solid needs a Collider", "cannot be both", "needs a Position", "first.", "are fixed")


def meddle(world):
    """Does one thing that a creator's system might."""
    dice = world.random
    entity = dice.choice([each for each, _ in world.query(Ours)] or [None])
    try:
        match dice.between(0, 5) if entity else 0:
            case 0 | 1:
                world.spawn(Ours(), *(any_part(dice) for _ in range(dice.between(0, 7))))
            case 2:
                world.add(entity, any_part(dice), any_part(dice))
            case 3:
                world.remove(entity, type(any_part(dice)))
            case 4 if at := world.maybe(entity, Position):
                at.x += dice.uniform(-9, 9)
            case 5 if cell := world.maybe(entity, GridCell):
                cell.row = dice.between(0, 5)
    except PlayfieldError as error:
        if not any(refusal in str(error) for refusal in REFUSALS):
            raise


def meddler(log):
    plugin = Plugin("meddler")
    plugin.sprite("dot", glyph=".", colour="red", pixels="##\n##")
    for phase in (Phase.THINK, Phase.JUDGE):
        plugin.system(phase)(meddle)
    plugin.on(Bounced, Ours)(lambda world, _: log.append("bounced"))

    @plugin.on(Collided, Ours, Ours)
    def jostle(world, touch):
        world.get(touch.first, Ours).luck += world.random.between(0, 9)
        log.append([world.get(each, Ours).luck for each in (touch.first, touch.second)])
        if world.random.chance(0.1):
            damage(world, touch.second)

    return plugin


def view_of(world):
    """What the meddler's things are and where each query finds them, without their ids."""
    ours = [entity for entity, _ in world.query(Ours)]
    return [
        [sorted(map(repr, world.components(entity))) for entity in ours],
        [list(map(ours.index, found_at(world, GridCell(n, n), Ours))) for n in range(6)],
        [list(map(ours.index, overlapping(world, Position(n, n), Collider(9, 9), Ours))) for n in range(0, 40, 8)],
    ]


@settings(max_examples=40)
@given(seed=seeds, cell=cells)
def test_any_mix_can_be_drawn_and_keeps_its_cell_and_position_in_step(sandbox, seed, cell):
    sim = sandbox(meddler([]), grid=(grid := Grid(6, 6, *cell)))
    sim.world.reseed(seed)
    for _ in range(50):
        sim.step()
        drawn = {figure.entity for figure in sim.frame().figures}
        assert drawn >= {entity for entity, _ in sim.world.query(Sprite, Position, without=(Area,))}
        for entity, (place,) in sim.world.query(GridCell):
            assert grid.cell_at(sim.world.get(entity, Position)) == place
            assert entity in found_at(sim.world, place, Ours)


@settings(max_examples=40)
@given(seed=seeds, cell=cells, before=st.integers(0, 40), detour=st.integers(0, 30))
def test_a_restored_game_and_a_copy_play_on_as_an_unbroken_one_does(sandbox, seed, cell, before, detour):
    plugin = meddler([])
    unbroken, restored = (sandbox(plugin, grid=Grid(6, 6, *cell)) for _ in range(2))
    for sim in (unbroken, restored):
        sim.world.reseed(seed)
        sim.step(ticks=before)
    saved, twin = restored.snapshot(), copy.deepcopy(restored)
    restored.world.reseed(seed + 1)
    restored.step(ticks=detour)
    restored.restore(saved)
    for _ in range(20):
        for sim in (unbroken, restored, twin):
            sim.step()
        assert view_of(unbroken.world) == view_of(restored.world) == view_of(twin.world)
        assert list(unbroken.frame().figures) == list(restored.frame().figures) == list(twin.frame().figures)
    assert unbroken.checksum() == restored.checksum() == twin.checksum()


def bystander(seed):
    """Listens to everything, rolls dice at every chance, and has things of its own that stop nothing."""
    plugin, dice = Plugin("bystander"), World(seed=seed).random
    for traits in dice.sample([(), (Ours,), (Ours, Ours), (Theirs, Ours), (Collider, Ours), (Theirs, Theirs)], 3):
        plugin.on(Collided, *traits)(lambda world, _: world.random.chance(0.5))
    plugin.on(Bounced)(lambda world, _: world.random.chance(0.5))
    plugin.on_change(Ours, Position, Collider)(lambda world, *_: world.random.chance(0.5))

    @plugin.system(dice.choice(Phase))
    def drift(world):
        at = Position(world.random.uniform(0, 40), world.random.uniform(0, 40))
        world.spawn(Theirs(), at, Velocity(3, 1), Collider(5, 5), Fleeting())

    return plugin


@settings(max_examples=40)
@given(seed=seeds, cell=cells, first=st.booleans())
def test_an_unrelated_plugin_changes_nothing_for_another(sandbox, seed, cell, first):
    alone_heard, heard = [], []
    plugins = [bystander(seed), meddler(heard)]
    alone = sandbox(meddler(alone_heard), grid=Grid(6, 6, *cell))
    together = sandbox(*(plugins if first else reversed(plugins)), grid=Grid(6, 6, *cell))
    for sim in (alone, together):
        sim.world.reseed(seed)
        sim.step(ticks=50)
    assert (view_of(together.world), heard) == (view_of(alone.world), alone_heard)


@settings(max_examples=25)
@given(seed=seeds, trips=st.lists(st.tuples(st.integers(0, 30), st.integers(0, 6)), min_size=3, max_size=12))
def test_a_game_that_goes_back_and_forth_is_the_same_as_an_unbroken_one(sandbox, seed, trips):
    """Each trip restores some earlier snapshot, and plays on from it."""

    def started():
        (sim := sandbox(meddler([]))).world.reseed(seed)
        sim.step(ticks=10)
        return sim

    sim = started()
    saved = [sim.snapshot()]
    for choice, ticks in trips:
        sim.restore(saved[choice % len(saved)])
        sim.step(ticks=ticks)
        saved.append(sim.snapshot())
        (unbroken := started()).step(ticks=sim.tick - 10)
        assert (sim.checksum(), view_of(sim.world)) == (unbroken.checksum(), view_of(unbroken.world))
