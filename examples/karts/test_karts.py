import pytest

import engine as pf
from engine.testing import check_determinism

from . import game
from .items import Item
from .kart import BOOST_SPEED, CHARGED, TOP_SPEED, VERGE_SPEED, Kart
from .race import COUNTDOWN, LAPS, Race
from .track import Track


def racing(level=1):
    """Just after the start."""
    sim = pf.start(game, seed=1, level=level)
    sim.world[Race].clock = 0
    sim.step()
    return sim


def put(sim, player, distance, right=0, turned=0):
    world, track = sim.world, sim.world[Track]
    entity = next(each for each, (seat,) in world.query(pf.Player) if seat.number == player)
    kart = world.get(entity, Kart)
    kart.distance, kart.heading = distance, track.heading(distance) + turned
    world.add(entity, track.place(distance, right), pf.Velocity())
    return entity, kart


def words(sim, player=None):
    return [each.look.lettering.text for each in sim.frame(player=player).figures if each.look.lettering]


def test_nobody_moves_before_the_countdown_ends():
    sim = pf.start(game, seed=1)
    sim.step("left", ticks=COUNTDOWN)
    assert all(velocity == pf.Velocity() for _, (_, velocity) in sim.world.query(Kart, pf.Velocity))
    sim.step(ticks=5)
    assert all(velocity.x > 0 for _, (_, velocity) in sim.world.query(Kart, pf.Velocity))


@pytest.mark.parametrize(("right", "speed"), [(0, TOP_SPEED), (44, VERGE_SPEED)])
def test_the_verge_is_slower_than_the_road(right, speed):
    entity, _ = put(sim := racing(), 1, 40, right)
    sim.step(ticks=80)
    assert sim.world.get(entity, pf.Velocity).x == pytest.approx(speed, abs=0.15)


@pytest.mark.parametrize(("ticks", "boosts"), [(CHARGED - 1, False), (CHARGED, True)])
def test_a_long_turn_ends_in_a_boost(ticks, boosts):
    _, kart = put(sim := racing(), 1, 100, 20)
    sim.step("left", ticks=ticks)
    sim.step()
    assert bool(kart.boost) == boosts


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_kart_that_spins_along_the_walls_never_gets_into_one(level):
    entity, kart = put(sim := racing(level), 1, 400, 45, turned=60)
    for tick in range(150):
        kart.boost = 9
        sim.step("right" if tick % 50 < 15 else "left" if tick % 50 > 40 else "item")
        at, collider = sim.world.get(entity, pf.Position), sim.world.get(entity, pf.Collider)
        assert not pf.overlapping(sim.world, at, collider, pf.Solid)


def test_a_kart_that_runs_into_a_wall_is_turned_along_it():
    _, kart = put(sim := racing(), 1, 40, 30, turned=90)
    sim.step(ticks=150)
    assert kart.distance > 110


def test_backing_over_the_line_and_crossing_it_again_is_no_lap():
    _, kart = put(sim := racing(), 1, 20, turned=180)
    sim.step(ticks=60)
    assert (kart.distance < 0, "Wrong way" in words(sim, 1)) == (True, True)
    kart.heading = 0
    sim.step(ticks=110)
    assert 0 < kart.distance < 200


def test_a_box_gives_an_item_and_a_turbo_beats_top_speed():
    entity, _ = put(sim := racing(), 1, 180)
    sim.step(ticks=40)
    assert sim.world.has(entity, Item)
    sim.world.add(entity, Item.TURBO)
    sim.step("item", ticks=25)
    assert sim.world.get(entity, pf.Velocity).x == pytest.approx(BOOST_SPEED, abs=0.1)


@pytest.mark.parametrize(("item", "rival_at"), [(Item.PUCK, 140), (Item.OIL, 70)])
def test_a_puck_spins_the_kart_ahead_and_oil_the_one_behind(item, rival_at):
    (entity, ours), (_, theirs) = put(sim := racing(), 1, 100), put(sim, 2, rival_at)
    sim.world.add(entity, item)
    sim.step("item", ticks=30)
    assert (ours.spin, theirs.spin > 0) == (0, True)


def test_each_player_sees_their_own_dashboard_and_a_shared_screen_sees_all():
    put(sim := racing(), 3, sim.world[Track].length + 50)
    sim.step(ticks=60)
    assert [each for each in words(sim, 3) if each] == ["1st  Lap 2/3"]
    assert (sum("Lap" in each for each in words(sim)), sim.frame().size) == (4, sim.size)


@pytest.mark.parametrize("level", [1, 3])
def test_the_flag_gives_points_and_then_the_next_track_or_the_cup(level):
    sim = racing(level)
    for player in (1, 2, 3, 4):
        put(sim, player, LAPS * sim.world[Track].length - 110 + 22 * player)
    sim.step(ticks=150)
    assert (sim.scores, "Blue (you)" in words(sim, 2)) == ((1, 3, 6, 10), True)
    sim.step(ticks=300)
    assert (sim.level, sim.winner) == ((2, None) if level == 1 else (3, 4))


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_bots_keep_up_speed(level):
    sim = racing(level)
    sim.autoplay(400)
    assert min(kart.distance for _, (kart,) in sim.world.query(Kart)) > 600


def test_it_plays_the_same_every_time():
    check_determinism(game, ticks=240)
