import engine as pf
from engine.testing import check_determinism

from .rules import SHIELDED, game


def alone_with(prefab, x, y):
    """The ship is at (144, 88) and faces up, and the one rock is at rest."""
    sim = pf.start(game, seed=1)
    for boulder in sim.find("boulder"):
        sim.world.despawn(boulder)
    sim.world.spawn(prefab, pf.Position(x, y), pf.Velocity())
    return sim


def test_a_shot_splits_a_boulder_in_two():
    sim = alone_with("boulder", 144, 40)
    sim.step("fire", ticks=10)
    assert (sim.score, len(sim.find("boulder")), len(sim.find("rock"))) == (20, 0, 2)


def test_the_ship_thrusts_the_way_that_it_faces():
    sim = alone_with("pebble", 10, 10)
    sim.step("right", ticks=45)
    sim.step("thrust", ticks=20)
    ship = sim.world.single(pf.Player, pf.Position)
    assert ship.x == 144
    assert ship.y > 95


def test_a_new_ship_is_safe_for_a_while():
    sim = alone_with("boulder", 144, 88)
    sim.step(ticks=SHIELDED - 2)
    assert sim.lives == 4
    sim.step(ticks=4)
    assert sim.lives == 3


def test_the_last_pebble_brings_a_bigger_wave():
    sim = alone_with("pebble", 144, 60)
    sim.step("fire")
    sim.step(ticks=80)
    assert (sim.level, len(sim.find("boulder"))) == (2, 4)


def test_the_bot_clears_a_wave():
    sim = pf.start(game, seed=1)
    sim.autoplay(1500)
    assert sim.level >= 2


def test_it_plays_the_same_every_time():
    check_determinism(game, ticks=100)
