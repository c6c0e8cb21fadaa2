"""Builds an app: one program for this system that holds Python, the engine and the games."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from engine.errors import PlayfieldError
from engine.export.contents import Contents
from engine.export.notices import LICENCES_FILE
from engine.export.receipt import is_an_app
from engine.files import staged
from engine.game.game import Game, title_from
from engine.loader.release import RELEASE_FILE
from engine.render.raster.icon import icon_images

ICON_FILE = "icon.ico"
MAIN = f"""\
import sys
from pathlib import Path
if sys.argv[1:] in (["--licences"], ["--licenses"]):
    sys.stdout.buffer.write(Path(__file__).with_name("{LICENCES_FILE}").read_bytes())
elif sys.argv[1:] == ["--self-test"]:
    from engine.cli.standalone import try_release
    try_release(Path(__file__).parent / "release")
else:
    from engine.cli.standalone import launch_release
    launch_release(Path(__file__).parent / "release")
"""
# Replaces arcade's own PyInstaller hook, which misplaces the file VERSION and so makes each start print an error.
ARCADE_HOOK = """\
from PyInstaller.utils.hooks import collect_data_files
datas = collect_data_files("arcade", includes=["VERSION", "resources/system"], excludes=["**/fonts"])
hiddenimports = ["arcade.gl.backends.opengl.provider"]
"""
# Modules that libraries import and no game needs. On Linux, readline would bring a library under the GPL.
UNUSED = ("tkinter", "pytest", "gymnasium", "setuptools", "mypy", "hypothesis", "readline", "lameenc")


def app_path(contents: Contents, folder: Path) -> Path:
    """Where the app goes. Raises if anything but an earlier app is there."""
    name = "playfield" if contents.release.is_menu else _file_name(contents.games[0])
    path = folder / (name + ".exe" * (sys.platform == "win32"))
    if path.exists() and not is_an_app(path):
        raise PlayfieldError(f"{path} exists, and is not an earlier export. Move it away.")
    return path


def _file_name(game: Game) -> str:
    """From the title, if the game has one of its own."""
    name = game.name if game.title == title_from(game.name) else game.title
    return re.sub(r"[^\w-]+", "-", re.sub("['’]", "", name)).strip("-")[:60] or "game"


def build_app(contents: Contents, path: Path) -> None:
    """The games go in as plain files, just as in a site, so PyInstaller must be told what the games import."""
    imported = sorted({each.module for each in contents.imports})
    imported += sorted(
        {f"{each.module}.{name}" for each in contents.imports for name in each.names} & sys.modules.keys()
    )
    unused = UNUSED if contents.fonts else (*UNUSED, "fontTools")
    icon = None if contents.release.is_menu else contents.games[0].icon_bitmap
    plan = {
        "name": path.stem,
        "engine_root": str(Path(__file__).parents[2]),
        "imports": imported,
        "icon": ICON_FILE if icon and sys.platform == "win32" else None,  # elsewhere a program's file has no icon
        "excludes": [name for name in unused if not any(each.partition(".")[0] == name for each in imported)],
    }
    with TemporaryDirectory() as scratch:
        desk = Path(scratch)
        for place, file in contents.files.items():
            (desk / "release" / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, desk / "release" / place)
        (desk / "release" / RELEASE_FILE).write_bytes(msgspec.json.encode(contents.release))
        if icon:
            *smaller, largest = icon_images(icon)
            largest.save(desk / ICON_FILE, sizes=[each.size for each in (*smaller, largest)], append_images=smaller)
        (desk / "main.py").write_text(MAIN, "utf-8")
        (desk / "hook-arcade.py").write_text(ARCADE_HOOK, "utf-8")
        (desk / "plan.json").write_bytes(msgspec.json.encode(plan))
        shutil.copy(Path(__file__).with_name("app.spec"), desk)
        command = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", "app.spec"]
        done = subprocess.run(command, cwd=desk, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            raise PlayfieldError(f"PyInstaller has failed: {' '.join(done.stderr.strip().splitlines()[-3:])}")
        _try_as_a_player(desk / "dist" / path.name, desk / "player")
        with staged(path) as program:
            shutil.copy(desk / "dist" / path.name, program)


def _try_as_a_player(program: Path, home: Path) -> None:
    """Starts each mode in an empty home folder, where none of the creator's files can stand in for one left out."""
    home.mkdir()
    env = os.environ | dict.fromkeys(("HOME", "USERPROFILE", "PLAYFIELD_HOME"), str(home))
    done = subprocess.run([program, "--self-test"], cwd=home, env=env, capture_output=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        last_line = "".join(done.stderr.decode(errors="replace").strip().splitlines()[-1:])
        raise PlayfieldError(f"The game does not start as an app: {last_line}")
