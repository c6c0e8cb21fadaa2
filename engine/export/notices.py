"""The licences of what an export bundles, as one text."""

import platform
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import Distribution, distribution, distributions, packages_distributions
from importlib.resources import files
from pathlib import Path

from engine.export.downloads import PYODIDE

LICENCES_FILE = "licences.txt"


def site_licences(wheel_folders: Iterable[Path]) -> str:
    """Pyodide's npm package holds no licence texts, so the engine keeps copies of those texts."""
    copies = sorted((files("engine.export") / "licences").iterdir(), key=lambda each: each.name)
    runtime = [each.read_text("utf-8").replace("$version", PYODIDE) for each in copies]
    return _joined("site", runtime, distributions(path=list(map(str, wheel_folders))))


def app_licences(modules: Iterable[str], system_libraries: Sequence[str]) -> str:
    """`modules` and `system_libraries` name what PyInstaller has bundled, which depends on what is installed."""
    owners = packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)  # Windows keeps the licence in base_prefix
    texts = [file.read_text("utf-8") for folder in folders if (file := folder / "LICENSE.txt").is_file()]
    python = (
        f"Python {platform.python_version()}\n\n"
        f"With it come these libraries of the system that made this program: {', '.join(system_libraries)}.\n"
        "The notices of the software that Python uses are at https://docs.python.org/3/license.html."
    )
    return _joined("program", ["\n\n".join([python, *texts[:1]])], map(distribution, names))


def _joined(kind: str, runtime: list[str], packages: Iterable[Distribution]) -> str:
    others = {each.name.lower(): each for each in packages if each.name != "playfield"}
    texts = [
        f"This {kind} holds the software below, each under its own licence. A game and its art belong to their author.",
        *_licences_of(distribution("playfield")),
        *runtime,
        *(text for name in sorted(others) for text in _licences_of(others[name])),
    ]
    return f"\n\n{'=' * 80}\n\n".join(texts)


def _licences_of(package: Distribution) -> Iterator[str]:
    kinds = ("LICEN", "COPYING", "NOTICE")
    paths = [path for path in package.files or () if ".dist-info" in str(path) and path.name.upper().startswith(kinds)]
    for path in paths:
        text = path.read_binary().decode(errors="replace")
        yield f"{package.name} {package.version}: {'/'.join(path.parts[1:])}\n\n{text}"
    if not paths:
        named = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or ["not stated"]
        yield f"{package.name} {package.version}\n\nLicence: {named[0]}"
