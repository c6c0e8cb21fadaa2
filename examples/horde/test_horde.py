from itertools import combinations
from math import dist

import pytest

import engine as pf
from engine.testing import check_determinism

from .dock import Logbook
from .gun import MOUSE_PATIENCE, Shot
from .power_ups import TIMED, Crate
from .rules import game
from .sub import GRACE, Rig
from .upgrades import Purse
from .waves import DIVE, Dive

X, Y = 440, 264  # where the sub starts


def dive(model="Minnow", **deeds):
    sim = pf.start(game, seed=1, saved=[Logbook(deeds)])
    sim.choose(model)
    return sim


def near(sim, prefab, x, y, *parts):
    return sim.world.spawn(prefab, pf.Position(X + x, Y + y), *parts)


def hearts(sim):
    return sim.world.single(pf.Player, pf.Health).hits


def aim_of_the_newest_shot(sim):
    *_, (_, (_, sprite)) = sim.world.query(Shot, pf.Sprite)
    return round(sprite.angle)


def test_the_gun_picks_the_nearest_creature_by_itself():
    sim = dive()
    nearest, further = near(sim, "nipper", 0, -70), near(sim, "nipper", 120, 0)
    sim.step(ticks=45)
    assert (sim.world.alive(nearest), sim.world.alive(further), len(sim.find("pearl"))) == (False, True, 1)


def test_a_stick_or_a_mouse_in_use_takes_the_aim_over():
    sim = dive()
    near(sim, "angler", 0, -135, pf.Held())
    sim.step(sticks={"aim": (-1, 0)}, ticks=30)
    assert aim_of_the_newest_shot(sim) == 180
    sim.step(pointer=(X, Y + 50), ticks=30)
    assert aim_of_the_newest_shot(sim) == 90
    sim.step(pointer=(X, Y + 50), ticks=MOUSE_PATIENCE - 30)
    for nipper in sim.find("nipper"):  # the first wave has come nearer than the angler
        sim.world.despawn(nipper)
    sim.step(pointer=(X, Y + 50), ticks=30)
    assert aim_of_the_newest_shot(sim) == 270


def test_a_shoal_does_not_pile_up():
    sim = dive()
    shoal = [near(sim, "biter", 200, 0) for _ in range(20)]
    sim.step(ticks=40)
    places = [sim.world.get(each, pf.Position) for each in shoal]
    assert min(dist((one.x, one.y), (other.x, other.y)) for one, other in combinations(places, 2)) > 8


def test_bites_cost_a_heart_a_second_and_the_last_ends_the_game():
    sim = dive()
    near(sim, "angler", 0, 0)
    sim.step(ticks=GRACE)
    assert hearts(sim) == 4
    sim.step(ticks=7 * GRACE)
    assert "The angler fed." in sim.frame().message


def test_a_dash_goes_through_danger():
    sim = dive()
    near(sim, "spine", 30, 0)
    sim.step("right", "dash", ticks=20)
    assert (hearts(sim), sim.world.single(pf.Player, pf.Position).x > X + 50) == (5, True)


def test_pearls_stop_play_for_a_choice_that_a_late_dash_does_not_make():
    sim = dive()
    near(sim, "gem", 5, 0)
    near(sim, "gem", -5, 0)
    sim.step(ticks=5)
    stopped_at = sim.world[Dive].ticks
    sim.step("ui_accept", ticks=60)
    assert (sim.overlay, sim.world[Dive].ticks, sim.world[Purse].pearls) == ("upgrade", stopped_at, 2)
    sim.choose(upgrade := sim.world.single(pf.Menu, pf.Menu).options[1])
    assert (sim.overlay, sim.world[Rig].ranks) == (None, {upgrade: 1})


@pytest.mark.parametrize("name", TIMED)
def test_a_crate_starts_its_timed_effect(name):
    sim = dive()
    near(sim, "crate", 0, 0, Crate(name))
    sim.step(ticks=2)
    assert sim.world.get(pf.active_effect(sim.world, name), pf.TimedEffect).ticks == TIMED[name] - 1


def test_a_locked_sub_stays_in_the_dock():
    assert dive("Bell").overlay == "dock"


def test_holding_out_wins_and_unlocks_a_sub_for_the_next_game():
    sim = dive()
    sim.world[Dive].ticks = DIVE - 1
    sim.step()
    assert (sim.status, hearts(dive("Bell", **sim.world[Logbook].deeds))) == ("won", 7)


def test_a_dive_leaves_the_models_as_they_were():
    sim = dive()
    sim.world[Rig].ranks["Barrel"] = 3
    assert dive().world[Rig].ranks == {}


def test_the_bot_buys_upgrades():
    sim = pf.start(game, seed=1)
    sim.autoplay(1200)
    assert (sim.status, sim.world[Purse].bought >= 2) == ("playing", True)


def test_it_plays_the_same_every_time():
    check_determinism(game, ticks=60)
