import pytest

from engine import (
    Bounty,
    Collided,
    Collider,
    Disc,
    GridCell,
    Heading,
    Lifetime,
    Plugin,
    Position,
    Static,
    Velocity,
    Wraps,
    award,
    take_step,
)

plugin = Plugin("touches")


@plugin.on(Collided, Wraps, Bounty)
def pay(world, touch):
    award(world, world.get(touch.second, Bounty).points)


def test_it_comes_in_at_the_opposite_edge(sandbox):
    sim = sandbox()
    at = sim.world.get(sim.world.spawn(Position(98, 1), Velocity(5, -3), Wraps()), Position)
    sim.step()
    assert at == Position(3, 98)


@pytest.mark.parametrize("bystanders", [0, 70])
@pytest.mark.parametrize("way", [Static(), Velocity()])
def test_it_collides_on_both_sides_of_the_edge_and_not_in_between(sandbox, way, bystanders):
    sim = sandbox(plugin)
    sim.world.spawn(Position(90, 50), Velocity(20, 0), Collider(2, 2), Wraps())
    for x, points in [(95, 1), (5, 10), (50, 100)]:
        sim.world.spawn(Position(x, 50), Collider(2, 2), Bounty(points), way)
    for number in range(bystanders):
        sim.world.spawn(Position(10 + number, 10), Collider(0.5, 1), Wraps(), Bounty(1000))
    sim.step()
    assert sim.score == 11


def test_what_lies_across_a_corner_shows_and_collides_in_all_four(sandbox):
    sim = sandbox(plugin)
    sim.world.spawn(Position(2, 3), Collider.circle(10), Disc(10), Wraps())
    sim.world.spawn(Position(98, 98), Collider(1, 1), Bounty(1), Static())
    sim.step()
    assert (sim.score, {(each.x, each.y) for each in sim.frame().figures}) == (
        1,
        {(2, 3), (102, 3), (2, 103), (102, 103)},
    )


def test_a_step_wraps_too(sandbox):
    world = sandbox().world
    entity = world.spawn(GridCell(0, 4), Wraps())
    assert take_step(world, entity, Heading.LEFT)
    assert world.get(entity, GridCell) == GridCell(9, 4)


def test_a_lifetime_counts_ticks_of_play(sandbox):
    sim = sandbox()
    entity = sim.world.spawn(Lifetime(3))
    assert [sim.step() or sim.world.alive(entity) for _ in range(4)] == [True, True, False, False]
