import pytest

from engine import Collider, Plugin, Position, Progress, Sprite
from games.bricks.pickups import GOOD, Began, Pickup, declare, drop
from games.bricks.pickups.pickup import Catalogue
from games.bricks.pickups.prizes import Prize
from games.bricks.pickups.sets import PICKUPS
from tests.games.bricks.pickups.arena import active, arena, bounce_off_paddle, catch, seen, wall, words
from tests.games.bricks.rally import course, hit, paddle, place, slant, speed, throw

SECONDS = {"g": 20, "s": 20, "m": 5, "p": 5, "w": 10, "*": 10, "<": 20, ">": 20, "}": 20, "{": 20}
SECONDS |= {"f": 1, "d": 20, "~": 20, "c": 10, "W": 10}


def in_the_air(sim):
    return "".join(sim.world.get(each, Pickup).key for each in sim.find("pickup"))


def width(sim):
    return sim.world.get(*sim.find("paddle"), Collider).width


def test_there_are_29_and_each_looks_different_in_a_window_and_a_terminal():
    sim = arena()
    kinds = sim.world[Catalogue].kinds
    art = [sim.assets.sprite(f"{kind.name}_pickup") for kind in kinds.values()]
    assert sorted(kinds) == sorted(PICKUPS[1:])
    assert len({each.frames for each in art}) == len({each.tiles for each in art}) == 29


def test_no_good_pickup_has_the_outline_or_the_sign_of_a_bad_one():
    sim, shapes = arena(), {True: set(), False: set()}
    for kind in sim.world[Catalogue].kinds.values():
        art = sim.assets.sprite(f"{kind.name}_pickup")
        shapes[kind.good] |= {art.frames[0].rgba[3::4], art.tiles[0][0]}
    assert len(shapes[False]) == 2
    assert shapes[True].isdisjoint(shapes[False])


def test_a_broken_brick_drops_the_pickup_at_its_place_which_counts_only_if_it_is_caught():
    sim = arena("d.d....b", "4......3")
    for col in (0, 2, 7):
        hit(sim, col)
    assert in_the_air(sim) == "4"
    hit(sim, 7)
    assert in_the_air(sim) == "43"
    score = sim.score
    sim.step(ticks=260)
    assert (in_the_air(sim), sim.score - score) == ("", 2000)


def test_a_plain_brick_that_holds_something_good_shows_a_gem():
    sim = arena("ddd", "l-.")
    assert [sim.world.get(brick, Sprite).frame for brick in sim.find("brick")[:3]] == [1, 0, 0]


@pytest.mark.parametrize(
    ("key", "points"), [("0", 200), ("1", 500), ("2", 1000), ("3", 2000), ("4", 5000), ("5", 10_000)]
)
def test_points(key, points):
    sim = arena()
    catch(sim, key)
    assert (sim.score, active(sim)) == (points, {})


@pytest.mark.parametrize(("key", "seconds"), SECONDS.items())
def test_how_long_each_lasts_and_that_it_shows_its_time(key, seconds):
    sim = arena()
    catch(sim, key)
    (name,) = active(sim)
    assert words(sim) == [f"{name.capitalize()} {seconds}"]
    sim.step(ticks=60 * seconds - 1)
    assert words(sim) == [f"{name.capitalize()} 1"]
    sim.step()
    assert (active(sim), words(sim)) == ({}, [])


def test_everything_at_once_still_shows_within_the_playfield():
    sim = arena()
    catch(sim, SECONDS)
    labels = [figure for figure in sim.frame().figures if figure.look.lettering]
    assert len({(each.x, each.y) for each in labels}) == len(active(sim)) == 14
    assert max(each.x for each in labels) < 448 - 24


def test_a_second_good_one_adds_its_time_and_a_second_bad_one_starts_over():
    sim = arena()
    catch(sim, "wwcc")
    assert active(sim) == {"floor": 1197, "chaos": 600}


def test_the_paddle_widens_and_narrows_within_limits_and_stays_on_the_playfield():
    sim, widths = arena(), []
    sim.step("left", ticks=60)
    for keys in ("+", "+++++", "-", "-" * 9):
        catch(sim, keys)
        widths.append(width(sim))
        assert paddle(sim).x >= width(sim) / 2
        assert sim.assets.sprite(sim.world.get(*sim.find("paddle"), Sprite).name).frames[0].width * 2 == width(sim)
    assert widths == [80, 128, 112, 32]


def test_a_spare_ball_and_another_in_play():
    sim = arena()
    catch(sim, "lb")
    assert sim.lives == 4
    assert course(sim, *sim.find("ball"))[1] < 0


def test_in_a_gold_rush_each_brick_with_no_pickup_drops_a_thousand():
    sim = arena("ddd", ".l.")
    hit(sim, 0)
    catch(sim, "g")
    hit(sim, 1)
    hit(sim, 2)
    assert in_the_air(sim) == "l2"


def test_a_sticky_paddle_holds_the_ball_until_the_serve():
    sim = arena()
    catch(sim, "s")
    ball = bounce_off_paddle(sim)
    sim.step("right", ticks=300)
    assert place(sim, ball) == (416, 341)
    sim.step("serve", ticks=5)
    assert place(sim, ball)[1] < 330


def test_a_sticky_paddle_lets_go_when_its_time_is_up():
    sim = arena()
    catch(sim, "s")
    ball = bounce_off_paddle(sim)
    sim.step(ticks=1210)
    assert place(sim, ball)[1] < 330


def test_an_energy_ball_ploughs_through_all_but_steel():
    sim = arena("E # @ v z d", ". 1")
    catch(sim, "m")
    ball = throw(sim, 16, 110, 0, -50)
    sim.step(ticks=2)
    assert (wall(sim, 1, 1), sim.find("stone_brick"), sim.find("wild_brick"), in_the_air(sim)) == ("E", [], [], "1")
    assert sim.find("tough_brick") == sim.find("healing_brick") == []
    assert course(sim, ball)[0] == 0 < course(sim, ball)[1]


def test_what_grows_yields_to_an_energy_ball_too_and_is_solid_afterwards():
    sim = arena(".!")
    catch(sim, "m")
    hit(sim, 1)
    ball = throw(sim, 16, 40, 0, -2)
    sim.step(ticks=4)
    assert (course(sim, ball), (0, 1) in sim.cells("brick")) == ((0, -2), False)
    sim.world.despawn(ball)
    sim.step(ticks=300)
    ball = throw(sim, 80, 36, 0, -2)
    sim.step()
    assert course(sim, ball)[1] > 0


def test_energy_that_ends_as_a_ball_enters_a_brick_leaves_no_ball_inside_one():
    sim = arena("cc")
    catch(sim, "m")
    throw(sim, 16, 20, 0, -4)
    catch(sim, "!")
    assert (active(sim), sim.cells("tough_brick")) == ({}, [(1, 0)])


def test_a_gun_shoots_on_serve_and_each_shot_is_one_hit_and_walls_stop_it():
    sim = arena("......dd ......## ......cc", spare=False)
    sim.step("serve")
    catch(sim, "p")
    sim.step(ticks=5)
    assert sim.find("shot") == []
    sim.step("right", ticks=3)
    sim.step("serve")
    sim.step(ticks=60)
    assert wall(sim, 8, 3).split()[2] == "......cb"
    sim.step("serve", ticks=50)
    sim.step(ticks=60)
    assert wall(sim, 8, 3) == "......dd ......## ......c."


def test_a_floor_turns_the_ball_back():
    sim = arena()
    catch(sim, "w")
    ball = throw(sim, 20, 330, 0, 4)
    sim.step(ticks=20)
    assert (course(sim, ball), sim.lives) == ((0, -4), 3)


def test_an_explosive_balls_hit_also_destroys_the_neighbours():
    sim = arena("zEvd cc#d")
    catch(sim, "*")
    hit(sim, 1, 1)
    assert wall(sim, 4, 2) == ".E.d .b#d"


def test_slow_and_fast_replace_each_other_and_wear_off():
    sim, speeds = arena(), []
    ball = throw(sim, 20, 300, 0, 0.01)
    for key in "<><":
        catch(sim, key)
        speeds.append(speed(sim, ball))
    assert list(active(sim)) == ["slow"]
    sim.step(ticks=1200)
    assert [*speeds, speed(sim, ball)] == pytest.approx([0.0065, 0.0135, 0.0065, 0.01])


def test_a_ball_that_joins_in_is_slow_too():
    sim = arena()
    catch(sim, "<b")
    assert speed(sim, *sim.find("ball")) == pytest.approx(4 * 0.65)


@pytest.mark.parametrize(("magnet", "drifted"), [("}", [True, False]), ("{", [False, True])])
def test_a_magnet_draws_only_its_own_sort(magnet, drifted):
    sim = arena()
    catch(sim, magnet)
    falling = [drop(sim.world, key, Position(20, 20)) for key in "l-"]
    sim.step(ticks=30)
    assert [place(sim, each)[0] > 60 for each in falling] == drifted


def test_a_frozen_paddle_ignores_the_keys_and_the_pointer_for_a_second():
    sim = arena()
    catch(sim, "f")
    sim.step("left", ticks=30)
    sim.step(pointer=(40, 300), ticks=29)
    assert paddle(sim).x == 224
    sim.step("left", ticks=5)
    assert paddle(sim).x < 224


def test_in_the_dark_only_the_paddle_balls_and_pickups_show():
    sim = arena("!..vEc")
    before = seen(sim)
    catch(sim, "d")
    hit(sim, 0)
    ball = throw(sim, 20, 300, 0, 0.01)
    drop(sim.world, "l", Position(20, 200))
    assert seen(sim) - {"marker"} == {"paddle_64", "ball", "spare_ball_pickup", "dark_pickup"}
    sim.world.despawn(ball)
    sim.step(ticks=1200)
    assert seen(sim) == before - {"growing_brick", "marker"} | {"green_brick"}


def test_a_ghost_paddle_is_gone_while_it_stands_still():
    sim = arena()
    catch(sim, "~")
    sim.step(ticks=20)
    catch(sim, "5")
    ball = bounce_off_paddle(sim)
    assert (course(sim, ball)[1], sim.score) == (4, 0)
    sim.world.despawn(ball)
    sim.step("left")
    assert course(sim, bounce_off_paddle(sim))[1] < 0


@pytest.mark.parametrize("start", [(112, 20), (300, 4)], ids=["a brick", "an edge"])
def test_in_chaos_balls_bounce_at_random(start):
    sim, slants = arena("...E"), set()
    catch(sim, "c")
    for _ in range(20):
        ball = throw(sim, *start, 0, -2)
        sim.step()
        assert course(sim, ball)[1] > 0
        slants.add(round(slant(sim, ball)))
        sim.world.despawn(ball)
    assert len(slants) > 12


def test_four_of_a_weak_balls_hits_in_ten_do_no_harm():
    sim, duds = arena("d"), 0
    catch(sim, "W")
    for _ in range(300):
        hit(sim, 0)
        if wall(sim, 1) == "d":
            duds += 1
        else:
            sim.world.spawn("brick", Position(16, 8))
    assert duds == pytest.approx(120, abs=25)


def test_more_time_adds_seven_seconds_to_all_that_is_active():
    sim = arena()
    catch(sim, "wd&")
    assert active(sim) == {"floor": 598 + 420, "dark": 1199 + 420}


def test_times_up_ends_all_that_is_active():
    sim = arena()
    catch(sim, "wd!")
    assert active(sim) == {}
    assert "red_brick" in seen(sim)


def test_a_joker_catches_every_good_pickup_in_the_air_and_drops_the_rest():
    sim = arena()
    for key in "3-ljd3":
        drop(sim.world, key, Position(20, 20))
    catch(sim, "j")
    assert (sim.score, sim.lives, width(sim), active(sim), in_the_air(sim)) == (4000, 4, 64, {}, "")


def test_a_surprise_is_any_other_pickup():
    sim, names = arena(), set()
    for _ in range(200):
        catch(sim, "?")
        names |= {effect.text for effect in sim.frame().effects if effect.text}
        catch(sim, "!")  # or a ghost paddle would catch no more
    assert len(names) == 29


def test_a_joker_can_catch_many_surprises_at_once():
    sim = arena()
    for _ in range(20):
        for _ in range(20):
            drop(sim.world, "?", Position(20, 20))
        catch(sim, "j")
        assert in_the_air(sim) == ""
        catch(sim, "!")


def test_a_mod_adds_a_pickup_in_a_few_lines():
    mod = Plugin("jackpot")
    declare(mod, "J", "jackpot", GOOD, Prize(7), icon="###")
    mod.on(Began, Prize)(lambda world, _: setattr(world[Progress], "lives", 9))
    sim = arena(".......d", ".......J", mods=[mod])
    hit(sim, 7)
    sim.step(ticks=240)
    assert (sim.score, sim.lives) == (27, 9)
