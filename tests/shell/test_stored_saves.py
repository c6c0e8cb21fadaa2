"""The `saves` folder of each released format opens."""

import shutil
from pathlib import Path

from engine.loader.choices import choose
from engine.shell import Shell
from engine.shell.saved_resources import read_saved
from engine.userdata.home import home

ROOT = Path(__file__).parents[2]


def stored(game):
    shutil.copytree(ROOT / "tests" / "fixtures" / "saves-format-1", home() / "saves")
    return choose(game)


def test_a_kept_run_of_format_1_continues():
    shell = Shell(stored("centipede"))
    assert shell.view().page.rows[0].label == "Continue"
    shell.press("enter")
    assert (shell.sim.tick, shell.sim.score, len(shell.run.driver.recording)) == (700, 953, 700)


def test_saved_resources_of_format_1_open():
    (records,) = read_saved(stored(ROOT / "examples" / "patience"))
    assert (records.played, records.won) == (3, 2)
