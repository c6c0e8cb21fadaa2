# PyInstaller's script for app.py. It runs in the folder that holds main.py, plan.json and the release.
import json
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from engine.export.anonymity import anonymous_copy
from engine.export.notices import LICENCES_FILE, app_licences

plan = json.loads(Path("plan.json").read_bytes())
# pyglet and blessed pick their modules by name as they run, so PyInstaller cannot see those modules.
unseen = [*collect_submodules("pyglet"), *collect_submodules("blessed"), "_cffi_backend"]
found = Analysis(
    ["main.py"],
    pathex=[plan["engine_root"]],
    datas=[("release", "release"), *collect_data_files("engine", excludes=["export", "web"])],
    hiddenimports=unseen + plan["imports"],
    hookspath=["."],
    excludes=plan["excludes"],
)
# In direct_url.json, pip notes the folder that a package was installed from.
files = [each for each in found.datas if Path(each[0]).name != "direct_url.json"]

modules = ["PyInstaller", *(Path(name).parts[0] for name, _, _ in found.pure + found.binaries)]
system = [name for name, _, kind in found.binaries if kind == "BINARY" and Path(name).parent == Path()]
licences = Path(LICENCES_FILE).resolve()
licences.write_text(app_licences(modules, sorted(system)), "utf-8")
files.append((LICENCES_FILE, str(licences), "DATA"))


def anonymous(entries):
    copies = Path("anonymous").resolve()
    return [
        (name, str(anonymous_copy(Path(file), copies / name / Path(file).name)), kind)
        if kind != "SYMLINK" and Path(file).is_file()
        else (name, file, kind)
        for name, file, kind in entries
    ]


hide_console = "hide-early" if sys.platform == "win32" else None
code, binaries = PYZ(anonymous(found.pure)), anonymous(found.binaries)
code.dependencies = anonymous(code.dependencies)  # the extension modules that unpack the rest
EXE(code, found.scripts, binaries, files, name=plan["name"], icon=plan["icon"], hide_console=hide_console)
