import pytest

import engine
from engine import Collider, Position
from engine.testing import scene
from games.bricks import game
from tests.games.bricks.rally import MODES, OPEN, course, drop, empty, hit, paddle, place, speed, throw

WALLS = game.mode("arcade").levels


def test_arcade_is_the_default_and_the_playfield_is_320_by_400():
    sim = engine.start("bricks")
    assert (sim.setup.mode.name, sim.size, sim.lives) == ("arcade", (320, 400), 3)


@pytest.mark.parametrize("mode", MODES)
def test_the_keys(mode):
    keys = {binding.actions[0]: binding.keys for binding in game.mode(mode).bindings}
    assert keys.pop("serve") == (("space", "click") if mode == "arcade" else ())
    assert keys == {"left": ("left", "a"), "right": ("right", "d")} | {f"speed_{n}": (str(n),) for n in range(1, 10)}


@pytest.mark.parametrize(("cols", "rows"), [(1, 1), (1, 256), (256, 1), (256, 256)])
def test_a_map_of_any_size_gains_open_space_a_paddle_and_a_ball(cols, rows):
    sim = scene("bricks", ("." * cols + "\n") * (rows - 1) + "#" * cols)
    assert sim.world.get(*sim.find("paddle"), Collider).width < sim.size[0]
    assert rows * 16 < place(sim, *sim.find("ball"))[1] < paddle(sim).y - 150
    sim.autoplay(600)
    assert sim.score > 0


def test_classic_is_one_wall_of_sixty_bricks_and_a_ball_that_moves_from_the_first_tick():
    sim = engine.start("bricks", "classic", seed=1)
    assert sim.cells("brick") == [(col, row) for row in range(3, 9) for col in range(10)]
    assert sim.lives == 1
    sim.step()
    assert place(sim, *sim.find("ball")) != (160, 200)


def test_a_classic_brick_is_worth_one_point_and_the_last_wins():
    sim = empty("#.\n#.", "classic")
    hit(sim, 0, 1)
    assert (sim.score, sim.status) == (1, "playing")
    hit(sim, 0, 0)
    assert (sim.score, sim.status, sim.frame().message[0]) == (2, "won", "You win!")


def test_losing_the_classic_ball_loses():
    sim = scene("bricks", "###", mode="classic")
    drop(sim, *sim.find("ball"))
    assert (sim.status, sim.frame().message[0]) == ("lost", "Game over")


def test_there_are_three_balls_in_all():
    sim = scene("bricks", "###")
    for lives in (2, 1, 0):
        assert sim.status == "playing"
        drop(sim, *sim.find("ball"))
        assert sim.lives == lives
    assert sim.status == "lost"


def test_a_ball_is_spent_only_when_the_last_in_play_is_lost():
    sim = empty()
    first, second = throw(sim, 50, 50, 0, 1), throw(sim, 90, 50, 0, 1)
    drop(sim, first)
    assert (sim.lives, sim.find("ball")) == (3, [second])
    drop(sim, second)
    assert sim.lives == 2


@pytest.mark.parametrize(("endless", "lives"), [(False, 2), (True, 3)])
def test_two_balls_lost_at_once_count_once(endless, lives):
    sim = empty(settings={"endless_balls": endless})
    for x in (50, 90):
        throw(sim, x, 400, 0, 5)
    sim.step()
    assert (sim.lives, len(sim.find("ball"))) == (lives, 1)


def test_with_endless_balls_a_lost_ball_is_always_replaced():
    sim = scene("bricks", "###", settings={"endless_balls": True})
    for _ in range(5):
        drop(sim, *sim.find("ball"))
    assert (sim.status, sim.lives) == ("playing", 3)


def test_each_new_ball_waits_two_seconds():
    sim = scene("bricks", OPEN)
    for _ in range(2):
        (ball,) = sim.find("ball")
        sim.step(ticks=120)
        assert place(sim, ball) == (160, 200)
        sim.step()
        assert place(sim, ball)[1] > 200
        drop(sim, ball)


def test_the_paddle_and_the_speed_keys_work_during_the_wait():
    sim = scene("bricks", OPEN)
    sim.step("left", "speed_9", ticks=30)
    assert paddle(sim).x < 160
    assert place(sim, *sim.find("ball")) == (160, 200)


def test_a_waiting_ball_shows_where_it_will_go_until_it_is_served():
    sim = scene("bricks", OPEN)
    (ball,) = sim.find("ball")
    dots = [figure for figure in sim.frame().figures if figure.art.name == "marker"]
    assert sorted(sim.text().replace(".", "").split()) == ["*", "="]
    sim.step("serve")
    dx, dy = course(sim, ball)
    assert place(sim, ball) == (160 + dx, 200 + dy)
    assert [(dot.x - 160) / (dot.y - 200) for dot in dots] == pytest.approx([dx / dy] * 5)
    assert len(sim.frame().figures) == 2


def test_the_marker_goes_with_a_ball_that_is_taken_away():
    sim = empty()
    sim.step()
    assert [figure.entity for figure in sim.frame().figures] == sim.find("paddle")


def bounce_off_the_paddle(sim, ball):
    sim.world.add(ball, Position(160, 372.5), engine.Velocity(0, speed(sim, ball)))
    sim.step()
    return speed(sim, ball)


def test_paddle_hits_speed_a_ball_up_in_steps_to_a_cap_and_a_new_ball_starts_slowly():
    sim = scene("bricks", OPEN)
    (ball,) = sim.find("ball")
    speeds = [bounce_off_the_paddle(sim, ball) for _ in range(100)]
    assert speeds == pytest.approx([3.5 * (1 + 0.08 * min(hits // 8, 8)) for hits in range(1, 101)])
    drop(sim, ball)
    assert speed(sim, *sim.find("ball")) == pytest.approx(3.5)


@pytest.mark.parametrize(("mode", "ratio"), [("arcade", 1.08), ("classic", 1)])
def test_broken_bricks_speed_a_ball_up_in_arcade_alone(mode, ratio):
    sim = empty("#" * 10, mode)
    ball = throw(sim, 160, 100, 0, 1)
    for col in range(8):
        hit(sim, col)
    assert speed(sim, ball) == pytest.approx(ratio)


def test_the_number_keys_set_the_base_speed_for_later_balls_too():
    sim = scene("bricks", OPEN)
    for number in range(1, 10):
        sim.step(f"speed_{number}")
        assert speed(sim, *sim.find("ball")) == pytest.approx(2 + number / 2)
    drop(sim, *sim.find("ball"))
    assert speed(sim, *sim.find("ball")) == pytest.approx(6.5)


@pytest.mark.parametrize("mode", MODES)
def test_a_harder_game_has_a_faster_ball(mode):
    sims = [scene("bricks", OPEN, mode=mode, difficulty=each) for each in ("easy", "normal", "hard")]
    easy, normal, hard = (speed(sim, *sim.find("ball")) for sim in sims)
    assert easy < normal < hard


def test_the_score_shows_at_the_top():
    sim = empty("##")
    hit(sim, 0)
    frame = sim.frame()
    assert (frame.status[0].label, frame.status[0].value, frame.status_below) == ("Score", 125, False)


def test_there_are_at_least_ten_walls_each_with_a_name_and_a_shape_of_its_own():
    shapes = {tuple(each != "." for each in "".join(wall.rows).strip(".")) for wall in WALLS}
    assert len({wall.name for wall in WALLS}) == len(shapes) == len(WALLS) >= 10


@pytest.mark.parametrize("level", range(1, len(WALLS) + 1), ids=[wall.name for wall in WALLS])
def test_the_bot_clears_each_wall_within_three_minutes_and_the_next_starts(level):
    sim = engine.start("bricks", seed=level, level=level)
    assert [effect.text for effect in sim.frame().effects] == [WALLS[level - 1].name]
    while sim.level == level and sim.status == "playing" and sim.tick < 3 * 60 * 60:
        sim.autoplay(1)
    if level < len(WALLS):
        assert sim.text().split()[: len(WALLS[level].rows)] == list(WALLS[level].rows)
        assert (len(sim.find("ball")), len(sim.find("paddle"))) == (1, 1)
    else:
        assert (sim.status, sim.frame().message[0]) == ("won", "You win!")


def test_the_bot_clears_classic():
    sim = engine.start("bricks", "classic", seed=1)
    sim.autoplay(20_000)
    assert (sim.status, sim.score) == ("won", 60)


def test_the_bot_breaks_a_classic_ball_out_of_a_closed_path():
    sim = empty("#.........", "classic")
    throw(sim, 160, 373, 3.14, -3.7)  # one width for each height, so that it comes back to where it began
    sim.autoplay(20_000)
    assert sim.status == "won"


def test_a_restored_game_plays_on_the_same():
    sim = engine.start("bricks", seed=3, level=12)
    sim.step(ticks=5)
    saved = sim.snapshot()
    sim.autoplay(1500)
    unbroken = sim.checksum()
    sim.restore(saved)
    sim.autoplay(1500)
    assert sim.checksum() == unbroken
