from copy import copy, deepcopy
from dataclasses import dataclass, replace

import pytest

from engine import (
    Animated,
    Area,
    Collider,
    Fleeting,
    GridAligned,
    GridCell,
    Heading,
    PlayfieldError,
    Position,
    Sprite,
    Static,
    Velocity,
    found_at,
)


@dataclass
class Rock:
    pass


def test_what_moves_freely_owns_its_position_and_its_cell_follows(sandbox):
    sim = sandbox()
    thing = sim.world.spawn(GridCell(1, 1), Velocity(3, -1))
    sim.step(ticks=2)
    assert sim.world.get(thing, Position) == Position(21, 13)
    assert sim.world.get(thing, GridCell) == GridCell(2, 1)


def test_what_lives_on_the_grid_owns_its_cell_and_its_position_follows(sandbox):
    sim = sandbox()
    thing = sim.world.spawn(GridCell(1, 1))
    assert sim.world.get(thing, Position) == Position(15, 15)
    sim.world.get(thing, GridCell).col = 4
    sim.step()
    assert sim.world.get(thing, Position) == Position(45, 15)


def test_a_grid_dweller_that_is_given_a_position_lands_in_that_cell(sandbox):
    world = sandbox().world
    thing = world.spawn(GridCell())
    world.add(thing, Position(31, 79))
    assert (world.get(thing, GridCell), world.get(thing, Position)) == (GridCell(3, 7), Position(35, 75))


def test_a_grid_aligned_thing_lands_on_every_centre(sandbox):
    sim = sandbox()
    thing = sim.world.spawn(GridCell(0, 0), Velocity(4, 0), GridAligned())
    xs = [sim.step() or sim.world.get(thing, Position).x for _ in range(6)]
    assert xs == [9, 13, 15, 19, 23, 25]


def test_headings_turn_as_seen_on_the_screen():
    assert (Heading.UP.turned_left, Heading.UP.turned_right) == (Heading.LEFT, Heading.RIGHT)
    assert GridCell(2, 2).ahead(Heading.UP.back, 3) == GridCell(2, 5)


def test_a_fleeting_thing_may_come_in_and_goes_once_it_is_wholly_out(sandbox):
    sim = sandbox()
    thing = sim.world.spawn(Position(-20, 50), Velocity(5, 0), Collider(10, 10), Fleeting())
    sim.step(ticks=24)
    assert sim.world.alive(thing)
    sim.step()
    assert not sim.world.alive(thing)


@pytest.mark.parametrize("restored", [False, True])
@pytest.mark.parametrize(("kind", "field"), [(Position, "x"), (GridCell, "col"), (Collider, "width")])
def test_assigning_to_a_static_thing_fails_loudly(sandbox, kind, field, restored):
    sim = sandbox()
    rock = sim.world.spawn(GridCell(1, 1), Collider(10, 10), Static())
    if restored:
        sim.restore(sim.snapshot())
    with pytest.raises(PlayfieldError, match=r"Use world\.add"):
        setattr(sim.world.get(rock, kind), field, 5)


def test_a_static_thing_moves_through_the_world_and_is_found_there(sandbox):
    world = sandbox().world
    rock = world.spawn(Rock(), GridCell(1, 1), Static())
    assert found_at(world, GridCell(1, 1), Rock) == [rock]
    world.add(rock, replace(world.get(rock, GridCell), col=2))
    assert (found_at(world, GridCell(1, 1), Rock), found_at(world, GridCell(2, 1), Rock)) == ([], [rock])
    assert world.get(rock, Position) == Position(25, 15)
    world.remove(rock, Static)
    world.get(rock, GridCell).row = 5
    assert found_at(world, GridCell(2, 5), Rock) == [rock]


@pytest.mark.parametrize("static", [[], [Static()]])
def test_an_area_is_found_in_each_of_its_cells(sandbox, static):
    world = sandbox().world
    world.spawn(Rock(), GridCell(1, 1), Area(2, 1), *static)
    assert [bool(found_at(world, GridCell(col, 1), Rock)) for col in range(4)] == [False, True, True, False]


def test_an_animated_sprite_moves_on_a_frame_at_its_own_pace(sandbox):
    sim = sandbox()
    thing = sim.world.spawn(Sprite("any"), Animated(4))
    sim.step(ticks=9)
    assert sim.world.get(thing, Sprite).frame == 2


@pytest.mark.parametrize("duplicate", [copy, deepcopy, replace])
def test_a_copy_of_a_static_things_cell_is_free_to_change(sandbox, duplicate):
    world = sandbox().world
    cell = duplicate(world.get(world.spawn(GridCell(1, 1), Static()), GridCell))
    cell.col = 2
    assert cell == GridCell(2, 1)
