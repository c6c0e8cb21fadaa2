import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_the_engine_the_games_and_their_assets(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    files = (file for folder in ("engine", "games", "assets") for file in (ROOT / folder).rglob("*.*"))
    wanted = {file.relative_to(ROOT).as_posix() for file in files if file.suffix in (".py", ".toml", ".txt", ".typed")}
    assert "assets/centipede/sprites.toml" in wanted
    held = set(zipfile.ZipFile(wheel).namelist())
    assert wanted <= held
    assert {"assets/examples/climber/sheet.png", "assets/examples/climber/levels/cliffs.tsx"} <= held
    assert {name.partition("/")[0] for name in held if ".dist-info" not in name} == {"engine", "games", "assets"}
