import pytest

from engine import Camera, Grid, GridCell, Player, PlayfieldError, Position, Velocity


@pytest.fixture
def sim(sandbox):
    """The view is 100 x 60, on a playfield of 1000 x 300."""
    return sandbox(grid=Grid(100, 30, 10, 10), view=(10, 6))


def test_it_follows_by_the_pixel_and_stays_on_the_playfield(sim):
    sim.world.spawn(Player(), Position(200.25, 290), Velocity(1.5, 0))
    sim.step()
    assert (sim.frame().corner, sim.world[Camera].x, sim.world[Camera].y) == ((151.75, 240), 201.75, 270)


def test_it_follows_by_the_cell_where_the_player_moves_so(sim):
    sim.world.spawn(Player(), GridCell(20, 10))
    assert sim.frame().corner == (150, 70)


def test_it_keeps_between_two_players_and_stays_when_they_have_gone(sim):
    players = [sim.world.spawn(Player(), Position(x, 100), Velocity()) for x in (200, 260)]
    sim.step()
    for each in players:
        sim.world.despawn(each)
    sim.step()
    assert sim.frame().corner == (180, 70)


def test_a_game_steers_one_axis_and_hands_it_back(sim):
    sim.world.spawn(Player(), Position(200, 100), Velocity(1, 1))
    sim.step()
    saved, camera = sim.snapshot(), sim.world[Camera]
    camera.y = camera.y
    sim.step(ticks=10)
    assert sim.frame().corner == (161, 71)
    camera.follow()
    assert sim.frame().corner == (161, 81)
    sim.world.set(Camera(500, -100, bounded=False))
    assert sim.frame().corner == (450, -130)
    sim.restore(saved)
    assert sim.frame().corner == (151, 71)


def test_steering_that_could_not_show_is_refused(sandbox):
    sim = sandbox()
    with pytest.raises(PlayfieldError, match="must be numbers"):
        sim.world[Camera].x = None
    sim.world[Camera].x += 5
    with pytest.raises(PlayfieldError, match="Give the Mode a view"):
        sim.frame()
    sim.world[Camera].bounded = False
    assert sim.frame().corner == (5, 0)


def test_panning_past_the_edge_leaves_nothing_to_undo(sim):
    sim.world[Camera].x += 5000
    sim.step()
    sim.world[Camera].x -= 200
    assert sim.frame().corner[0] == 700
