"""Runs on Pyodide under Node, as a step of the export. It tries what the page will do, and compiles what that loads.

Compiling is most of what a start would otherwise cost, and only Pyodide's own version of Python can do it.
"""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from typing import Any

from engine.game.setup import Setup
from engine.loader.faults import describe_fault
from engine.loader.release import Release
from engine.net.qr_code import qr_code_of
from engine.render.compose import compose
from engine.render.view import View
from engine.shell import Shell
from engine.sim.simulation import Simulation
from engine.web.starting import open_release

LATER = ("engine.web.tab", "tomlkit")  # what a page loads that this does not
_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # the header of bytecode that is always trusted


def rehearse(desk: Path) -> None:
    """Reads its task from the folder `desk`, and leaves its report and the compiled files there."""
    release = open_release(lambda name: (desk / name).read_bytes())
    fault, menu_needs_numpy = "", False
    try:
        compose(Shell(release.opening()).view(), 640, 480)
        menu_needs_numpy = "numpy" in sys.modules
        _start_everything(release)
    except Exception as error:
        fault = describe_fault(error)
    for name in LATER:
        import_module(name)
    if release.relay:
        qr_code_of("https://example.org/")
    # Of several games, one that needs numpy fetches it when it is chosen, and does not hold up the menu.
    needs_numpy = menu_needs_numpy if len(release.games) > 1 else "numpy" in sys.modules
    missing = [name for name in json.loads((desk / "imports.json").read_bytes()) if not _can_import(name)]
    for module in [] if fault or missing else list(sys.modules.values()):
        _compile(module, desk / "compiled")
    (desk / "report.json").write_text(
        json.dumps({"fault": fault, "missing": missing, "needs_numpy": needs_numpy}), "utf-8"
    )


def _start_everything(release: Release) -> None:
    opening = release.opening()
    for game in release.games:
        for mode in [opening.mode] if isinstance(opening, Setup) else game.modes:
            sim = Simulation(release.setup(game, {"mode": mode.name}))
            sim.step()
            compose(View(sim.frame()), 640, 480)


def _can_import(name: str) -> bool:
    try:
        import_module(name)
    except ImportError:
        return False
    return True


def _compile(module: Any, into: Path) -> None:
    spec: Any = getattr(module, "__spec__", None)
    source = str(spec and spec.origin)
    if source.endswith(".py") and not spec.name.startswith("numpy"):
        target = into / (f"{source}c" if ".zip/" in source else cache_from_source(source)).lstrip("/")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(_UNCHECKED + marshal.dumps(spec.loader.get_code(spec.name)))
