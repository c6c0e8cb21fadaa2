from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import (
    Area,
    Arrived,
    Collider,
    Grid,
    GridCell,
    Heading,
    PlayfieldError,
    Plugin,
    Position,
    Solid,
    Static,
    Walker,
    Wraps,
    path,
)

MAZE = ["#####", "....#", "#.#.#", "#...#", "#####"]


@pytest.fixture(scope="module")
def maze(sandbox):
    def start(*plugins, rows=MAZE):
        sim = sandbox(*plugins, grid=Grid(len(rows[0]), len(rows), 10, 10))
        for row, line in enumerate(rows):
            for col in (col for col, mark in enumerate(line) if mark == "#"):
                sim.world.spawn(GridCell(col, row), Solid(), Static())
        return sim

    return start


def walker(sim, col, row, *more):
    entity = sim.world.spawn(GridCell(col, row), *more)
    return sim.world.get(entity, Position), sim.world.get(entity, Walker)


def test_a_turn_waits_for_its_corner_and_loses_no_speed_there(maze):
    sim = maze()
    at, walking = walker(sim, 1, 1, Walker(3, Heading.RIGHT))
    sim.step()
    walking.turn = Heading.DOWN
    sim.step(ticks=5)
    assert (at, walking.turn) == (Position(33, 15), Heading.DOWN)
    sim.step()
    assert (at.x, at.y, walking.heading, walking.turn) == (35, pytest.approx(16), Heading.DOWN, None)
    sim.step(ticks=30)
    assert at == Position(35, 35)


def test_it_turns_back_at_once(maze):
    sim = maze()
    at, walking = walker(sim, 1, 1, Walker(3, Heading.RIGHT))
    sim.step()
    walking.turn = Heading.LEFT
    sim.step(ticks=2)
    assert at == Position(12, 15)


def test_it_stops_at_the_edge_unless_it_wraps(maze):
    sim = maze(rows=["..."])
    stays, wraps = walker(sim, 0, 0, Walker(4, Heading.LEFT))[0], walker(sim, 0, 0, Walker(4, Heading.LEFT), Wraps())[0]
    sim.step(ticks=4)
    assert (stays.x, wraps.x) == (5, pytest.approx(19))


@pytest.mark.parametrize("speed", [0.3, 1, 7.7, 25])
def test_a_handler_steers_it_along_a_path_at_any_speed(maze, speed):
    plugin, visited = Plugin("hunt"), []

    @plugin.on(Arrived, Walker)
    def hunt(world, arrived):
        cell = world.get(arrived.entity, GridCell)
        if way := path(world, cell, (3, 3), Solid):
            visited.append(cell.pair)
            world.get(arrived.entity, Walker).turn = Heading((way[0][0] - cell.col, way[0][1] - cell.row))

    sim = maze(plugin)
    at, _ = walker(sim, 0, 1, Walker(speed))
    sim.step(ticks=int(50 / speed) + 1)
    assert (at, visited) == (Position(35, 35), [(0, 1), (1, 1), (2, 1), (3, 1), (3, 2)])


def test_a_path_leaves_out_its_start_and_is_none_where_there_is_no_way(maze):
    world = maze(rows=[".#.", ".#.", "...", "###", "..."]).world
    assert path(world, (0, 0), GridCell(2, 1), Solid) == [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1)]
    assert path(world, (0, 0), (2, 0), Solid, wrap=True) == [(2, 0)]
    assert [path(world, (0, 0), goal, Solid) for goal in [(0, 0), (0, 4), (1, 0), (9, 9)]] == [[], None, None, None]
    door = world.spawn(GridCell(0, 2), Area(2, 1), Solid())
    assert path(world, (0, 0), (2, 0), Solid) is None
    world.despawn(door)
    assert len(path(world, (0, 0), (2, 0), Solid)) == 6


@given(st.lists(st.text("..#", min_size=6, max_size=6), min_size=5, max_size=5))
def test_a_path_is_as_short_as_a_flood_says(maze, rows):
    way = path(maze(rows=rows).world, (0, 0), (5, 4), Solid)
    free = {(col, row) for row, line in enumerate(rows) for col, mark in enumerate(line) if mark == "."}
    flooded, steps = {(0, 0)}, 0
    while (5, 4) not in flooded and steps < 30:
        flooded, steps = flooded | {(c + way.dx, r + way.dy) for c, r in flooded for way in Heading} & free, steps + 1
    assert (way and len(way)) == (steps if steps < 30 else None)
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 and b in free for a, b in pairwise([(0, 0), *(way or [])]))


def test_a_turn_that_is_not_a_heading_is_named(maze):
    sim = maze()
    walker(sim, 1, 1, Walker())[1].turn = "left"
    with pytest.raises(PlayfieldError, match=r"Walker\.turn must be a Heading"):
        sim.step()


def test_it_goes_by_a_solids_collider_and_a_path_goes_round_a_large_one(maze):
    sim = maze(rows=["....."] * 5)
    wall = sim.world.spawn(Position(25, 20), Collider(10, 40), Solid())
    at, _ = walker(sim, 0, 0, Walker(2, Heading.RIGHT))
    sim.step(ticks=20)
    assert (at.x, len(path(sim.world, (1, 0), (3, 0), Solid))) == (15, 10)
    sim.world.remove(wall, Collider)
    sim.step(ticks=20)
    assert at.x == 45
