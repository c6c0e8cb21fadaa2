import pytest

import engine
from engine import Challenge, Level, PlayfieldError, load_game
from engine.testing import scene
from tests.games.challenge_runs import CHALLENGES, replay

each_challenge = pytest.mark.parametrize(("game", "level"), CHALLENGES, ids=[level.name for _, level in CHALLENGES])
FILE = 'game = "snake"\nmap = "o>.a.a"\n[settings]\nticks_per_move = 1\n[challenge]\ngoal = "Eat."\n'


def lawn(**terms):
    return scene("snake", "o>.a.a", settings={"ticks_per_move": 60}, challenge=Challenge("Eat.", **terms))


def test_three_games_have_eight_each():
    assert [game.name for game, _ in CHALLENGES] == ["bricks"] * 8 + ["centipede"] * 8 + ["snake"] * 8


@each_challenge
def test_a_stored_run_earns_gold(game, level):
    sim = replay(game, level)
    assert (sim.medal, sim.status != "playing") == ("gold", True), "remake it: see challenge_runs.py"
    assert sim.frame().hint == level.challenge.goal


@each_challenge
def test_idle_play_earns_no_medal(game, level):
    sim = engine.start(game, level=level.name)
    while sim.status == "playing" and sim.tick < level.challenge.limit * 60:
        before = sim.text()
        sim.step(ticks=300, bots=sim.setup.mode.seats[1:])
        if game.name == "snake" and sim.text() == before:  # it waits for a key for ever
            break
    assert sim.medal is None


def test_a_rising_figure_earns_its_medal_on_the_way_and_the_limit_ends_the_game():
    sim = lawn(bronze=10, silver=20, gold=30, limit=3)
    assert [sim.step(ticks=60) or (sim.medal, sim.status) for _ in range(3)] == [
        (None, "playing"),
        ("bronze", "playing"),
        ("bronze", "won"),
    ]
    assert sim.frame().message == ("Time is up", "Bronze medal: 10 points", "Silver: 20 points")


@pytest.mark.parametrize(("limit", "medal", "status"), [(0, "silver", "won"), (4, "silver", "won"), (3, None, "lost")])
def test_a_falling_figure_counts_only_with_a_win(limit, medal, status):
    sim = lawn(measure="seconds", bronze=9, silver=4, gold=2, limit=limit)
    sim.step(ticks=100)
    assert sim.medal is None
    sim.step(ticks=300)
    assert (sim.medal, sim.status) == (medal, status)


def test_presses_and_readouts_can_be_measured():
    sim = lawn(measure="presses", actions=("right",), bronze=3, silver=2, gold=1)
    for action in "right", "hurry", "right":
        sim.step(action, ticks=10)
    sim.step(ticks=300)
    assert sim.medal == "silver"
    assert lawn(measure="Length", bronze=1, silver=2, gold=3).medal == "silver"


def test_a_game_that_is_made_easier_in_play_earns_none():
    sim = scene("bricks", "##", challenge=Challenge("Last.", measure="seconds", bronze=0.1, silver=1, gold=2))
    sim.step(ticks=10)
    assert sim.medal == "bronze"
    sim.step("speed_1")
    assert sim.medal is None


def test_a_challenge_survives_a_saved_game_and_a_replay(playfield, tmp_path):
    (tmp_path / "a.toml").write_text(f"{FILE}Bronze = 5\nsilver = 15\ngold = 25", "utf-8")
    engine.start("snake", level=tmp_path / "a.toml").save(tmp_path / "a.save")
    (sim := load_game(tmp_path / "a.save")).step(ticks=9)
    assert sim.medal == "silver"
    assert (
        '"medal": "silver"' in playfield("run", "snake", "--level", "a.toml", "--json", "--record", "a.replay").stdout
    )
    assert playfield("replay", "a.replay", "--verify").returncode == 0
    assert "Idle play earns silver, with 20 points" in playfield("check", "a.toml").stdout


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("bronze = 1\nsilver = 3\ngold = 2", "rise or fall in turn"),
        ("bronze = 1\nsilver = 2", "missing required field `gold`"),
        ("bronze = 1\nsilver = 2\ngould = 3", "Did you mean 'gold'"),
        ("bronze = 1\nsilver = 2\ngold = 3\nmeasure = 'lenght'", "Did you mean 'length'"),
        ("bronze = 1\nsilver = 2\ngold = 3\nlimit = -1", "limit is a whole number"),
        ("bronze = 3\nsilver = 2\ngold = 1\nmeasure = 'presses'\nactions = 'lef'", "Did you mean 'left'"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(lines, words, tmp_path):
    (tmp_path / "a.toml").write_text(FILE + lines, "utf-8")
    with pytest.raises(PlayfieldError, match=f"a.toml: .*{words}"):
        engine.start("snake", level=tmp_path / "a.toml")


def test_a_challenge_among_a_modes_levels_is_refused(sandbox):
    with pytest.raises(PlayfieldError, match="played alone"):
        sandbox(levels=[Level(challenge=Challenge("Go.", bronze=1, silver=2, gold=3))])
