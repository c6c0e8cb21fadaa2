from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import (
    Animated,
    Area,
    Collider,
    Fleeting,
    Grid,
    GridAligned,
    GridCell,
    Heading,
    Held,
    Phase,
    PlayfieldError,
    Plugin,
    Position,
    Sprite,
    Static,
    Velocity,
    found_at,
    is_open,
    open_cells,
    slide,
    take_step,
)


@dataclass
class Wall:
    pass


@settings(max_examples=150)
@given(
    cell=st.tuples(st.integers(1, 17), st.integers(1, 17)),
    speed=st.integers(1, 400).map(lambda hundredths: hundredths / 100),
    heading=st.sampled_from(list(Heading)),
)
def test_a_grid_aligned_thing_stops_on_each_centre_at_any_speed_and_cell_size(sandbox, cell, speed, heading):
    sim, start = sandbox(grid=(grid := Grid(20, 20, *cell))), GridCell(9, 7)
    entity = sim.world.spawn(grid.centre(start), Velocity(heading.dx * speed, heading.dy * speed), GridAligned())
    ticks_per_cell = -(-cell[heading.dx == 0] * 100 // round(speed * 100))
    for steps in range(1, 4):
        sim.step(ticks=ticks_per_cell)
        assert sim.world.get(entity, Position) == grid.centre(start.ahead(heading, steps))


@settings(max_examples=60)
@given(cell=st.integers(3, 13), size=st.integers(1, 100).map(lambda part: part / 100), up=st.sampled_from([0.3, 1, 7]))
def test_a_box_of_any_size_slides_along_a_ceiling_of_tiles(sandbox, cell, size, up):
    world, box = sandbox(grid=Grid(60, 5, cell, cell)).world, Collider(size * cell, size * cell)
    for col in range(60):
        world.spawn(GridCell(col, 0), Collider(cell, cell), Wall(), Static())
    at = Position(24, 1.5 * cell)
    for _ in range(100):
        dx, dy = slide(world, at, box, 1, -up, Wall)
        at = Position(at.x + dx, at.y + dy)
    assert (at.x, at.y) == (124, pytest.approx(cell + box.height / 2))


@pytest.mark.parametrize("extra", [(), (Velocity(),)], ids=["on the grid", "free"])
def test_a_write_to_either_the_position_or_the_cell_moves_both(sandbox, extra):
    sim = sandbox()
    entity = sim.world.spawn(GridCell(2, 3), Wall(), *extra)
    sim.world.get(entity, Position).x += 11
    sim.step()
    assert (sim.world.get(entity, Position), sim.world.get(entity, GridCell)) == (Position(36, 35), GridCell(3, 3))
    sim.world.get(entity, GridCell).col = 9
    assert found_at(sim.world, GridCell(9, 3), Wall) == [entity]
    sim.step()
    assert (sim.world.get(entity, Position), sim.world.get(entity, GridCell)) == (Position(95, 35), GridCell(9, 3))


def test_a_cell_refuses_a_fraction(sandbox):
    world = sandbox().world
    with pytest.raises(PlayfieldError, match=r"GridCell\.col must be a whole number"):
        world.get(world.spawn(GridCell(2, 3)), GridCell).col = 2.5


@pytest.mark.parametrize("anchor", [Held(), Static()])
@pytest.mark.parametrize("extra", [(), (GridAligned(),)])
def test_what_is_held_or_static_stays(sandbox, anchor, extra):
    sim = sandbox()
    entity = sim.world.spawn(Position(15, 15), Velocity(1, 0), anchor, *extra)
    sim.step(ticks=3)
    assert sim.world.get(entity, Position) == Position(15, 15)


def test_a_fleeting_thing_that_a_system_moves_comes_in_and_goes(sandbox):
    plugin = Plugin("wind")

    @plugin.system(Phase.MOVE)
    def blow(world):
        for _, (_, at) in world.query(Fleeting, Position):
            at.x += 10

    sim = sandbox(plugin)
    leaf = sim.world.spawn(Position(-35, 50), Fleeting())
    sim.step(ticks=13)
    assert sim.world.alive(leaf)
    sim.step()
    assert not sim.world.alive(leaf)


@pytest.mark.parametrize("born", range(5, 10))
@pytest.mark.parametrize("phase", list(Phase))
def test_an_animation_shows_its_first_frame_for_the_full_time_whenever_it_starts(sandbox, born, phase):
    plugin = Plugin("spawner")
    plugin.system(phase, every=born)(lambda world: world.spawn(Sprite("any"), Animated(4)))
    sim, frames = sandbox(plugin), []
    sim.step(ticks=born - 1)
    for _ in range(9):
        sim.step()
        frames.append(sim.world.single(Animated, Sprite).frame)
    assert frames == [0, 0, 0, 0, 1, 1, 1, 1, 2]


def test_a_step_is_stopped_by_the_edge_and_by_the_traits_named(sandbox):
    world = sandbox(grid=Grid(3, 1, 7, 7)).world
    walker, _ = world.spawn(GridCell(0, 0)), world.spawn(GridCell(2, 0), Wall(), Static())
    moves = [take_step(world, walker, heading, Wall) for heading in (Heading.UP, Heading.RIGHT, Heading.RIGHT)]
    assert (moves, world.get(walker, GridCell)) == ([False, True, False], GridCell(1, 0))
    assert open_cells(world, Wall) == [GridCell(0, 0), GridCell(1, 0)]
    assert is_open(world, GridCell(2, 0))


def test_a_long_thing_steps_as_a_whole_and_is_not_in_its_own_way(sandbox):
    world = sandbox(grid=Grid(6, 2, 7, 7)).world
    log, _ = world.spawn(GridCell(0, 0), Area(3, 1), Wall()), world.spawn(GridCell(4, 0), Wall())
    ways = [Heading.RIGHT, Heading.RIGHT, Heading.DOWN, Heading.RIGHT, Heading.RIGHT, Heading.RIGHT]
    assert [take_step(world, log, way, Wall) for way in ways] == [True, False, True, True, True, False]
