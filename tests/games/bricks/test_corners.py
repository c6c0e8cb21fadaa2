import pytest

import engine
from engine import GridCell, PlayfieldError, Position, Velocity
from engine.testing import scene


@pytest.mark.parametrize("pair", ["%o", "o%"])
def test_a_twin_never_takes_the_cell_of_a_ball_that_the_same_hit_releases(pair):
    sim = scene("bricks", f"{pair}.......#", mode="classic")
    sim.world.add(sim.find("ball")[0], Position(32, 30), Velocity(0, -4))
    sim.step(ticks=3)
    assert len(sim.find("ball")) == 2
    assert not set(sim.cells("ball")) & set(sim.cells("brick"))


@pytest.mark.parametrize("prefab", ["ball", "paddle"])
def test_a_map_holds_bricks_only(prefab):
    with pytest.raises(PlayfieldError, match="row 1, column 2: A map holds bricks only"):
        scene("bricks", "#B#", legend={"B": prefab})


def test_a_waiting_ball_breaks_nothing():
    sim = engine.start("bricks", seed=1)
    sim.world.spawn("moving_brick", GridCell(2, 12))
    sim.step(ticks=100)
    assert sim.score == 0


def test_a_given_velocity_sets_a_moving_bricks_speed_and_leaves_a_static_one_still():
    sim = scene("bricks", "#" * 10)
    bricks = [
        sim.world.spawn(name, GridCell(5, row), Velocity(-3, 0))
        for row, name in enumerate(["moving_brick", "brick"], 3)
    ]
    sim.step(ticks=2)
    assert [sim.world.get(each, Position).x for each in bricks] == [170, 176]
