import pytest

import engine
from engine import path
from games.snake import Wall
from tests.games.listening import heard
from tests.games.snake.scenes import lawn, quick

SEEDS = range(12)


def test_every_second_apple_leaves_a_wall():
    sim, walls = quick("walls", lawn("o>aaaaaa" + "." * 4, 6)), []
    for _ in range(6):
        sounds = heard(sim, "right")
        walls.append((len(sim.find("wall")), "wall" in sounds))
    assert walls == [(0, False), (1, True), (1, False), (2, True), (2, False), (3, True)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wall_never_comes_just_ahead_of_the_head(seed):
    sim = quick("walls", ">aa...\n......", seed)
    sim.step("right", ticks=2)
    (wall,) = sim.cells("wall")
    assert wall not in [(3, 0), (4, 0), (5, 0)]


@pytest.mark.parametrize("seed", SEEDS)
def test_or_in_the_way_of_a_turn_that_is_queued(seed):
    sim = quick("walls", ">a.\n.a.\n...", seed)
    sim.step("right")
    sim.step("down", "left")
    (wall,) = sim.cells("wall")
    assert wall not in [(1, 2), (0, 1)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wall_never_shuts_off_a_part_of_the_board(seed):
    sim = quick("walls", "o>aa.\n####.\n.....\n.####", seed)
    sim.step("right", ticks=2)
    assert sim.text().count("#") in (8, 9)
    assert all(path(sim.world, (3, 0), (col, row), Wall) is not None for col, row in open_ground(sim))


def open_ground(sim):
    return [cell.pair for cell in engine.open_cells(sim.world, Wall)]


@pytest.mark.parametrize("wrap", [False, True])
def test_a_long_game_keeps_the_board_whole_and_its_walls_clear_of_the_head(wrap):
    sim, known = engine.start("snake", "walls", seed=3, settings={"ticks_per_move": 1, "growth": 0, "wrap": wrap}), []
    while len(known) < 20:
        sim.autoplay()
        for col, row in sim.cells("wall")[len(known) :]:
            known.append((col, row))
            ((head_col, head_row),) = sim.cells("head")
            assert abs(col - head_col) + abs(row - head_row) > 3
        assert (sim.status, sim.tick < 2000) == ("playing", True)
    ground = set(open_ground(sim))
    assert all(path(sim.world, min(ground), cell, Wall, wrap=wrap) is not None for cell in ground)
    for col, row in ground:
        beside = [(col + way.dx, row + way.dy) for way in engine.Heading]
        assert sum(((x % 20, y % 15) if wrap else (x, y)) in ground for x, y in beside) > 1, "a dead end"


def test_a_wall_that_an_apple_left_is_deadly():
    sim = quick("walls", lawn("o>aa" + "." * 6, 6))
    sim.step("right", ticks=2)
    sim.world.add(sim.find("wall")[0], engine.GridCell(4, 0))
    sim.step()
    assert "You hit a wall." in sim.frame().message
