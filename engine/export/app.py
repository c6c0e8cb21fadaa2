"""One program for this system, which holds Python, the engine and the games."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from engine.errors import PlayfieldError
from engine.export.gathering import Cargo
from engine.export.notices import LICENCES_FILE
from engine.files import replacing
from engine.loader.release import RELEASE_FILE

MAIN = f"""\
import sys
from pathlib import Path
if sys.argv[1:] in (["--licences"], ["--licenses"]):
    sys.stdout.buffer.write(Path(__file__).with_name("{LICENCES_FILE}").read_bytes())
else:
    from engine.cli.launching import launch_release
    launch_release(Path(__file__).parent / "release")
"""
# In place of arcade's own hook, which puts VERSION in a folder of that name, so that each start prints an error.
ARCADE_HOOK = """\
from PyInstaller.utils.hooks import collect_data_files
datas = collect_data_files("arcade", includes=["VERSION", "resources/system"], excludes=["**/fonts"])
hiddenimports = ["arcade.gl.backends.opengl.provider"]
"""
# Libraries mention these, and no game needs them. On Linux, readline would bring a library under the GPL.
UNUSED = ("tkinter", "pytest", "gymnasium", "setuptools", "mypy", "hypothesis", "readline", "lameenc")


def app_path(cargo: Cargo, folder: Path) -> Path:
    """Refuses a place that holds anything but an earlier app."""
    name = "playfield" if cargo.release.is_menu else re.sub(r"[^\w-]+", "-", cargo.games[0].name).strip("-") or "game"
    path = folder / (name + ".exe" * (sys.platform == "win32"))
    if path.exists() and not (path.is_file() and RELEASE_FILE.encode() in path.read_bytes()):
        raise PlayfieldError(f"{path} exists, and is not an earlier export. Move it away.")
    return path


def build_app(cargo: Cargo, path: Path) -> None:
    """The games go in as plain files, just as in a site, so PyInstaller is told what they import."""
    imported = sorted({each.module for each in cargo.imports})
    imported += sorted({f"{each.module}.{name}" for each in cargo.imports for name in each.names} & sys.modules.keys())
    plan = {
        "name": path.stem,
        "engine_root": str(Path(__file__).parents[2]),
        "imports": imported,
        "excludes": [name for name in UNUSED if not any(each.partition(".")[0] == name for each in imported)],
    }
    with TemporaryDirectory() as scratch:
        desk = Path(scratch)
        for place, file in cargo.files.items():
            (desk / "release" / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, desk / "release" / place)
        (desk / "release" / RELEASE_FILE).write_bytes(msgspec.json.encode(cargo.release))
        (desk / "main.py").write_text(MAIN, "utf-8")
        (desk / "hook-arcade.py").write_text(ARCADE_HOOK, "utf-8")
        (desk / "plan.json").write_bytes(msgspec.json.encode(plan))
        shutil.copy(Path(__file__).with_name("freeze.spec"), desk)
        command = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", "freeze.spec"]
        done = subprocess.run(command, cwd=desk, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            raise PlayfieldError(f"PyInstaller has failed: {' '.join(done.stderr.strip().splitlines()[-3:])}")
        with replacing(path) as program:
            program.write((desk / "dist" / path.name).read_bytes())
    path.chmod(0o755)
