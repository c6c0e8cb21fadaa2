"""One life, a rising pace, the multiplier and the power-ups."""

from itertools import permutations

import pytest

import engine
from engine import (
    Box,
    Clock,
    Collider,
    Disc,
    GridCell,
    Health,
    Held,
    Phase,
    Player,
    PlayfieldError,
    Plugin,
    Position,
    Sprite,
    Velocity,
    award,
    start_effect,
)
from engine.render.view import View
from engine.terminal.canvas import Style
from engine.terminal.compose import compose
from engine.testing import check_determinism, scene
from games.centipede import PowerUp, SegmentState, Shot
from games.centipede.gauges import Gauge
from tests.games.centipede import players
from tests.games.listening import heard, texts

QUIET = {"creatures": False}
KINDS = {"R": "rapid", "T": "triple", "P": "pierce", "B": "blast", "S": "shield", "F": "frost", "G": "gold"}


def field(top="", bottom=".......A.......", rows=30, **options):
    lines = [line.ljust(len(bottom), ".") for line in top.split()]
    lines += ["." * len(bottom)] * (rows - 1 - len(lines))
    return scene("centipede", "\n".join([*lines, bottom]), mode="rush", **{"settings": QUIET} | options)


def powered(initials, top="", rows=30, **options):
    """The gun has just caught these, and stands in column 7."""
    sim = field(top, f"{initials:.>7}A.......", rows, **options)
    for each in sim.find("power_up"):
        sim.world.add(each, GridCell(7, rows - 1))
    sim.step()
    return sim


def status(sim):
    return {each.label: each.value for each in sim.frame().status}


def kill(sim, count=1, prefab="flea"):
    """Returns the points that the last one paid."""
    for _ in range(count):
        before = sim.score
        sim.world.send(Shot(sim.world.spawn(prefab, GridCell(2, 20), Health(1))))
    return sim.score - before


def at_second(second, **options):
    """A wave that begins so far into a game, in which nothing touches the gun."""
    sim = engine.start("centipede", "rush", seed=0, **{"settings": QUIET} | options)
    sim.world.remove(sim.find("player")[0], Collider)
    sim.world[Clock].tick = 60 * second
    for segment in sim.find("segment"):
        sim.world.despawn(segment)
    sim.step()
    return sim


def speeds(sim):
    return [sim.world.get(each, SegmentState).speed for each in sim.find("segment")]


def test_one_touch_ends_the_game_and_no_score_earns_a_life():
    sim = field(bottom=">.A")
    award(sim.world, 100_000)
    sim.step(ticks=20)
    assert sim.frame().message == ("Game over", "The centipede got you.", "Final score: 100,000")


def test_the_next_wave_comes_in_the_tick_that_clears_one():
    sim = at_second(0)
    assert (sim.level, len(sim.find("segment")), sim.frame().message) == (2, 18, ())


def test_waves_get_faster_and_bigger_with_the_clock():
    waves = [speeds(at_second(second)) for second in (0, 90, 180, 270, 420)]
    paces, sizes = [sum(wave) / len(wave) for wave in waves], list(map(len, waves))
    assert (paces, sizes) == (sorted(set(paces)), sorted(set(sizes)))


def test_a_faster_wave_is_announced():
    assert (texts(at_second(0)), texts(at_second(90))) == ([], ["Faster!"])


def test_the_difficulty_sets_how_soon_the_pace_rises():
    easy, normal, hard = (len(speeds(at_second(170, difficulty=each))) for each in ("easy", "normal", "hard"))
    assert easy < normal < hard


@pytest.mark.parametrize(("second", "score", "speed"), [(0, 500_000, 1), (200, 0, 2)])
def test_creatures_go_by_the_clock_so_a_high_score_is_not_punished(second, score, speed):
    sim = at_second(second, settings={})
    award(sim.world, score)
    sim.step(ticks=100)
    assert abs(sim.world.get(sim.find("spider")[0], Velocity).y) == speed


@pytest.mark.parametrize("second", [0, 60, 260, 420])
def test_at_every_speed_the_segments_come_in_and_stay_on_the_playfield(second):
    sim = at_second(second)
    sim.step(ticks=60)
    for _ in range(500):
        sim.step()
        assert all(0 <= row < 30 and (0 <= col < 30 or row == 22) for col, row in sim.cells("segment"))


def test_four_quick_kills_raise_the_multiplier_which_pays_on_the_next():
    sim = field()
    assert (kill(sim, 4), status(sim)["Combo"], kill(sim)) == (200, "x2", 400)


@pytest.mark.parametrize(("prefab", "points"), [("flea", 600), ("scorpion", 3000), ("spider", 900)])
def test_the_figure_that_floats_up_is_the_multiplied_one(prefab, points):
    sim = field()
    kill(sim, 8)
    sim.step(ticks=70)
    before = len(texts(sim))
    assert (kill(sim, prefab=prefab), texts(sim)[before:]) == (points, [str(points)])


def test_the_multiplier_stops_at_9():
    sim = field()
    assert (kill(sim, 60), status(sim)["Combo"]) == (1800, "x9")


def test_the_multiplier_falls_a_step_for_each_lull():
    sim = field()
    kill(sim, 8)
    assert [sim.step(ticks=ticks) or status(sim)["Combo"] for ticks in (75, 1, 76, 76)] == ["x3", "x2", "x1", "x1"]


def test_slow_kills_and_mushrooms_raise_nothing():
    sim = field()
    for _ in range(6):
        kill(sim)
        sim.step(ticks=76)
    assert (kill(sim, 6, "mushroom"), status(sim)["Combo"]) == (1, "x1")


@pytest.mark.parametrize("x", [-3, 20, 115])
def test_a_shot_spider_drops_a_power_up_that_lands_within_reach_and_waits_five_seconds(x):
    sim = field()
    sim.world.remove(sim.find("player")[0], Collider)
    sim.world.send(Shot(sim.world.spawn("spider", Position(x, 150))))
    sim.step(ticks=70)
    ((col, row),) = sim.cells("power_up")
    assert (0 <= col < 15, row) == (True, 29)
    assert [sim.step(ticks=ticks) or sim.cells("power_up") for ticks in (280, 20)] == [[(col, row)], []]


def test_only_spiders_drop_power_ups_and_every_kind_comes_before_any_comes_again():
    sim = field()
    kill(sim, 3, "scorpion")
    kill(sim, 14, "spider")
    drops = [sim.world.get(each, Sprite).name for each in sim.find("power_up")]
    assert sorted(drops[:7]) == sorted(drops[7:]) == sorted(KINDS.values())


@pytest.mark.parametrize(("initial", "kind"), KINDS.items())
def test_a_power_is_seen_and_heard_and_counts_down_in_the_status_line(initial, kind):
    sim = powered(initial)
    assert (sim.find("power_up"), texts(sim), sim.frame().sounds) == ([], [f"{kind.title()}!"], (f"got_{kind}",))
    name, seconds = status(sim)["Power"].split()
    sim.step(ticks=60 * int(seconds.removesuffix("s")) - 60)
    assert status(sim)["Power"] == f"{name} 1s" == f"{kind.title()} 1s"
    assert (heard(sim, ticks=60), status(sim)["Power"]) == (["power_down"], "-")


def test_powers_stack_and_a_second_of_one_kind_starts_its_time_again():
    sim = powered("RT")
    sim.step(ticks=180)
    assert status(sim)["Power"] == "Rapid 12s +1"
    sim.world.spawn("power_up", GridCell(7, 29))
    sim.step()
    assert status(sim)["Power"] == "Triple 12s +1"


def test_rapid_fires_ten_times_a_second_until_it_runs_out():
    sim = powered("R")
    assert heard(sim, "fire", ticks=120).count("shot") == 21
    sim.step(ticks=800)
    assert heard(sim, "fire", ticks=120).count("shot") == 5


def test_triple_fires_a_spread_and_reloads_with_its_middle_missile():
    sim = powered("T", top=".\n" * 24 + ".......m")
    assert heard(sim, "fire", ticks=6).count("shot") == 2
    assert [sim.world.get(each, Velocity).x for each in sim.find("missile")][-3:] == [0, -1.75, 1.75]


def test_pierce_hits_each_thing_in_its_column_once():
    sim = powered("P", top=".......m\n" * 3, rows=6)
    sim.step("fire")
    sim.step(ticks=10)
    assert [sim.world.get(each, Health).hits for each in sim.find("mushroom")] == [3, 3, 3]


def test_pierce_reloads_at_its_first_hit():
    assert heard(powered("P", top=".\n" * 26 + ".......m"), "fire", ticks=4).count("shot") == 2


def test_blast_hits_what_is_near_and_sets_off_no_further_blast():
    sim = powered("B", top=".......mmmmm", rows=6)
    sim.step("fire")
    sim.step(ticks=10)
    assert [sim.world.get(each, Health).hits for each in sim.find("mushroom")] == [3, 3, 3, 4, 4]


def test_a_shield_kills_what_touches_it_and_then_lasts_one_more_second():
    sim = powered("S")
    sim.world.spawn("scorpion", GridCell(7, 29))
    sim.step()
    (gun,) = sim.find("player")
    assert (sim.score, status(sim)["Power"], sim.world.has(gun, Disc)) == (1000, "Shield 1s", True)
    sim.step(ticks=61)
    sim.world.spawn("scorpion", GridCell(7, 29))
    sim.step()
    assert (sim.status, sim.world.has(gun, Disc)) == ("lost", False)


def test_frost_halves_the_speed_of_bugs_and_not_that_of_the_gun():
    sim = powered("F")
    flea, held = (sim.world.spawn("flea", Position(4, 0), *more) for more in ((), (Held(),)))
    sim.step(pointer=(120, 236), ticks=10)
    assert (sim.world.get(flea, Position).y, sim.world.single(Player, Position).x) == (10, 100)
    sim.step(ticks=600)
    assert sim.world.get(held, Position).y == 0
    late = sim.world.spawn("flea", Position(4, 0))
    sim.step(ticks=10)
    assert sim.world.get(late, Position).y == 20


def test_a_centipede_takes_the_same_path_in_a_frost():
    def places(initials, every):
        sim = powered(initials, top=".\n..>>>>>..m\n...m", rows=5)
        sim.world.remove(sim.find("player")[0], Collider)
        return [sim.step(ticks=every) or sim.cells("segment") for _ in range(160)]

    assert places("F", 2) == places("", 1)


def test_with_gold_every_kill_raises_the_multiplier():
    sim = powered("G")
    assert [kill(sim) for _ in range(5)] == [200, 400, 600, 800, 1000]


@pytest.mark.parametrize("initial", "PB")
def test_a_mod_that_stops_missiles_stops_powered_ones_too(initial):
    sim = powered(initial, top=".......@", rows=4, mods=["examples/snail.py"])
    (snail,) = sim.find("snail")
    sim.world.add(snail, Position(20, 4))
    sim.step(ticks=80)  # it crawls to above the gun, and shuts
    assert ("clink" in heard(sim, "fire", ticks=20), sim.find("snail")) == (True, [snail])


def test_only_the_menu_and_the_new_modes_have_the_tune():
    game = engine.start("centipede").setup.game
    tunes = {mode.name: engine.start("centipede", mode.name).frame().music for mode in game.modes}
    assert tunes == {"arcade": "", "classic": "", "turns": "", "rush": game.music, "team": game.music}


def test_all_the_powers_at_once_play_the_same_every_time():
    gifts = Plugin("gifts")

    @gifts.system(Phase.THINK, every=50)
    def give(world):
        for kind in KINDS.values():
            world.spawn("power_up", PowerUp(kind), world.single(Player, Position))

    check_determinism("centipede", "team", mods=[gifts], ticks=150)


def test_a_power_up_of_no_known_kind_is_refused():
    with pytest.raises(PlayfieldError, match=r"no power-up 'laser'.*rapid"):
        field().world.spawn("power_up", PowerUp("laser"))


def test_a_player_who_reacts_in_250_ms_gets_well_into_a_rush():
    seconds, score = players.play(players.careful, "rush", 0, longest=25)
    assert (seconds, score > 10_000) == (25, True)


def test_a_bar_runs_down_with_each_power_and_goes_with_it():
    sim = scene("centipede", "........\nR.......\nA.......", mode="rush", settings={"creatures": False})
    sim.step(ticks=10)

    def widths():
        return [box.width for _, (_, box) in sim.world.query(Gauge, Box)]

    assert [sim.step(ticks=ticks) or widths() for ticks in (0, 450, 450)] == [[47], [23], []]


def test_the_glade_and_the_frost_hide_nothing_in_a_terminal_with_no_colour():
    sim = engine.start("centipede", "rush", seed=0)
    start_effect(sim.world, "frost", 60)
    sim.step(ticks=2)
    shown = compose(View(sim.frame()), Style(colour=False), 80, 24).text().splitlines()
    assert sum(line.count("█") for line in shown) < 60


@pytest.mark.parametrize("ticks", range(4))
@pytest.mark.parametrize(("before", "after"), list(permutations([1, 1.375, 2, 2.75, 4], 2)))
def test_a_segment_whose_speed_changes_in_mid_turn_keeps_to_its_column_and_turns_back(before, after, ticks):
    sim = field(top="...........>m . . >")
    head, other = sim.find("segment")
    state, at = sim.world.get(head, SegmentState), sim.world.get(head, Position)
    state.speed, sim.world.get(other, SegmentState).speed = before, 0.01
    sim.step(ticks=ticks)
    state.speed = after
    for _ in range(12):
        sim.step()
        assert at.x < 96
    assert (at.y, sim.world.get(head, Velocity).x) == (12, -after)
