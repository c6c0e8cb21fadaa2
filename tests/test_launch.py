import json
import sys
from pathlib import Path

from engine.replay.reader import Replay

FLUTTER = (Path(__file__).parent.parent / "examples" / "flutter.py").read_text("utf-8")


def test_a_file_that_launches_its_game_plays_under_python_with_the_usual_options(console, tmp_path):
    (tmp_path / "mine.py").write_text(f"{FLUTTER}\nimport engine\nengine.launch(game)\n", "utf-8")
    console.command = sys.executable
    console.launch(tmp_path / "mine.py", "--seed", 5, "--record", tmp_path / "mine.replay").shows("Enter start")
    console.type("enter").shows("Score").type("q").shows("Leave this game").type("q")
    assert console.exit_code() == 0
    assert Replay(tmp_path / "mine.replay").header.seed == 5


def test_the_same_file_can_still_be_loaded(playfield, tmp_path):
    (tmp_path / "mine.py").write_text(f"{FLUTTER}\nimport engine\nengine.launch(game)\n", "utf-8")
    assert json.loads(playfield("run", "mine.py", "--ticks", 5, "--json").stdout)["tick"] == 5
