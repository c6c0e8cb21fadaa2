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
from engine.files import replacing
from engine.game.release import RELEASE_FILE

MAIN = """\
from pathlib import Path
from engine.cli.launching import launch_release
launch_release(Path(__file__).parent / "release")
"""
# In place of arcade's own hook, which puts VERSION in a folder of that name, so that each start prints an error.
ARCADE_HOOK = """\
from PyInstaller.utils.hooks import collect_data_files
datas = collect_data_files("arcade", includes=["VERSION", "resources/system"])
hiddenimports = ["arcade.gl.backends.opengl.provider"]
"""
# pyglet and blessed pick their modules by name as they run, so PyInstaller cannot see them.
WHOLE = ("--collect-submodules=pyglet", "--collect-submodules=blessed", "--hidden-import=_cffi_backend")
UNUSED = ("tkinter", "pytest", "gymnasium", "setuptools", "mypy", "hypothesis")


def app_path(cargo: Cargo, folder: Path) -> Path:
    """Refuses a place that holds anything but an earlier app."""
    name = "playfield" if cargo.release.is_menu else re.sub(r"[^\w-]+", "-", cargo.games[0].name).strip("-") or "game"
    path = folder / (name + ".exe" * (sys.platform == "win32"))
    if path.exists() and not (path.is_file() and RELEASE_FILE.encode() in path.read_bytes()):
        raise PlayfieldError(f"{path} exists, and is not an earlier export. Move it away.")
    return path


def build_app(cargo: Cargo, path: Path) -> None:
    """The games go in as plain files, just as in a site, so PyInstaller is told what they import."""
    engine = Path(__file__).parent.parent
    imported = sorted({each.module for each in cargo.imports})
    imported += sorted({f"{each.module}.{name}" for each in cargo.imports for name in each.names} & sys.modules.keys())
    with TemporaryDirectory() as scratch:
        desk = Path(scratch)
        for place, file in cargo.files.items():
            (desk / "release" / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, desk / "release" / place)
        (desk / "release" / RELEASE_FILE).write_bytes(msgspec.json.encode(cargo.release))
        (desk / "main.py").write_text(MAIN, "utf-8")
        (desk / "hook-arcade.py").write_text(ARCADE_HOOK, "utf-8")
        command = [
            *(sys.executable, "-m", "PyInstaller", "main.py", "--onefile", "--log-level=ERROR", f"--name={path.stem}"),
            *("--add-data=release:release", f"--paths={engine.parent}", "--collect-data=engine", *WHOLE),
            "--additional-hooks-dir=.",
            *(f"--hidden-import={name}" for name in imported),
            *(f"--exclude-module={name}" for name in UNUSED if name not in imported),
            *["--hide-console=hide-early"] * (sys.platform == "win32"),
        ]
        done = subprocess.run(command, cwd=desk, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise PlayfieldError(f"PyInstaller has failed: {' '.join(done.stderr.strip().splitlines()[-3:])}")
        with replacing(path) as program:
            program.write((desk / "dist" / path.name).read_bytes())
    path.chmod(0o755)
