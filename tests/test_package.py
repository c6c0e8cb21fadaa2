import re
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_the_engine_the_games_and_their_assets(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    files = (file for folder in ("engine", "games", "assets") for file in (ROOT / folder).rglob("*.*"))
    wanted = {file.relative_to(ROOT).as_posix() for file in files if file.suffix in (".py", ".toml", ".txt", ".typed")}
    assert "assets/centipede/sprites.toml" in wanted
    assert wanted <= set(zipfile.ZipFile(wheel).namelist())


def test_the_documented_commands_choose_a_python_for_which_pymunk_installs():
    readme, makefile = ((ROOT / name).read_text("utf-8") for name in ("README.md", "Makefile"))
    commands = re.findall(r"uv (?:run|tool install) [^`\n]*", readme)
    assert commands
    assert all("--python 3.13" in command for command in commands)
    assert "\nPYTHON := >=3.11,<3.14\n" in makefile
    assert "--python '$(PYTHON)'" in makefile
    assert "C compiler" in " ".join(readme.split())
