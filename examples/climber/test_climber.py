import pytest

import engine as pf
from engine.testing import check_determinism

from .rules import TRIP, game


def on_the_beach():
    """The climber stands at (42, 510), on the first map."""
    sim = pf.start(game, seed=1)
    sim.step()
    return sim, sim.find("climber")[0]


def test_a_jump_goes_up_through_a_plank_and_lands_on_it():
    sim, climber = on_the_beach()
    sim.world.add(climber, pf.Position(150, 510))
    sim.step("jump")
    sim.step(ticks=60)
    assert sim.world.get(climber, pf.Position).y == 510 - 24
    assert sim.world.get(climber, pf.Body).grounded


def test_there_is_no_second_jump_in_the_air():
    (sim, climber), (other, _) = on_the_beach(), on_the_beach()
    sim.step("jump", ticks=3)
    sim.step("jump", ticks=10)
    other.step("jump", ticks=13)
    assert sim.world.get(climber, pf.Position) == other.world.get(climber, pf.Position) != pf.Position(42, 510)


def test_the_climber_pushes_a_crate_along_the_beach_and_up_the_dune():
    sim, climber = on_the_beach()
    sim.step("right", ticks=150)
    assert sim.world.get(sim.find("crate")[0], pf.Position).y == pytest.approx(510 - 24)
    assert sim.world.get(climber, pf.Body).grounded


@pytest.mark.parametrize(("crate", "score"), [(66, 0), (90, 50)])
def test_a_high_pearl_can_be_reached_only_from_the_crate(crate, score):
    sim, climber = on_the_beach()
    sim.world.add(sim.find("crate")[0], pf.Position(crate, 510))
    sim.world.add(climber, pf.Position(90, 498 if score else 510))
    sim.step(ticks=2)
    sim.step("jump", ticks=30)
    assert sim.score == score


def test_a_lift_carries_the_climber_as_far_as_its_property_says():
    sim, climber = on_the_beach()
    lift = sim.world.get(sim.find("lift")[0], pf.Position)
    sim.world.add(climber, start := pf.Position(lift.x, lift.y - 12))
    sim.step(ticks=TRIP - 2)
    assert sim.world.get(climber, pf.Position).x - start.x == pytest.approx(8 * 12, abs=3)


@pytest.mark.parametrize(("drop", "lives", "score"), [(0, 4, 0), (20, 5, 100)])
def test_a_crab_pinches_unless_it_is_landed_on(drop, lives, score):
    sim, climber = on_the_beach()
    sim.world.add(climber, pf.Position(42, 510 - drop))
    sim.world.spawn("crab", pf.Position(38, 510))
    sim.step(ticks=20)
    assert (sim.lives, sim.score) == (lives, score)


def test_the_tide_catches_whoever_waits():
    sim, _ = on_the_beach()
    sim.step(ticks=900)
    assert sim.lives == 4


def test_the_bot_reaches_the_first_flag():
    sim = pf.start(game, seed=1)
    sim.autoplay(900)
    assert (sim.level, sim.lives) == (2, 5)


def test_it_plays_the_same_every_time():
    check_determinism(game, ticks=100)
