import json

import pytest
from PIL import Image

import engine


def test_run_prints_the_state_as_json(playfield):
    result = playfield(
        "run", "centipede", "--mode", "classic", "--seed", 3, "--ticks", 40, "--set", "speed=2", "--json"
    )
    sim = engine.start("centipede", "classic", seed=3, settings={"speed": 2})
    sim.step(ticks=40)
    state = {"seed": 3, "tick": 40, "score": 0, "lives": 1, "level": 1, "status": "playing"}
    assert json.loads(result.stdout) == state | {"checksum": sim.checksum()}


def test_run_prints_the_board_and_saves_a_picture_without_a_display(playfield, tmp_path):
    result = playfield("run", "centipede", "--seed", 1, "--level", 3, "--ticks", 0, "--screenshot", "shot.png")
    sim = engine.start("centipede", seed=1, level=3)
    assert result.stdout.startswith(sim.text())
    with Image.open(tmp_path / "shot.png") as shot:
        colours = {colour for _, colour in shot.getcolors()}
    assert {figure.art.colour for figure in sim.frame().figures} <= colours


def test_list_shows_games_modes_and_settings(playfield):
    listing = playfield("list").stdout
    assert all(part in listing for part in ("centipede:", "arcade (default)", "classic", "mushroom_hits=1"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run centipde", "Did you mean 'centipede'?"),
        ("play centipede --mode clasic", "Did you mean 'classic'?"),
        ("run centipede --set creatures", "KEY=VALUE"),
        ("run centipede --level absent.toml", "absent.toml: Cannot read"),
        ("run centipede --level -1", "no level -1"),
        ("run centipede --ticks many", "--ticks"),
        ("run centipede --screenshot shot.txt", ".png"),
        ("run centipede --ticks 1 --screenshot notes.txt/shot.png", "Cannot save"),
    ],
)
def test_bad_input_gets_a_clear_error_and_exit_code_2(playfield, tmp_path, arguments, message):
    (tmp_path / "notes.txt").touch()
    result = playfield(*arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("arguments", [(), ("play", "centipede")])
def test_with_nowhere_to_play_it_says_so_in_one_line(playfield, arguments):
    result = playfield(*arguments)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert "no display" in line
    assert "playfield run" in line
