import engine as pf
from engine.testing import check_determinism

from .rules import game


def with_ball(x, y, across):
    """Gold's bat is at (274, 88), and Pink's at (14, 88)."""
    sim = pf.start(game, seed=1)
    sim.world.add(sim.find("ball")[0], pf.Position(x, y), pf.Velocity(across, 0))
    return sim


def test_each_player_moves_a_bat_as_far_as_the_fence():
    sim = pf.start(game, seed=1)
    sim.step("up", "2:down", ticks=40)
    assert [sim.world.get(bat, pf.Position).y for bat in sim.find("bat")] == [22, 154]


def test_the_end_of_a_bat_returns_the_ball_at_an_angle():
    sim = with_ball(260, 78, across=2)
    sim.step(ticks=6)
    velocity = sim.world.get(sim.find("ball")[0], pf.Velocity)
    assert velocity.x < velocity.y < -1


def test_a_miss_is_the_other_players_point():
    sim = with_ball(280, 30, across=2)
    sim.step(ticks=6)
    assert sim.scores == (0, 1)


def test_a_match_is_won_by_two_clear_points():
    sim = pf.start(game, seed=1)
    sim.world.set(pf.Score(6, others=[6]))
    for winner in (None, 1):
        sim.world.add(sim.find("ball")[0], pf.Position(-1, 30))
        sim.step()
        assert sim.winner == winner
    assert "Gold wins 8-6" in sim.frame().message


def test_the_bot_beats_a_player_who_hides_in_a_corner():
    sim = pf.start(game, seed=1)
    sim.step("up", ticks=2500, bots=[2])
    assert sim.winner == 2


def test_it_plays_the_same_every_time():
    check_determinism(game, ticks=150)
