import pickle
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test
from PIL import Image

import engine
from engine import GridCell, PlayfieldError, Position
from engine.gym import PlayfieldEnv, parallel_env
from engine.loader.discovery import installed_games
from games.centipede import Poisoned

MODES = [(game.title, mode.name) for game in installed_games() for mode in game.modes]


def make(game, **options):
    return gymnasium.make(f"engine.gym:Playfield/{game}-v0", **options)


def named(env, grid):
    return [[env.unwrapped.legend[number] for number in row] for row in grid]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("obs_type", ["grid", "rgb"])
@pytest.mark.parametrize(("game", "mode"), MODES)
def test_every_mode_passes_gymnasiums_check_and_keeps_its_shape(game, mode, obs_type):
    env = make(game, mode=mode, obs_type=obs_type, frameskip=3)
    check_env(env.unwrapped)
    env.reset(seed=1)
    env.action_space.seed(1)
    assert all(env.step(env.action_space.sample())[0] in env.observation_space for _ in range(20))


@pytest.mark.parametrize("kind", ["sync", "async"])
def test_vector_environments_run_side_by_side_like_single_ones(kind):
    envs = gymnasium.make_vec("engine.gym:Playfield/Centipede-v0", 2, vectorization_mode=kind)
    single = make("Centipede")
    envs.reset(seed=[4, 5])
    single.reset(seed=5)
    for action in range(18):
        together, alone = envs.step([0, action])[0], single.step(action)[0]
    envs.close()
    assert np.array_equal(together[1], alone)
    assert not np.array_equal(together[0], alone)


def test_steps_are_the_games_own_ticks_and_the_rewards_add_up_to_its_score():
    env, sim = (
        make("Centipede", frameskip=4, difficulty="hard", level=3),
        engine.start("centipede", seed=2, difficulty="hard", level=3),
    )
    env.reset(seed=2)
    action = env.unwrapped.combinations.index(("left", "fire"))
    rewards = [env.step(action)[1] for _ in range(100)]
    sim.step("left", "fire", ticks=400)
    assert (sum(rewards), env.unwrapped.sim.checksum()) == (sim.score, sim.checksum())
    assert sim.score > 0


def test_a_level_file_and_settings_pass_through_and_the_end_terminates(tmp_path):
    (tmp_path / "level.toml").write_text('game = "maze"\nmap = """P_D#\n$F.g"""', "utf-8")
    env = make("Maze", level=tmp_path / "level.toml", settings={"goblin_rest": 1})
    step = {way: env.unwrapped.combinations.index((way,)) for way in ("right", "down")}
    assert named(env, env.reset()[0]) == [["player", "button", "door", "wall"], ["coin", "flag", "", "goblin"]]
    assert named(env, env.step(step["right"])[0])[0] == ["", "player", "door d", "wall"]
    assert env.step(step["down"])[2:4] == (True, False)


def test_the_grid_follows_a_ball_and_shows_whole_bricks_and_the_paddle():
    env = make("Bricks", mode="classic")
    env.reset(seed=0)
    sim = env.unwrapped.sim
    sim.world.add(sim.find("ball")[0], Position(100, 300))
    grid, legend = env.step(0)[0], env.unwrapped.legend
    ball = sim.world.get(sim.find("ball")[0], Position)
    assert (grid.shape, np.argwhere(grid == legend.index("ball")).tolist()) == ((50, 40), [[ball.y // 8, ball.x // 8]])
    assert [(grid == legend.index(name)).sum() for name in ("brick", "paddle")] == [60 * 8, 6]


def test_the_kept_scenery_is_never_stale():
    env = make("Centipede", level=5)
    env.reset(seed=3)
    sim, legend = env.unwrapped.sim, env.unwrapped.legend
    sim.world.add(sim.find("mushroom")[0], Poisoned(), GridCell(0, 27))
    for _ in range(15):
        sim.autoplay(40)
        grid = env.step(0)[0]
        for character, name in (("m", "mushroom"), ("p", "mushroom p")):
            assert np.array_equal(
                grid == legend.index(name), np.array([list(row) for row in sim.text().split()]) == character
            )


def test_a_scrolling_level_keeps_the_player_in_a_grid_of_the_same_shape():
    env = make("Maze", level=14)
    env.reset()
    steps = env.unwrapped.sim.world[engine.Solution].steps
    for part in range(8):
        for action in steps[8 * part : 8 * part + 8]:
            grid = env.step(env.unwrapped.combinations.index((action,)))[0]
        assert (grid.shape, (grid == env.unwrapped.legend.index("player")).sum()) == ((10, 20), 1)


@pytest.mark.parametrize(("options", "message"), [({"obs_type": "ram"}, "grid, rgb"), ({"frameskip": 0}, "frameskip")])
def test_a_bad_option_is_named(options, message):
    with pytest.raises(PlayfieldError, match=message):
        make("Snake", **options)


def test_the_example_agent_beats_random_play():
    script = Path(__file__).parent.parent / "examples" / "snake_agent.py"
    output = subprocess.check_output([sys.executable, script, "20000"], encoding="utf-8")
    random_play, trained = (float(line.split()[2]) for line in output.splitlines())
    assert trained > 10 * random_play + 20


@pytest.mark.parametrize("game", ["Centipede", "Snake", "Bricks", "Maze"])
def test_a_deep_copy_plays_on_alone(game):
    env, untouched = make(game), make(game)
    for each in (env, untouched):
        each.reset(seed=1)
        each.step(2)
    twin = deepcopy(env)
    seen = [twin.step(action % 5)[0] for action in range(200)]
    assert env.unwrapped.sim.checksum() == untouched.unwrapped.sim.checksum()
    assert np.array_equal(seen, [env.step(action % 5)[0] for action in range(200)])
    assert env.unwrapped.sim.checksum() == twin.unwrapped.sim.checksum()


def test_numpys_numbers_count_as_numbers():
    env = make("Snake", level=np.int64(2), frameskip=np.int32(4), settings={"length": np.int64(3)})
    env.reset(seed=1)
    assert env.step(np.array(0))[4] == {"lives": env.unwrapped.sim.lives, "level": 2, "status": "playing"}
    sim = engine.start("snake", seed=np.int64(5))
    sim.step(ticks=np.int64(3))
    assert (env.unwrapped.sim.tick, sim.tick, type(sim.seed)) == (4, 3, int)


@pytest.mark.parametrize("action", [1.0, "up", None, np.array([1]), -1])
def test_what_is_not_an_action_is_named(action):
    env = make("Maze")
    env.reset()
    with pytest.raises(PlayfieldError, match="An action is a whole number"):
        env.step(action)


def test_options_to_reset_are_not_silently_dropped():
    with pytest.raises(PlayfieldError, match="Give level to"):
        make("Maze").reset(options={"level": 3})


def test_a_step_before_the_first_reset_is_refused():
    with pytest.raises(gymnasium.error.ResetNeeded):
        make("Snake").step(0)


def test_what_lies_past_the_last_whole_square_is_left_out():
    env = make("Centipede")
    env.reset(seed=1)
    world = env.unwrapped.sim.world
    world.set(engine.Grid(30, 32, 10, 8))  # 37 and a half squares across
    world.spawn("missile", Position(298, 252), engine.Velocity())
    assert env.unwrapped.legend.index("missile") not in env.step(0)[0]


def play(env, steps=30):
    return [(seen.tobytes(), *rest) for seen, *rest in (env.step(step % env.action_space.n) for step in range(steps))]


@pytest.mark.parametrize("options", [{}, {"obs_type": "rgb", "mods": ["examples/snail.py"]}])
def test_an_environment_pickles_in_mid_game_and_plays_on_alike_in_another_process(options, tmp_path):
    env = make("Centipede", frameskip=8, repeat_action_probability=0.25, **options)
    env.reset(seed=3)
    play(env, 80)
    make("Centipede", **options)  # which loads the mod again, with new classes
    (tmp_path / "env.pickle").write_bytes(content := pickle.dumps(env))
    assert play(pickle.loads(content)) == play(deepcopy(env)) == play(env)
    program = (
        "import pickle; env = pickle.load(open('env.pickle', 'rb'));"
        "[env.step(step % env.action_space.n) for step in range(30)]; print(env.unwrapped.sim.checksum())"
    )
    theirs = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, encoding="utf-8")
    assert theirs.strip() == env.unwrapped.sim.checksum()


def test_a_sticky_action_goes_on_for_about_its_share_of_ticks():
    env, stuck = make("Centipede", repeat_action_probability=0.25), 0
    env.reset(seed=0)
    left, controls = env.unwrapped.combinations.index(("left",)), env.unwrapped.sim.world[engine.Controls]
    for _ in range(400):
        was_held = "left" in controls.held
        env.step(0 if was_held else left)
        stuck += was_held == ("left" in controls.held)
    assert 70 < stuck < 130


def test_grey_pixels_are_the_brightness_of_the_coloured_ones():
    grey, colour = (make("Bricks", obs_type=kind).reset(seed=1)[0] for kind in ("grayscale", "rgb"))
    assert np.abs(grey - np.asarray(Image.fromarray(colour).convert("L"), int)).max() <= 1


def test_a_level_can_be_rewarded():
    plain, paid = make("Maze"), make("Maze", level_reward=100)
    plain.reset(seed=0)
    paid.reset(seed=0)
    steps = [paid.unwrapped.combinations.index((step,)) for step in paid.unwrapped.sim.world[engine.Solution].steps]
    assert [paid.step(each)[1] - plain.step(each)[1] for each in steps] == [0] * (len(steps) - 1) + [100]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"frame_skip": 4}, "Unknown keyword 'frame_skip'. Did you mean 'frameskip'"),
        ({"obs_type": "greyscale"}, "Did you mean 'grayscale'"),
        ({"repeat_action_probability": 25}, "a chance from 0 to 1"),
    ],
)
def test_a_wrong_option_names_the_right_one(options, words):
    with pytest.raises(PlayfieldError, match=words):
        make("Snake", **options)


def test_frames_stack():
    env = gymnasium.wrappers.FrameStackObservation(make("Bricks", obs_type="grayscale", frameskip=4), 4)
    env.reset(seed=0)
    stack = [env.step(1)[0] for _ in range(40)][-1]
    assert len({frame.tobytes() for frame in stack}) == 4


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("game", "mode"), [(game.name, mode.name) for game in installed_games() for mode in game.modes if mode.players > 1]
)
def test_each_mode_for_several_players_passes_pettingzoos_own_tests(game, mode):
    parallel_api_test(parallel_env(game, mode=mode, frameskip=4), num_cycles=100)
    parallel_seed_test(lambda: parallel_env(game, mode=mode, repeat_action_probability=0.25), num_cycles=100)


def test_each_agent_plays_for_its_own_player_and_the_bot_for_a_single_agents_rival():
    plugin = engine.Plugin("race")

    @plugin.system(engine.Phase.INPUT)
    def pay(world):
        for player in (1, 2):
            engine.award(world, player * ("go" in world[engine.Controls].of(player).held), player)
        if world[engine.Score].of(2) >= 4:
            engine.end_game(world, "Done", 2)

    fields = {"grid": engine.Grid(4, 4, 8, 8), "bindings": [engine.Binding("go", "space", "Go")], "players": 2}
    mode = engine.Mode("only", plugins=[plugin], bot=lambda world, player: engine.Input(("go",)), **fields)
    env = parallel_env(game := engine.Game("race", modes=[mode]))
    env.reset(seed=0)
    assert env.step({"player_1": 1, "player_2": 1})[1] == {"player_1": 1, "player_2": 2}
    _, rewards, ended, _, infos = env.step({"player_2": 1})
    assert (rewards["player_1"], ended["player_1"], infos["player_1"]["winner"], env.agents) == (0, True, 2, [])
    (single := PlayfieldEnv(game)).reset()
    assert (single.step(0)[1], single.sim.scores) == (0, (0, 2))


def two_heroes():
    plugin = engine.Plugin("heroes")
    plugin.prefab("hero", engine.Box(8, 8), engine.Player())
    plugin.on(engine.LifeStarted)(lambda world, _: world.spawn("hero", GridCell(1, 1)))
    mode = engine.Mode("only", plugins=[plugin], grid=engine.Grid(6, 6, 16, 16), players=2)
    (env := PlayfieldEnv(engine.Game("heroes", modes=[mode]))).reset(seed=0)
    return env


def test_a_copy_keeps_the_shape_of_the_grid_whatever_has_been_spawned():
    env = two_heroes()
    env.sim.world.spawn(Position(5, 5), engine.Velocity(0.1, 0))
    assert deepcopy(env).step(0)[0].shape == env.step(0)[0].shape == (6, 6)


def test_the_grid_follows_a_player_number_that_is_assigned_or_restored():
    env = two_heroes()
    before, (hero,) = env.sim.snapshot(), env.sim.find("hero")
    env.sim.world.get(hero, engine.Player).number = 2
    assert named(env, env.step(0)[0])[1][1] == "hero player 2"
    env.sim.restore(before)
    assert named(env, env.step(0)[0])[1][1] == "hero"
